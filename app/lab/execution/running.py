"""Hands an experiment's games out in batches, and takes them back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator

import msgspec

from app.lab.execution.known_games import KEPT_DEALS, KnownGames
from app.lab.execution.playing import Batch
from app.lab.execution.workers import Workers
from app.lab.outcomes import Outcome
from app.lab.plans import Experiment
from app.lab.reporting.settling import is_settled
from app.lab.tally import Totals

_BATCH_SECONDS = 0.2
_MAX_BATCH, _MAX_RECORDED_BATCH = 200, 4
_BATCHES_A_WORKER = 4
_POLL_SECONDS = 0.25

_BATCH = msgspec.msgpack.Decoder(Batch)


class _Games:
    """Gets an experiment's games, from the store of known games or else from the workers."""

    def __init__(
        self, experiment: Experiment, workers: Workers, record: bool, known: KnownGames | None
    ) -> None:
        self._experiment, self._workers, self._record = experiment, workers, record
        self._packed = msgspec.msgpack.encode(experiment)
        self._known = None if record else known
        self._keys = self._known.keys(experiment) if self._known else []

    def order(self, start: int, stop: int) -> Callable[[float], Batch | None]:
        """Hand out a batch, and return a way to wait for it. One that is all known takes no seconds."""
        store = self._known if start < KEPT_DEALS * len(self._keys) else None
        places = {place: self._experiment.deal_and_arm(place) for place in range(start, stop) if store}
        games = {place: (self._keys[arm], deal) for place, (deal, arm) in places.items()}
        found = store.find(games) if store else {}
        if len(found) == stop - start:
            return lambda _: Batch(list(found.values()), 0)
        known = msgspec.msgpack.encode(found) if store else None
        pending = self._workers.submit((self._packed, start, stop, self._record, known))

        def result(seconds: float) -> Batch | None:
            if (packed := pending(seconds)) is None:
                return None
            batch = _BATCH.decode(packed)
            if store:
                played = enumerate(batch.outcomes, start)
                store.keep({games[place]: outcome for place, outcome in played if place not in found})
            return batch

        return result


def run(
    experiment: Experiment,
    totals: Totals,
    workers: Workers,
    record: bool = False,
    known: KnownGames | None = None,
) -> Iterator[dict[int, Outcome]]:
    """Add the games that are left to `totals`, yielding each batch by the games' places.

    While it waits it yields empty batches, so that the caller can stop at any moment. With `known` games,
    none is played whose result is known, and the totals are the same.
    """
    if totals.done >= experiment.size or totals.settled:
        return
    started = time.perf_counter() - totals.seconds
    games, waiting = _Games(experiment, workers, record, known), deque[Callable[[float], Batch | None]]()
    handed_out, size = totals.done, 1
    # A deal's arms stay in one batch, so that the first arm's game can stand for the others.
    unit = len(experiment.arms) if known and not record and experiment.arm_names else 1
    while totals.done < experiment.size and not totals.settled:
        count = workers.count()
        while handed_out < experiment.size and len(waiting) < count * _BATCHES_A_WORKER:
            # Batches shrink near the end, so that the workers finish together.
            stop = handed_out + max(1, min(size, (experiment.size - handed_out) // (2 * count)))
            stop += -stop % unit
            waiting.append(games.order(handed_out, stop))
            handed_out = stop
        played = {}
        if (batch := waiting[0](_POLL_SECONDS)) is not None:
            waiting.popleft()
            for outcome in batch.outcomes:
                played[totals.done] = outcome
                totals.add(outcome)
                if experiment.stops_early and is_settled(experiment, totals):
                    totals.settled = True
                    break
            if batch.seconds:
                fitting = int(_BATCH_SECONDS * len(played) / batch.seconds)
                size = max(1, min(fitting, 2 * size, _MAX_RECORDED_BATCH if record else _MAX_BATCH))
        totals.seconds = time.perf_counter() - started
        yield played


def play_again(
    experiment: Experiment,
    arm: int,
    number: int,
    workers: Workers,
    stopped: Callable[[], bool] = lambda: False,
) -> Outcome | None:
    """Play one game again from its seed, this time with its replay. Return None if it was `stopped`."""
    place = number * len(experiment.arms) + arm
    pending = workers.submit((msgspec.msgpack.encode(experiment), place, place + 1, True, None))
    while not stopped():
        if (result := pending(_POLL_SECONDS)) is not None:
            return _BATCH.decode(result).outcomes[0]
    return None
