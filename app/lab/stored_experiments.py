"""An experiment as the server stores it, and resuming one from where it was last saved."""

import threading
import time
import zlib
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import datetime
from functools import partial
from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.bots.learning.policies import Policies
from app.bots.processes import cores
from app.lab.code_hash import code_hash
from app.lab.execution.known_games import KnownGames
from app.lab.execution.running import play_again
from app.lab.execution.workers import Pool, Workers
from app.lab.forms import Version
from app.lab.plans import Experiment, Kind
from app.lab.reporting.findings import findings
from app.lab.results import Results
from app.lab.stages import Stage, check_bots, needs_check, play, run_to_end, stage_progress, teach_bots
from app.store import experiments as store
from app.store.database import Database
from app.store.experiments import ExperimentRow, Status
from app.words import WORDS
from rules.kernel.words import Wording, worded

T = TypeVar("T")

_SAVE_SECONDS = 1
_LEARNING_STEPS = 1_000


class Heading(Struct, frozen=True):
    """How an experiment is listed.

    `title` is the game's, and `cards` names the set. `query` fills the form in as it was sent. `about` is
    the number that is swept, or what was changed.
    """

    game: str
    kind: Kind
    title: Wording
    cards: Wording
    query: str
    about: tuple[Wording, ...] = ()
    has_own_decks: bool = True

    @property
    def version(self) -> Version:
        """The version of the set that the first arm plays."""
        return Version.read(dict(parse_qsl(self.query))["cards"])


class Progress(Struct, frozen=True):
    """How far an experiment has got.

    `answer` is the report's first sentence, or why the run failed. `size` and `done` count the games of all
    arms. People ask for deals, and so are told of those. A run that `stops_early` may not need them all.
    """

    size: int
    arms: int = 1
    done: int = 0
    seconds: float = 0
    answer: Wording | None = None
    stage: Stage = "playing"
    stops_early: bool = False

    @property
    def deals(self) -> int:
        """How many deals are planned."""
        return self.size // self.arms

    @property
    def deals_done(self) -> int:
        """How many deals have been played in every arm."""
        return self.done // self.arms

    def seconds_left(self, deals: int | None = None) -> int | None:
        """Return the time that is left, or that so many more deals take. It is None before the first game."""
        games = min(self.size - self.done, self.arms * deals if deals else self.size)
        return round(self.seconds * games / self.done) if self.done else None


def progress_of(experiment: Experiment, results: Results) -> Progress:
    """Return how far an experiment has got. A search's rounds have no one number of arms."""
    stage, done, size, seconds = stage_progress(experiment, results)
    arms = len(experiment.arms) if stage == "playing" else 1
    return Progress(size, arms, done, seconds, stage=stage, stops_early=experiment.stops_early)


class Entry(Struct, frozen=True):
    """One line of the list of experiments.

    `status` is `running` or `waiting` in place of the store's `open`, and `done` while its bots are
    `being_checked`.
    """

    id: int
    created: datetime
    status: str
    heading: Heading
    progress: Progress
    being_checked: bool = False


def pack(value: object) -> bytes:
    """Encode and compress a value for the database."""
    return zlib.compress(msgspec.msgpack.encode(value), 1)


def unpack(data: bytes, kind: type[T]) -> T:
    """Read back what `pack` made."""
    return msgspec.msgpack.decode(zlib.decompress(data), type=kind)


class _Stopped(Exception):
    """The experiment was stopped while its bots were learning."""


class _Job:
    """One stretch of work on a stored experiment, until it ends or is stopped."""

    def __init__(self, database: Database, row: ExperimentRow, stop: threading.Event) -> None:
        self._database, self._id, self._stop = database, row.id or 0, stop
        self.experiment, self.results = unpack(row.design, Experiment), unpack(row.totals, Results)
        self.edition = code_hash(self.experiment.plan.game)
        self._kept: set[tuple[int, int]] = set()

    def change(self, **columns: str | bytes) -> None:
        """Set some columns of its row."""
        self._database.write_now(lambda session: store.change(session, self._id, **columns))

    def start_afresh(self) -> None:
        """Forget its games, since games under two sets of rules must not be added up."""
        self.results = Results.before(self.experiment)
        self._database.write_now(lambda session: store.forget_replays(session, self._id))

    def save(self, status: Status | None = None) -> None:
        """Store the results so far. With a `status`, the list of experiments gets the answer too."""
        experiment, results = self.experiment, self.results
        answer = worded(findings(results.report(experiment), results.trust)[0], WORDS) if status else None
        progress = replace(progress_of(experiment, results), answer=answer)
        columns: dict[str, str | bytes] = {"status": status} if status else {}
        self.change(edition=self.edition, totals=pack(results), progress=pack(progress), **columns)

    def keep_failures(self, workers: Workers) -> None:
        """Store the replays of the games that failed, which cannot be played again once the rule is fixed."""
        played = self.results.reported(self.experiment)
        for arm, number in sorted(
            {(arm, each.number) for arm, each, _ in self.results.failures()} - self._kept
        ):
            if outcome := play_again(played, arm, number, workers, self._stop.is_set):
                data = zlib.compress(outcome.replay or b"", 1)
                self._database.write_now(
                    partial(store.keep_replay, id=self._id, arm=arm, number=number, data=data)
                )
                self._kept.add((arm, number))

    def teach_bots(self, policies: Policies) -> None:
        """Have the bots learn the game if they must, and store what they know. Raises `_Stopped`."""
        started = saved = time.monotonic()

        def note(share: float) -> None:
            nonlocal saved
            if self._stop.is_set():
                raise _Stopped
            if (now := time.monotonic()) - saved >= _SAVE_SECONDS:
                saved, done = now, int(share * _LEARNING_STEPS)
                self.change(
                    progress=pack(Progress(_LEARNING_STEPS, 1, done, now - started, stage="learning"))
                )

        taught = run_to_end(teach_bots(self.experiment, policies, cores(), "low"), note)
        if taught != self.experiment:
            self.experiment = taught
            self.start_afresh()
            self.change(design=pack(taught), totals=pack(self.results))

    def follow(self, steps: Iterable[T], every_second: Callable[[T], None]) -> bool:
        """Take the steps of a stage, and return whether it reached its end without being stopped."""
        saved = time.monotonic()
        for step in steps:
            if self._stop.is_set():
                return False
            if time.monotonic() - saved >= _SAVE_SECONDS:
                every_second(step)
                saved = time.monotonic()
        return True


def resume_experiment(
    database: Database, policies: Policies, row: ExperimentRow, stop: threading.Event
) -> None:
    """Play until the end or until `stop`, saving as it goes. It blocks, and raises `Refusal` if it cannot."""
    job = _Job(database, row, stop)
    if row.edition != job.edition:
        if row.status == "checking":
            job.change(status="done")
            return
        job.start_afresh()
    if row.status == "open":
        try:
            job.teach_bots(policies)
        except _Stopped:
            return
    experiment, results = job.experiment, job.results
    with closing(Pool(cores(), "low")) as workers, closing(KnownGames(experiment.plan.game)) as known:
        if row.status == "checking":
            steps = check_bots(experiment, results, workers, known)
            job.save("done" if job.follow(steps, lambda _: job.save("checking")) else "checking")
            return

        def keep(_: object) -> None:
            job.keep_failures(workers)
            job.save()

        has_ended = job.follow(play(experiment, results, workers, known), keep)
        job.keep_failures(workers)
    job.save(("checking" if needs_check(experiment, results) else "done") if has_ended else None)
