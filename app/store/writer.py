"""The one thread that writes. Rows that wait for it together share one commit."""

import asyncio
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from typing import NamedTuple, TypeVar

from sqlalchemy import Engine, Table
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from app.words import Unavailable, problem

T = TypeVar("T")
Row = Sequence[object]

MAX_ROWS = 150  # in one statement: an old SQLite takes 999 values
_CHECKPOINT_SECONDS = 1.0


class _Waiting(NamedTuple):
    rows: Sequence[Row]
    done: asyncio.Future[None]


def cause_of(error: Exception) -> str:
    """Return an error's cause in words, without its SQL or its error number."""
    if isinstance(error, DBAPIError):
        return str(error.orig)
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    return str(error)


def _not_saved(error: Exception) -> Unavailable:
    cause = error.orig if isinstance(error, DBAPIError) else error
    if getattr(cause, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        return Unavailable(problem("disk_full"))
    return Unavailable(problem("not_saved", cause=cause_of(error)))


class Writer:
    """Commits every write to the database, on one thread.

    `journal` is the table that `append` adds to. SQLite commits to its write-ahead log, and by itself
    copies that into the database file only now and then. So that the file alone is whole however the
    process ends, `commit` copies at once, and `append`, for which a player is waiting, within a second.
    """

    def __init__(self, engine: Engine, journal: Table) -> None:
        self._engine, self.thread = engine, ThreadPoolExecutor(1, "writer")
        self._insert = f"INSERT INTO {journal.name} ({', '.join(journal.columns.keys())}) VALUES "
        self._blanks = f"({', '.join('?' * len(journal.columns))})"
        self._binders = [
            column.type.dialect_impl(engine.dialect).bind_processor(engine.dialect)
            for column in journal.columns
        ]
        self._waiting: deque[_Waiting] = deque()
        self._due = threading.Event()
        self._timer: threading.Timer | None = None

    def commit(self, work: Callable[[Session], T]) -> T:
        """Run `work` in one transaction, and commit it. Call this on `thread`."""
        try:
            with Session(self._engine, expire_on_commit=False) as session, session.begin():
                result = work(session)
        except DBAPIError as error:
            raise _not_saved(error) from error
        self._checkpoint()
        return result

    def close(self) -> None:
        """Finish the writes that are waiting, and take no more."""
        self.thread.shutdown()
        self._checkpoint()
        if self._timer is not None:
            self._timer.cancel()

    def _checkpoint(self) -> None:
        """Copy the log into the database file. A reader or a full disk may put that off."""
        with suppress(sqlite3.Error, DBAPIError), closing(self._engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            [(busy, logged, copied)] = cursor.fetchall()
            if not busy and copied == logged:
                return
        self._checkpoint_soon()

    def _checkpoint_soon(self) -> None:
        def when_due() -> None:
            self._timer = None
            with suppress(RuntimeError):  # the writer has been closed
                self.thread.submit(self._checkpoint)

        if self._timer is None:
            self._timer = timer = threading.Timer(_CHECKPOINT_SECONDS, when_due)
            timer.daemon = True
            timer.start()

    async def append(self, rows: Sequence[Row]) -> None:
        """Add up to `MAX_ROWS`, all or none, each with a value for every column, and wait for the disk."""
        waiting = _Waiting(rows, asyncio.get_running_loop().create_future())
        self._waiting.append(waiting)
        if not self._due.is_set():
            self._due.set()
            self.thread.submit(self._flush)
        await waiting.done

    def _flush(self) -> None:
        self._due.clear()
        while self._waiting:
            group = [self._waiting.popleft()]
            count = len(group[0].rows)
            while self._waiting and (count := count + len(self._waiting[0].rows)) <= MAX_ROWS:
                group.append(self._waiting.popleft())
            error = self._try([row for each in group for row in each.rows])
            # One room's bad row must not refuse the others' moves.
            if error and len(group) > 1:
                errors = [self._try(each.rows) for each in group]
            else:
                errors = [error] * len(group)
            group[0].done.get_loop().call_soon_threadsafe(_tell, group, errors)
            self._checkpoint_soon()

    def _try(self, rows: Sequence[Row]) -> Exception | None:
        """One statement is a transaction by itself, and so needs the interpreter's lock only once."""
        try:
            values = [
                bind(value) if bind else value
                for row in rows
                for bind, value in zip(self._binders, row, strict=True)
            ]
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute(self._insert + ", ".join([self._blanks] * len(rows)), values)
        except (sqlite3.Error, DBAPIError) as error:
            return _not_saved(error)
        except Exception as error:
            return error
        return None


def _tell(group: list[_Waiting], errors: list[Exception | None]) -> None:
    for each, error in zip(group, errors, strict=True):
        if each.done.cancelled():
            continue
        if error is None:
            each.done.set_result(None)
        else:
            each.done.set_exception(error)
