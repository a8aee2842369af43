"""Hands an experiment's games out in batches, and takes them back in order."""

import time
from collections import deque
from collections.abc import Callable, Iterator

import msgspec

from app.lab.execution.playing import Batch
from app.lab.execution.workers import Pending, Workers
from app.lab.outcomes import Outcome
from app.lab.plans import Experiment
from app.lab.tally import Totals

_BATCH_SECONDS = 0.2
_MAX_BATCH, _MAX_RECORDED_BATCH = 200, 4
_BATCHES_A_WORKER = 4
_POLL_SECONDS = 0.25

_BATCH = msgspec.msgpack.Decoder(Batch)


def run(
    experiment: Experiment, totals: Totals, workers: Workers, record: bool = False
) -> Iterator[dict[int, Outcome]]:
    """Add the games that are left to `totals`, yielding each batch by the games' places.

    While it waits it yields empty batches, so that the caller can stop at any moment.
    """
    packed, waiting = msgspec.msgpack.encode(experiment), deque[Pending]()
    handed_out, size = totals.done, 1
    started = time.perf_counter() - totals.seconds
    while totals.done < experiment.size:
        count = workers.count()
        while handed_out < experiment.size and len(waiting) < count * _BATCHES_A_WORKER:
            # Batches shrink near the end, so that the workers finish together.
            stop = handed_out + max(1, min(size, (experiment.size - handed_out) // (2 * count)))
            waiting.append(workers.submit((packed, handed_out, stop, record)))
            handed_out = stop
        played = {}
        if (result := waiting[0](_POLL_SECONDS)) is not None:
            waiting.popleft()
            batch = _BATCH.decode(result)
            played = dict(enumerate(batch.outcomes, totals.done))
            for outcome in batch.outcomes:
                totals.add(outcome)
            fitting = int(_BATCH_SECONDS * len(played) / max(batch.seconds, 1e-6))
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
    pending = workers.submit((msgspec.msgpack.encode(experiment), place, place + 1, True))
    while not stopped():
        if (result := pending(_POLL_SECONDS)) is not None:
            return _BATCH.decode(result).outcomes[0]
    return None
