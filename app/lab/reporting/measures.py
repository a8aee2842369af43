"""What a designer can ask about: a deck's wins, the spread between decks, going first, and length."""

from collections.abc import Iterator, Mapping
from itertools import permutations
from typing import Literal, get_args

from msgspec import Struct

from app.lab.plans import Experiment, Measure
from app.lab.reporting import intervals
from app.lab.reporting.intervals import MARGIN, MIN_GAMES, Interval, Rate, Sums, wilson
from app.lab.tally import Pairs, Products, Score, Tally, Totals
from app.words import problem
from rules.kernel.errors import Refusal, nearest
from rules.kernel.words import Wording

Verdict = Literal["higher", "lower", "same", "unsure"]

MEASURES: tuple[Measure, ...] = get_args(Measure)
FAIR = 0.1  # a deck within this of an even share is in balance

_SPREAD_MARGIN = 0.05
_LEAST_TURNS_MARGIN = 0.25
_UNASKED = 5  # what nobody asked about must pass at 99%


class Change(Struct, frozen=True):
    """How one measure differs between two arms: `b` less `a`. `deck` names the deck, if it is a deck's."""

    id: Measure
    a: float
    b: float
    estimate: float
    low: float
    high: float
    verdict: Verdict
    deck: Wording | None = None

    @property
    def moved(self) -> bool:
        """Whether it is clearly not 0."""
        return self.verdict in ("higher", "lower")


def find_measure(name: str) -> Measure:
    """Return the measure with this id. Raises `Refusal`."""
    for measure in MEASURES:
        if measure == name:
            return measure
    hint = nearest(name[:100], MEASURES)
    raise Refusal(problem("lab_unknown_measure", name=name[:100], known=list(MEASURES), hint=hint))


def margin_of(measure: Measure, level: float) -> float:
    """Return the change in a measure that is taken not to matter."""
    if measure == "turns":
        return max(_LEAST_TURNS_MARGIN, MARGIN * level)
    return _SPREAD_MARGIN if measure == "spread" else MARGIN


def verdict_of(gap: Interval, games: int, margin: float = MARGIN) -> Verdict:
    """Judge a difference."""
    if games < MIN_GAMES:
        return "unsure"
    if gap.low > 0 or gap.high < 0:
        return "higher" if gap.low > 0 else "lower"
    return "same" if gap.low >= -margin and gap.high <= margin else "unsure"


def standing(rate: Rate, even: float) -> Verdict:
    """Judge a deck's win rate against an even share.

    `same` is surely near an even share. A rate is `higher` or `lower` if surely off it and not near.
    """
    if rate.games < MIN_GAMES:
        return "unsure"
    if abs(rate.estimate - even) > FAIR and not rate.low <= even <= rate.high:
        return "higher" if rate.estimate > even else "lower"
    return "same" if even - FAIR <= rate.low and rate.high <= even + FAIR else "unsure"


def first_player_even(tally: Tally, sides: int) -> float:
    """Return the first player's win rate if going first did not matter."""
    return tally.first_by_chance / 60 / tally.first.games if tally.first.games else 1 / sides


def deck_even(tally: Tally, sides: int) -> float:
    """Return the win rate that every deck would have if all were equal."""
    return first_player_even(tally, sides) * tally.won / max(1, tally.games)


def _sums(measure: Measure, tally: Tally) -> Sums:
    first = tally.first
    return Sums.of(tally.lengths) if measure == "turns" else Sums(first.games, first.wins, first.wins)


def _spread(rates: list[Rate]) -> Interval:
    if len(rates) < 2:
        return Interval(0.0, 0.0, 1.0)
    estimates, lows, highs = zip(*((each.estimate, each.low, each.high) for each in rates), strict=True)
    return Interval(max(estimates) - min(estimates), max(0.0, max(lows) - min(highs)), max(highs) - min(lows))


def level(measure: Measure, tally: Tally, among: int = 1, anytime: bool = False) -> Interval:
    """Return a measure's value in one arm."""
    if measure == "turns":
        return intervals.mean(_sums(measure, tally), among, anytime)
    if measure == "spread":
        return _spread([wilson(each, among * len(tally.decks), anytime) for each in tally.decks.values()])
    rate = wilson(tally.decks.get(0, Score()) if measure == "deck" else tally.first, among, anytime)
    return Interval(rate.estimate, rate.low, rate.high)


def scores_of(pairs: Pairs) -> tuple[Score, Score]:
    """Return a deck's score in the first arm and in the later one."""
    return Score(pairs.games, pairs.both + pairs.lost), Score(pairs.games, pairs.both + pairs.gained)


def deck_change(pairs: Pairs, name: Wording | None, among: int = 1, anytime: bool = False) -> Change:
    """Return the change in one deck's win rate."""
    a, b = (wilson(each).estimate for each in scores_of(pairs))
    gap = intervals.paired(pairs, among, anytime)
    return Change("deck", a, b, gap.estimate, gap.low, gap.high, verdict_of(gap, pairs.games), name)


def change_of_means(
    measure: Measure, before: Sums, after: Sums, both: Products, among: int = 1, anytime: bool = False
) -> Change:
    """Return the change in the first player's win rate, or in length."""
    gap, games = intervals.paired_means(before, after, both, among, anytime), min(before.games, after.games)
    low, high = (gap.low, gap.high) if measure == "turns" else (max(-1.0, gap.low), min(1.0, gap.high))
    verdict = verdict_of(gap, games, margin_of(measure, before.mean))
    return Change(measure, before.mean, after.mean, gap.estimate, low, high, verdict)


def _spread_change(decks: Mapping[int, Pairs], among: int, anytime: bool) -> Change:
    """Return the change in the gap between the best deck and the worst.

    Any two decks might be those, so the interval's ends are the widest over all pairs.
    A pair's gap can outgrow the other arm's spread by no more than the gap itself has changed, and by no
    more than the rates allow.
    """
    among *= max(1, len(decks))
    scores = [scores_of(each) for each in decks.values()]
    before, after = ([wilson(each[arm], among, anytime) for each in scores] for arm in (0, 1))
    shifts = [intervals.paired(each, among, anytime) for each in decks.values()]
    a, b, pairs = _spread(before), _spread(after), list(permutations(range(len(shifts)), 2))
    rises = (min(shifts[i].high - shifts[j].low, after[i].high - after[j].low - a.low) for i, j in pairs)
    falls = (min(shifts[j].high - shifts[i].low, before[i].high - before[j].low - b.low) for i, j in pairs)
    low, high = round(-max(falls, default=1.0), 6), round(max(rises, default=1.0), 6)
    estimate = b.estimate - a.estimate
    gap = Interval(estimate, max(-1.0, min(low, estimate)), min(1.0, max(high, estimate)))
    games = min((each.games for each in decks.values()), default=0)
    verdict = verdict_of(gap, games, _SPREAD_MARGIN)
    return Change("spread", a.estimate, b.estimate, gap.estimate, gap.low, gap.high, verdict)


def change(experiment: Experiment, totals: Totals, measure: Measure, arm: int, among: int = 1) -> Change:
    """Return how a measure differs between the first arm and another."""
    anytime = experiment.anytime
    if measure == "deck":
        name = experiment.arm_names[0].decks[0] if experiment.arm_names else None
        return deck_change(totals.pairs[arm].get(0, Pairs()), name, among, anytime)
    if measure == "spread":
        return _spread_change(totals.pairs[arm], among, anytime)
    before, after = (_sums(measure, totals.tallies[each]) for each in (0, arm))
    both = totals.products.get(arm, {}).get(measure, Products())
    return change_of_means(measure, before, after, both, among, anytime)


def side_effects(experiment: Experiment, totals: Totals, arm: int, among: int = 1) -> list[Change]:
    """Return what else has clearly moved in an arm, by enough to matter."""
    names, asked, anytime = experiment.arm_names[0], experiment.measure, experiment.anytime
    all_meet = len(names.decks) > 1 and (experiment.plan.seating != "field" or len(names.decks) == 2)
    decks = list(enumerate(names.decks))
    if not all_meet:  # only the first deck meets every other
        decks = decks[:1] if len(decks) > 1 else []
    if asked == "deck":  # a comparison has judged them all already, and of two decks one gives the other
        decks = [] if experiment.kind == "compare" or len(decks) < 3 else decks[1:]
    others = [each for each in MEASURES[1:] if each != asked and (all_meet or each != "spread")]
    if names.shared_cards and asked == "deck":  # there, the measured side is whoever goes first
        others.remove("first_player")
    among *= _UNASKED * max(1, len(decks) + len(others))

    def changes() -> Iterator[Change]:
        for measure in others:
            yield change(experiment, totals, measure, arm, among)
        for at, name in decks:
            yield deck_change(totals.pairs[arm].get(at, Pairs()), name, among, anytime)

    return [each for each in changes() if matters(each)]


def matters(moved: Change) -> bool:
    """Return whether a change is clear, and not so small that it is of no interest."""
    return moved.moved and abs(moved.estimate) >= margin_of(moved.id, moved.a) / 2
