"""An experiment as the server stores it, and resuming one from where it was last saved."""

import threading
import time
import zlib
from contextlib import closing
from datetime import datetime
from functools import partial
from typing import TypeVar

import msgspec
from msgspec import Struct

from app.bots.processes import cores
from app.lab.code_hash import code_hash
from app.lab.execution.running import play_again, run
from app.lab.execution.workers import Pool, Workers
from app.lab.plans import Experiment, Kind
from app.lab.reporting.findings import findings
from app.lab.reporting.reports import report
from app.lab.tally import Totals
from app.store import experiments as store
from app.store.database import Database
from app.store.experiments import ExperimentRow, Status
from app.words import WORDS
from rules.kernel.words import Wording, worded

T = TypeVar("T")

_SAVE_SECONDS = 1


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


class Progress(Struct, frozen=True):
    """How far an experiment has got.

    `answer` is the report's first sentence, or why the run failed. `size` and `done` count the games of all
    arms. People ask for deals, and so are told of those.
    """

    size: int
    arms: int = 1
    done: int = 0
    seconds: float = 0
    answer: Wording | None = None

    @property
    def deals(self) -> int:
        """How many deals are planned."""
        return self.size // self.arms

    @property
    def deals_done(self) -> int:
        """How many deals have been played in every arm."""
        return self.done // self.arms

    @property
    def seconds_left(self) -> int | None:
        """The time left at the pace so far, or None before the first game."""
        return round(self.seconds * (self.size - self.done) / self.done) if self.done else None


class Entry(Struct, frozen=True):
    """One line of the list of experiments.

    `status` is `running` or `waiting` in place of the store's `open`.
    """

    id: int
    created: datetime
    status: str
    heading: Heading
    progress: Progress


def pack(value: object) -> bytes:
    """Encode and compress a value for the database."""
    return zlib.compress(msgspec.msgpack.encode(value), 1)


def unpack(data: bytes, kind: type[T]) -> T:
    """Read back what `pack` made."""
    return msgspec.msgpack.decode(zlib.decompress(data), type=kind)


def resume_experiment(database: Database, row: ExperimentRow, stop: threading.Event) -> None:
    """Play until the end or until `stop`, saving as it goes. It blocks, and raises `Refusal` if it cannot."""
    id, experiment, totals = row.id or 0, unpack(row.design, Experiment), unpack(row.totals, Totals)
    if row.edition != (current := code_hash(experiment.plan.game)):
        totals = Totals.before(experiment)  # games under two sets of rules must not be added up
        database.write_now(lambda session: store.forget_replays(session, id))

    def save(status: Status | None = None) -> None:
        answer = worded(findings(report(experiment, totals))[0], WORDS) if status else None
        columns: dict[str, str | bytes] = {
            "edition": current,
            "totals": pack(totals),
            "progress": pack(
                Progress(experiment.size, len(experiment.arms), totals.done, totals.seconds, answer)
            ),
        }
        columns |= {"status": status} if status else {}
        database.write_now(lambda session: store.change(session, id, **columns))

    def keep_failures(workers: Workers) -> None:
        """At once, since the designer is about to mend the rule, and then the game cannot be had again."""
        for arm, number in sorted({(arm, each.number) for arm, each, _ in totals.failures()} - kept):
            if outcome := play_again(experiment, arm, number, workers, stop.is_set):
                data = zlib.compress(outcome.replay or b"", 1)
                database.write_now(partial(store.keep_replay, id=id, arm=arm, number=number, data=data))
                kept.add((arm, number))

    kept: set[tuple[int, int]] = set()
    saved = time.monotonic()
    with closing(Pool(min(cores(), experiment.size), "low")) as workers:
        for _ in run(experiment, totals, workers):
            if stop.is_set():
                break
            if time.monotonic() - saved >= _SAVE_SECONDS:
                keep_failures(workers)
                save()
                saved = time.monotonic()
        keep_failures(workers)
    save(None if stop.is_set() else "done")
