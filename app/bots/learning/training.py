"""Learning a policy, round by round.

Each round hands the same weights to a fixed number of batches, and adds up their updates in order. A batch
ends after so much work, and never after so much time. So no machine or number of processes changes a bit.
"""

import os
from collections import Counter
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, wait
from functools import cache, lru_cache

import msgspec
from msgspec.structs import replace

from app.bots.learning.coach import Policy
from app.bots.learning.self_play import Update, play_batch
from app.bots.learning.subjects import Subject
from app.bots.learning.weights import Features, Weights, add_to
from app.bots.portable import config_of
from app.bots.processes import Processes
from app.words import Unavailable, problem
from rules.kernel.match.config import MatchConfig
from rules.kernel.table.config import Player

EFFORT_VARIABLE = "TEFUDA_LEARNING"
BATCHES = 4
ROUNDS, ROUNDS_FOR_NEW_CARDS = 40, 10

_WORK_OF_A_BATCH = 8_000
_FIRST_STEP, _LAST_STEP = 4.0, 1.5
_FIRST_CRITIC_STEP, _LAST_CRITIC_STEP = 2.0, 0.5
_DECAY = 0.008  # for each unit of a step. It forgets noise, and keeps the policy trying other moves.
_LEAST_TO_BE_SAFE = 300  # times that a kind of move must have been made
_POLL_SECONDS = 0.25

Learning = Generator[float, None, Policy]


def effort() -> int:
    """Return the percentage of the usual number of games that is played."""
    given = os.environ.get(EFFORT_VARIABLE, "")
    return min(int(given), 10_000) if given.isdecimal() else 100


def learn(subject: Subject, start: Policy, processes: Processes | None, usual: int = ROUNDS) -> Learning:
    """Improve on a policy, in a pool or in this process. It yields the share that is done.

    `usual` is the number of rounds at the usual effort. Fewer than all are the last, whose steps are small.
    Raises `Unavailable` if a worker dies.
    """
    rounds = max(1, usual * effort() // 100)
    work = min(_WORK_OF_A_BATCH, max(1, _WORK_OF_A_BATCH * effort() // 25))
    packed, changes, standing = msgspec.msgpack.encode(subject), Weights(), dict(start.standing)
    policy, made, lost, faces = start, Counter[str](), set[str](), set[int]()
    for round in range(rounds):
        weights = msgspec.msgpack.encode(policy)
        tasks = [(packed, weights, round * BATCHES + each, work) for each in range(BATCHES)]
        updates: list[Update] = []
        for result in _results(tasks, processes):
            if result is not None:
                updates.append(msgspec.msgpack.decode(result, type=Update))
            yield (round + len(updates) / BATCHES) / rounds
        left = (1 - round / rounds) * usual / ROUNDS
        step = _LAST_STEP + left * (_FIRST_STEP - _LAST_STEP)
        critic_step = _LAST_CRITIC_STEP + left * (_FIRST_CRITIC_STEP - _LAST_CRITIC_STEP)
        changes = _sum({}, changes, 1 - _DECAY * step)
        for update in updates:
            _sum(changes, update.options, step / BATCHES)
            add_to(standing, update.standing, critic_step / BATCHES)
            made.update(update.made)
            lost.update(update.lost)
            faces.update(update.faces)
        policy = Policy(_sum(_sum({}, start.options, 1), changes, 1), standing)
    safe = sorted(kind for kind, count in made.items() if count >= _LEAST_TO_BE_SAFE and kind not in lost)
    options = {group: _rounded(weights) for group, weights in sorted(policy.options.items())}
    return Policy(options, _rounded(standing), safe, sorted(faces), subject.origin)


def _sum(total: Weights, more: Weights, factor: float) -> Weights:
    for group, weights in more.items():
        add_to(total.setdefault(group, {}), weights, factor)
    return total


def _rounded(weights: Features) -> Features:
    return {name: float(f"{weight:.3g}") for name, weight in sorted(weights.items()) if weight}


def _results(
    tasks: list[tuple[bytes, bytes, int, int]], processes: Processes | None
) -> Generator[bytes | None]:
    """Give each task's result in order, and None now and then while it waits."""
    if processes is None:
        yield from (_play(*task) for task in tasks)
        return
    try:
        for future in [processes.submit(_play, *task) for task in tasks]:
            while not wait([future], _POLL_SECONDS).done:
                yield None
            yield future.result()
    except BrokenExecutor as error:
        raise Unavailable(problem("bot_failed", cause=str(error))) from None


def _play(subject: bytes, policy: bytes, batch: int, work: int) -> bytes:
    update = play_batch(msgspec.msgpack.decode(policy, type=Policy), _tables(subject), batch, work)
    return msgspec.msgpack.encode(update)


@lru_cache(maxsize=1)
def _tables(packed: bytes) -> Callable[[int], MatchConfig]:
    """Return what gives a table by any number. Each pairing of the decks is as likely as the next."""
    subject = msgspec.msgpack.decode(packed, type=Subject)
    first, count = config_of(subject.table), len(subject.decks)

    @cache
    def table(lineup: tuple[int, ...]) -> MatchConfig:
        players = tuple(Player("Bot", subject.decks[each]) for each in lineup)
        return MatchConfig(first.ruleset, first.cards, replace(first.setup, players=players))

    seats, step = range(len(first.teams)), first.ruleset.has_own_decks
    return lambda number: table(tuple((number + step * seat * (number // count)) % count for seat in seats))
