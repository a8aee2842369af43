"""How a deck's win rate differs between two arms, and what a card is worth to it."""

from collections.abc import Sequence

from msgspec import Struct

from app.lab.plans import Experiment
from app.lab.reporting import intervals
from app.lab.reporting.intervals import ALPHA, Interval, Rate, wilson
from app.lab.reporting.measures import Verdict, scores_of, verdict_of
from app.lab.tally import Pairs, Score, Totals
from rules.kernel.words import Wording


class Shift(Struct, frozen=True):
    """How a deck's win rate differs between two arms: `after` less `before`.

    `unpaired` is the interval that separate deals would have given. `gained` and `lost` are the deals
    that ended differently. `more_games` is how many more deals would probably settle an unsure one.
    """

    name: Wording
    before: Rate
    after: Rate
    difference: Interval
    unpaired: Interval
    verdict: Verdict
    gained: int | None = None
    lost: int | None = None
    more_games: int = 0


class Blank(Struct, frozen=True):
    """What blanking one card did to its deck.

    `cost` is the win rate that the deck loses without the card. Both it and `p` allow for the others.
    """

    name: Wording
    arm: int
    copies: int
    cost: Interval
    p: float
    clear: bool
    rate: Rate
    more_games: int
    stalled: int
    errors: int


def shift(name: Wording, pairs: Pairs, among: int, anytime: bool, alike: bool = False) -> Shift:
    """Compare a deck's win rates on the same deals."""
    before, after = scores_of(pairs)
    # Arms that are alike play the very same games, so here alone nothing is left to chance.
    gap = Interval(0.0, 0.0, 0.0) if alike else intervals.paired(pairs, among, anytime)
    verdict = "same" if alike else verdict_of(gap, pairs.games)
    a, b = wilson(before, anytime=anytime), wilson(after, anytime=anytime)
    more = intervals.more_games(pairs, among, anytime) if verdict == "unsure" else 0
    return Shift(name, a, b, gap, intervals.difference(a, b), verdict, pairs.gained, pairs.lost, more)


def unpaired_shift(name: Wording, before: Score, after: Score) -> Shift:
    """Compare two win rates that come from separate games."""
    gap = intervals.unpaired(before, after)
    verdict = verdict_of(gap, min(before.games, after.games))
    return Shift(name, wilson(before), wilson(after), gap, gap, verdict)


def blanks(experiment: Experiment, totals: Totals, arms: Sequence[int], others: int = 0) -> list[Blank]:
    """Report on the arms that blank or forbid one card, the costliest first.

    The figures allow for each other, and for so many `others` of the same report.
    """
    every, anytime = [totals.pairs[at].get(0, Pairs()) for at in arms], experiment.anytime
    chance, among, found = intervals.anytime_chance if anytime else intervals.mcnemar, len(arms) + others, []
    chances = intervals.holm([*map(chance, every), *[1.0] * others])
    for at, pairs, p in zip(arms, every, chances, strict=False):
        arm, tally = experiment.arms[at], totals.tallies[at]
        moved = shift(arm.label, pairs, among, anytime)
        gap, key = moved.difference, arm.blank or arm.forbid
        copies = sum(each.count for each in experiment.plan.decks[0].entries if each.key == key)
        cost = Interval(0 - gap.estimate, 0 - gap.high, 0 - gap.low)  # a minus sign alone would make -0.0
        more = 0 if p < ALPHA or moved.verdict == "same" else intervals.more_games(pairs, among, anytime)
        found.append(
            Blank(arm.label, at, copies, cost, p, p < ALPHA, moved.after, more, tally.stalled, tally.errors)
        )
    return sorted(found, key=lambda blank: -blank.cost.estimate)
