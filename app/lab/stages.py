"""Takes an experiment through its stages: learning, a search's rounds, its own games, and checking its bots.

Each stage yields often, so that the caller can show progress, save the results or stop.
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import count
from typing import Literal, NamedTuple, TypeVar

from msgspec.structs import replace

from app.bots.learning.policies import Policies, has_new_moves
from app.bots.processes import Priority
from app.lab.arms import ArmSetup, cards_of
from app.lab.execution.known_games import KnownGames
from app.lab.execution.running import run
from app.lab.execution.workers import Workers
from app.lab.outcomes import Outcome
from app.lab.plans import SEARCHES, Experiment
from app.lab.results import Results
from app.lab.searches import advice, best_deck, bot_check
from app.lab.searches.rounds import Rounds
from app.lab.tally import Totals

T = TypeVar("T")

Played = dict[int, Outcome]
Stage = Literal["learning", "searching", "playing", "confirming", "checking"]

_SEARCHES = {
    "advise": (advice.search, advice.planned_games),
    "best-deck": (best_deck.search, best_deck.planned_games),
}


class StageProgress(NamedTuple):
    """How many of about how many games have been played, and in how long."""

    stage: Stage
    done: int
    size: int
    seconds: float


def _to_check(experiment: Experiment, results: Results) -> Experiment:
    reported = results.reported(experiment)
    return replace(reported, check_games=experiment.check_games, check_work=experiment.check_work)


def stage_progress(experiment: Experiment, results: Results) -> StageProgress:
    """Return how far an experiment has got, or once that has begun, the check of its bots."""
    if results.checks:
        done, size = bot_check.work_done(_to_check(experiment, results), results, results.checks)
        return StageProgress("checking", done, size, sum(each.seconds for each in results.checks))
    if experiment.kind not in SEARCHES:
        return StageProgress("playing", results.done, experiment.size, results.seconds)
    if (final := results.final) is not None:
        return StageProgress(
            "confirming", results.searched + results.done, results.searched + final.size, results.seconds
        )
    done, planned = sum(each.done for each in results.rounds), _SEARCHES[experiment.kind][1](experiment.games)
    seconds = sum(each.seconds for each in results.rounds)
    return StageProgress("searching", done, max(planned, done + 3 * experiment.games), seconds)


def run_to_end(stage: Generator[float, None, T], on_progress: Callable[[float], object]) -> T:
    """Take a stage to its end, and return what it returns. If `on_progress` raises, the stage is closed."""
    with closing(stage):
        while True:
            try:
                on_progress(next(stage))
            except StopIteration as end:
                found: T = end.value
                return found


def teach_bots(
    experiment: Experiment, policies: Policies, jobs: int, priority: Priority = "usual"
) -> Generator[float, None, Experiment]:
    """Return the experiment with what its bots need to know, yielding the share learnt if they must learn.

    Every arm uses what was learnt for the first, but for a comparison's B if it has new moves.
    """
    plan, (first, *later) = experiment.plan, experiment.arms
    if set(plan.bots) == {"random"}:
        return experiment
    before = ArmSetup(plan, first, cards_of(plan))
    # `best-deck` seats the first of its decks twice, which teaches nothing more.
    taught = replace(plan, decks=plan.decks[1:], seating="all") if experiment.kind == "best-deck" else plan
    policy = yield from policies.learn(ArmSetup(taught, first, before.cards).configs(), jobs, priority)
    if experiment.kind == "compare":
        after = ArmSetup(plan, later[0], before.cards)
        if has_new_moves(before.config(0), after.config(0)):
            later = [replace(later[0], policy=(yield from policies.learn(after.configs(), jobs, priority)))]
    return replace(experiment, plan=replace(plan, policy=policy), arms=(first, *later))


def _play_rounds(
    rounds: Rounds[T], kept: list[Totals], workers: Workers, known: KnownGames | None
) -> Generator[Played, None, T]:
    """Play whatever is left of some rounds, whose totals so far are `kept`."""
    try:
        round = next(rounds)
        for at in count():
            if at == len(kept):
                kept.append(Totals.before(round))
            for _ in run(round, kept[at], workers, known=known):
                yield {}
            round = rounds.send(kept[at])
    except StopIteration as end:
        found: T = end.value
    return found


def play(
    experiment: Experiment,
    results: Results,
    workers: Workers,
    known: KnownGames | None = None,
    record: bool = False,
) -> Iterator[Played]:
    """Play all that is left before the report, yielding those batches that it counts."""
    if experiment.kind in SEARCHES and results.final is None:
        rounds = _SEARCHES[experiment.kind][0](experiment)
        results.begin_final((yield from _play_rounds(rounds, results.rounds, workers, known)))
    yield from run(results.reported(experiment), results, workers, record, known)


def needs_check(experiment: Experiment, results: Results) -> bool:
    """Return whether the bots of a finished experiment are still to be checked."""
    return results.trust is None and bot_check.is_due(experiment, results)


def check_bots(
    experiment: Experiment, results: Results, workers: Workers, known: KnownGames | None = None
) -> Iterator[Played]:
    """Play what is left of the sample that says how far to trust the bots."""
    if needs_check(experiment, results):
        rounds = bot_check.check(_to_check(experiment, results), results)
        results.trust = yield from _play_rounds(rounds, results.checks, workers, known)
        results.checks = []
