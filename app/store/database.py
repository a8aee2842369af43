"""The data folder: its lock, its SQLite file, and bringing that file up to date."""

import asyncio
import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

from alembic import command
from alembic.config import Config
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, SQLModel, create_engine

from app.resources import MIGRATIONS
from app.store import card_sets, experiments, public_columns, rooms  # noqa: F401 (for their tables)
from app.store.writer import MAX_ROWS, Writer, cause_of
from app.words import Unavailable, problem
from rules.kernel.match.record import Step

T = TypeVar("T")
FILE, LOCK = "tefuda.sqlite3", "tefuda.lock"
_LOG_HEADER_BYTES = 32


class NewerDatabase(Unavailable):
    """The database was made by a later Tefuda."""


def _engine(path: Path, *, begin: str, foreign_keys: bool = True) -> Engine:
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # Left to itself, sqlite3 begins no transaction for a schema change, which then cannot roll back.
        connection.isolation_level = None
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine


def _revisions(migrations: Path) -> list[str]:
    """The oldest first. A migration's file is named `REVISION_words.py`."""
    return sorted(file.stem.partition("_")[0] for file in (migrations / "versions").glob("[!._]*.py"))


def upgrade(connection: Connection, migrations: Path = MIGRATIONS) -> None:
    """Run the migrations that a database has not had yet.

    Run every migration that the database lacks. For a new one, that is all of them.
    """
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    command.upgrade(config, "head")


def log_files(path: Path) -> tuple[Path, Path]:
    """SQLite's write-ahead log and its index, which lie beside a database in use, or after a crash."""
    return path.with_name(f"{path.name}-wal"), path.with_name(f"{path.name}-shm")


def open_to_read(path: Path, flags: str = "mode=ro") -> closing[sqlite3.Connection]:
    """Open a database file outside the engine. `flags` is the query of SQLite's URI."""
    # Not `as_uri`, which makes of a Windows share an address that SQLite refuses.
    return closing(sqlite3.connect(f"file:{quote(os.fsencode(path))}?{flags}", uri=True))


def _read_revision(path: Path, flags: str) -> str | None:
    with open_to_read(path, flags) as connection:
        if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
            return None
        revision: str | None = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[
            0
        ]
    return revision


def revision_of(path: Path, migrations: Path = MIGRATIONS) -> str | None:
    """Return a database file's schema revision.

    It is None for a missing or empty file. Raises `NewerDatabase`, having written nothing. An ordinary
    connection would fold the log into the file, or at least rebuild its index.
    """
    if not path.exists():
        return None
    log, index = log_files(path)
    if not log.exists() or log.stat().st_size <= _LOG_HEADER_BYTES:
        revision = _read_revision(path, "immutable=1")
    else:
        try:
            revision = _read_revision(path, f"mode=ro&readonly_shm={int(index.exists())}")
        except sqlite3.OperationalError:  # a kill in the log's first commit leaves no way but a new index
            revision = _read_revision(path, "mode=ro")
    if revision is not None and revision not in _revisions(migrations):
        raise NewerDatabase(problem("newer_database", path=str(path)))
    return revision


def make_private(path: Path) -> None:
    """Keep a database, which holds every hand and the host key, from the machine's other users."""
    for each in (path, *log_files(path)):
        with suppress(OSError):  # it is not there, or its drive has no permissions
            each.chmod(0o600)


def copy_database(source: Path, target: Path) -> None:
    """Copy a database as it stands at one moment, whoever is writing to it."""
    target.touch(0o600)
    with open_to_read(source) as reading, closing(sqlite3.connect(target)) as writing:
        reading.backup(writing)


def migrate(path: Path, migrations: Path = MIGRATIONS, *, keep_copy: bool = True) -> None:
    """Create the file or upgrade it, whole or not at all, keeping a copy of an older one."""
    current, newest = revision_of(path, migrations), _revisions(migrations)[-1]
    if current == newest:
        return
    if current is not None and keep_copy:
        with closing(sqlite3.connect(path)) as recovering:  # a reader cannot undo what a kill left half done
            recovering.execute("SELECT count(*) FROM sqlite_master")
        copy_database(path, path.with_name(f"before-upgrade-from-{current}.sqlite3"))
    # With foreign keys on, rebuilding a table would silently delete the rows that refer to it.
    engine = _engine(path, begin="BEGIN IMMEDIATE", foreign_keys=False)
    try:
        with engine.begin() as connection:
            upgrade(connection, migrations)
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Unavailable(problem("broken_upgrade", path=str(path)))
    finally:
        engine.dispose()


def locked(folder: Path) -> AbstractContextManager[object]:
    """Return the lock of a data folder.

    Make the folder if need be. Entering what is returned keeps every other Tefuda out.
    """
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / LOCK, timeout=0, thread_local=False)


@contextmanager
def failures_in_words(folder: Path) -> Iterator[None]:
    """Turn a failure to lock or use the data folder into an `Unavailable` that names the cause."""
    try:
        yield
    except Timeout:
        raise Unavailable(problem("folder_locked", path=str(folder))) from None
    except (OSError, DBAPIError, sqlite3.Error) as error:
        raise Unavailable(problem("folder_unusable", path=str(folder), cause=cause_of(error))) from error


class Database:
    """The open database of a data folder, which it keeps locked.

    All writes go through one thread and one connection. Raises `Unavailable` with the cause in words.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        with failures_in_words(folder), ExitStack() as opening:
            opening.enter_context(locked(folder))
            migrate(self.path)
            for each in (self.path, *folder.glob("before-upgrade-from-*.sqlite3")):
                make_private(each)
            self._lock = opening.pop_all()
        self._writing = _engine(self.path, begin="BEGIN IMMEDIATE")
        self._reader = _engine(self.path, begin="BEGIN")
        self._writer = Writer(self._writing, SQLModel.metadata.tables["step"])

    def write_now(self, work: Callable[[Session], T]) -> T:
        """Commit one transaction, blocking until it is on disk. Never call it on the event loop."""
        return self._writer.thread.submit(self._writer.commit, work).result()

    async def write(self, work: Callable[[Session], T]) -> T:
        """Commit one transaction, which is on disk when this returns."""
        return await asyncio.wrap_future(self._writer.thread.submit(self._writer.commit, work))

    async def add_steps(self, code: str, steps: Sequence[Step], request: str | None) -> None:
        """Commit a match's new steps.

        Unlike in `rooms.add_steps`, an ordinary move shares its commit with those of other rooms.
        """
        if len(steps) > MAX_ROWS or steps[-1].changes.moment.result is not None:
            await self.write(lambda session: rooms.add_steps(session, code, steps, request))
        else:
            await self._writer.append(rooms.step_rows(code, steps, request))

    async def read(self, work: Callable[[Session], T]) -> T:
        """Run a query on another thread, and return its result."""

        def run() -> T:
            with Session(self._reader) as session:
                return work(session)

        return await asyncio.to_thread(run)

    def close(self) -> None:
        """Finish the waiting writes, and unlock the folder."""
        self._writer.close()
        self._reader.dispose()
        self._writing.dispose()
        self._lock.close()
