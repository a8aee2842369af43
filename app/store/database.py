"""The data folder: its lock, its SQLite file, and bringing that file up to date."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, event
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, SQLModel, create_engine

from app.resources import MIGRATIONS
from app.store import rooms
from app.store.writer import MAX_ROWS, Writer, cause_of
from app.words import Unavailable, problem
from rules.kernel.record import Step

T = TypeVar("T")
FILE = "tefuda.sqlite3"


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


def migrate(path: Path, migrations: Path = MIGRATIONS) -> None:
    """Create the file or upgrade it, whole or not at all, keeping a copy of an older one."""
    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    # With foreign keys on, rebuilding a table would silently delete the rows that refer to it.
    engine = _engine(path, begin="BEGIN IMMEDIATE", foreign_keys=False)
    try:
        with engine.connect() as connection:
            current = MigrationContext.configure(connection).get_current_revision()
        if current == scripts.get_current_head():
            return
        if current is not None:
            if current not in {script.revision for script in scripts.walk_revisions()}:
                raise Unavailable(problem("newer_database", path=str(path)))
            copy = path.with_name(f"before-upgrade-from-{current}.sqlite3")
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
                raise Unavailable(problem("broken_upgrade", path=str(path)))
    finally:
        engine.dispose()


class Database:
    """All writes go through one thread and one connection. Raises `Unavailable` with the cause in words."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        self._lock = FileLock(folder / "tefuda.lock", thread_local=False)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=0)
            migrate(self.path)
        except Timeout:
            raise Unavailable(problem("folder_locked", path=str(folder))) from None
        except (OSError, DBAPIError, sqlite3.Error) as error:
            self._lock.release()
            raise Unavailable(problem("folder_unusable", path=str(folder), cause=cause_of(error))) from error
        except Unavailable:
            self._lock.release()
            raise
        self._writing = _engine(self.path, begin="BEGIN IMMEDIATE")
        self._reader = _engine(self.path, begin="BEGIN")
        self._writer = Writer(self._writing, SQLModel.metadata.tables["step"])

    def write_now(self, work: Callable[[Session], T]) -> T:
        """For start-up, before there is an event loop to hold up."""
        return self._writer.thread.submit(self._writer.commit, work).result()

    async def write(self, work: Callable[[Session], T]) -> T:
        """One transaction, on disk when this returns."""
        return await asyncio.wrap_future(self._writer.thread.submit(self._writer.commit, work))

    async def add_steps(self, code: str, steps: Sequence[Step], request: str | None) -> None:
        """As `rooms.add_steps`, but an ordinary move shares its commit with those of other rooms."""
        if len(steps) > MAX_ROWS or steps[-1].changes.moment.result is not None:
            await self.write(lambda session: rooms.add_steps(session, code, steps, request))
        else:
            await self._writer.append(rooms.step_rows(code, steps, request))

    async def read(self, work: Callable[[Session], T]) -> T:
        def run() -> T:
            with Session(self._reader) as session:
                return work(session)

        return await asyncio.to_thread(run)

    def close(self) -> None:
        self._writer.thread.shutdown()
        self._reader.dispose()
        self._writing.dispose()
        self._lock.release()
