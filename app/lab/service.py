"""The server's lab: experiments wait their turn, run one at a time, and go on after a restart."""

import asyncio
import logging
import threading
import zlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from msgspec.structs import replace
from sqlmodel import Session

from app.bots.learning.policies import Policies
from app.bots.players import find_bot
from app.lab.code_hash import code_hash
from app.lab.execution.running import play_again
from app.lab.execution.workers import Pool, Workers
from app.lab.plans import MAX_GAMES, SEARCHES, Experiment
from app.lab.reporting.reports import Report
from app.lab.results import Results
from app.lab.stored_experiments import Entry, Heading, Progress, pack, progress_of, resume_experiment, unpack
from app.lab.tally import Example
from app.replays.files import ReplayFile
from app.store import experiments as store
from app.store.database import Database
from app.store.experiments import ExperimentRow, LabReplayRow
from app.words import NotFound, Unavailable, problem
from rules.kernel.errors import OutOfDate, Refusal

MAX_EXPERIMENTS = 2_000
_RETRY_SECONDS = 5
_LIGHT_DECISIONS = 500

_log = logging.getLogger(__name__)


class ExperimentDetails(NamedTuple):
    """A stored experiment, with its results and its report so far."""

    entry: Entry
    experiment: Experiment
    results: Results
    report: Report


class _Run(NamedTuple):
    id: int
    stop: threading.Event
    ended: "asyncio.Task[None]"
    is_check: bool


def _row(session: Session, id: int) -> ExperimentRow:
    if row := session.get(ExperimentRow, id):
        return row
    raise NotFound(problem("lab_no_such_experiment"))


def _able_to_play(experiment: Experiment, example: Example) -> Iterator[Workers]:
    """The soonest first. A light game is over long before a process has started.

    The process is still tried, since it loads the rules as they now are, and the server did so long ago.
    """
    searches = any(find_bot(name).takes_samples for name in experiment.plan.bots)
    if not searches and example.decisions <= _LIGHT_DECISIONS:
        yield Workers()
    yield Pool(1, "low")


class Lab:
    """Stores the server's experiments, and runs them one at a time."""

    def __init__(self, database: Database, policies: Policies) -> None:
        self._database, self._policies = database, policies
        self._changing = asyncio.Lock()  # held to start a run, or to change an experiment that may be next
        self._replaying = asyncio.Lock()
        self._wanted = asyncio.Event()
        self._closing = threading.Event()
        self._run: _Run | None = None

    # Running

    async def keep_running(self) -> None:
        """Run each open experiment in turn, until cancelled."""
        while True:
            self._wanted.clear()
            async with self._changing:
                if row := await self._database.read(store.next_open):
                    stop = threading.Event()
                    ended = asyncio.create_task(self._resume(row, stop))
                    self._run = _Run(row.id or 0, stop, ended, row.status == "checking")
            if self._run is None:
                await self._wanted.wait()
                continue
            await asyncio.shield(self._run.ended)
            self._run = None

    async def _resume(self, row: ExperimentRow, stop: threading.Event) -> None:
        try:
            await asyncio.to_thread(resume_experiment, self._database, self._policies, row, stop)
            return
        except Refusal as refusal:
            cause = refusal.problems[0].located()
        except Exception as error:
            _log.exception("Experiment %s failed", row.id)
            cause = problem("lab_failed", cause=f"{type(error).__name__}: {error}"[:300]).message

        def fail(session: Session) -> None:
            if row.status == "checking":  # its answer stands, and says that its bots were not checked
                store.change(session, row.id or 0, status="done")
                return
            progress = replace(unpack(_row(session, row.id or 0).progress, Progress), answer=cause)
            store.change(session, row.id or 0, status="failed", progress=pack(progress))

        try:
            await self._database.write(fail)
        except Unavailable:  # the disk is full, so it stays open, and is tried again
            await asyncio.to_thread(stop.wait, _RETRY_SECONDS)

    async def _halt(self, id: int) -> None:
        if (run := self._run) and run.id == id:
            run.stop.set()
            await asyncio.shield(run.ended)

    async def _wake(self) -> None:
        """Have an experiment that was just opened run next. A check of bots gives way, and goes on later."""
        async with self._changing:
            if self._run and self._run.is_check:
                self._run.stop.set()
            self._wanted.set()

    async def close(self) -> None:
        """Stop the running experiment, which is saved and stays open."""
        self._closing.set()
        if self._run:
            await self._halt(self._run.id)

    # Changing

    async def start(self, experiment: Experiment, heading: Heading) -> int:
        """Queue an experiment, and return its id."""

        def add(session: Session) -> int:
            if store.count(session) >= MAX_EXPERIMENTS:
                raise Unavailable(problem("lab_too_many_experiments", limit=MAX_EXPERIMENTS))
            session.add(row)
            session.flush()
            return row.id or 0

        results = Results.before(experiment)
        row = ExperimentRow(
            created=datetime.now(UTC),
            status="open",
            edition=await asyncio.to_thread(code_hash, experiment.plan.game),
            heading=pack(heading),
            progress=pack(progress_of(experiment, results)),
            design=pack(experiment),
            totals=pack(results),
        )
        id = await self._database.write(add)
        await self._wake()
        return id

    async def cancel(self, id: int) -> None:
        """Stop an experiment, keeping the games played so far."""

        def write(session: Session) -> None:
            if (status := _row(session, id).status) in ("open", "checking"):
                store.change(session, id, status="cancelled" if status == "open" else "done")

        async with self._changing:
            await self._halt(id)
            await self._database.write(write)

    async def go_on(self, id: int, games: int = 0) -> None:
        """Open an experiment again, until it has `games` deals if that is more than were planned."""

        def write(session: Session) -> None:
            row = _row(session, id)
            experiment, results = unpack(row.design, Experiment), unpack(row.totals, Results)
            planned = results.done // len(experiment.arms) if results.settled else experiment.games
            if experiment.kind not in SEARCHES and games > planned:
                experiment = replace(experiment, games=min(games, MAX_GAMES), anytime=True, stops_early=False)
                results = replace(results, settled=False, trust=None, checks=[])
            progress = pack(progress_of(experiment, results))
            store.change(
                session, id, status="open", design=pack(experiment), totals=pack(results), progress=progress
            )

        async with self._changing:
            await self._halt(id)
            await self._database.write(write)
        await self._wake()

    async def delete(self, id: int) -> None:
        """Stop an experiment and delete it."""
        async with self._changing:
            await self._halt(id)
            await self._database.write(lambda session: store.remove(session, id))

    # Reading

    def _entry(self, id: int, created: datetime, status: str, heading: bytes, progress: bytes) -> Entry:
        if status == "open":
            is_behind = (run := self._run) and run.id != id and not run.is_check and not run.ended.done()
            status = "waiting" if is_behind else "running"
        shown, being_checked = ("done", True) if status == "checking" else (status, False)
        return Entry(id, created, shown, unpack(heading, Heading), unpack(progress, Progress), being_checked)

    async def entries(self, limit: int, offset: int) -> list[Entry]:
        """Return a page of the experiments, newest first."""
        rows = await self._database.read(lambda session: store.newest(session, limit, offset))
        return [self._entry(*row) for row in rows]

    async def details(self, id: int) -> ExperimentDetails:
        """Return an experiment with its report so far. Raises `NotFound`."""

        def read(session: Session) -> ExperimentDetails:
            row = _row(session, id)
            experiment, results = unpack(row.design, Experiment), unpack(row.totals, Results)
            entry = self._entry(id, row.created, row.status, row.heading, row.progress)
            return ExperimentDetails(entry, results.reported(experiment), results, results.report(experiment))

        return await self._database.read(read)

    async def room_for(
        self, id: int, arm: int, number: int, import_file: Callable[[ReplayFile], Awaitable[str]]
    ) -> str:
        """The code under which one of a report's examples can be watched. `import_file` gives a file one."""
        async with self._replaying:
            details = await self.details(id)
            example = details.results.example(arm, number)
            if example is None:
                raise NotFound(problem("lab_no_such_example"))
            kept = await self._database.read(lambda session: session.get(LabReplayRow, (id, arm, number)))
            if kept and kept.room:
                return kept.room
            file = await asyncio.to_thread(
                self._file, details.experiment, arm, example, kept.data if kept else None
            )
            code = await import_file(file)
            await self._database.write(lambda session: store.keep_replay(session, id, arm, number, room=code))
            return code

    def _file(self, experiment: Experiment, arm: int, example: Example, kept: bytes | None) -> ReplayFile:
        if kept:
            return msgspec.json.decode(zlib.decompress(kept), type=ReplayFile)
        for workers in _able_to_play(experiment, example):
            with closing(workers):
                again = play_again(experiment, arm, example.number, workers, self._closing.is_set)
            if again and (again.turns, again.decisions) == (example.turns, example.decisions):
                return msgspec.json.decode(again.replay or b"", type=ReplayFile)
        raise OutOfDate(problem("lab_game_changed"))
