"""What the searches share."""

from collections.abc import Generator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from app.lab.plans import MAX_SEARCH_GAMES, Arm, Experiment
from app.lab.tally import Tally, Totals
from app.words import problem
from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal

T = TypeVar("T")

Rounds = Generator[Experiment, Totals, T]
"""Yields each round to be played, and is sent its totals.

What it yields must follow from those totals alone. It is then resumed by sending it the stored ones again.
"""

_STALLED_AFTER = 4  # times the longest ordinary game


def check_effort(games: int) -> None:
    """Raise `Refusal` if a search is asked for too many games."""
    if games > MAX_SEARCH_GAMES:
        raise Refusal(problem("lab_search_too_long", limit=f"{MAX_SEARCH_GAMES:,}"))


def round_of(experiment: Experiment, name: str, arms: Sequence[Arm], games: int) -> Experiment:
    """Return a round of an experiment, on seeds that no round of another name has."""
    seed = int.from_bytes(seed_from("round", experiment.seed, name)[:6])
    return Experiment(
        "matchups", experiment.plan, tuple(arms), experiment.arm_names[:1], max(1, games), seed,
        measure=experiment.measure,
    )  # fmt: skip


def with_early_stalls(experiment: Experiment, ordinary: Sequence[Tally]) -> Experiment:
    """Return the experiment with a game counted as stalled far sooner, since wild changes stall many."""
    longest = [each.examples["longest"].decisions for each in ordinary if "longest" in each.examples]
    limit = min(experiment.plan.max_decisions, 100 + _STALLED_AFTER * max(longest, default=10**9))
    return replace(experiment, plan=replace(experiment.plan, max_decisions=limit))
