"""How sure a figure is. Intervals are 95% ones, rounded so that every machine gives the same digits."""

from collections.abc import Mapping, Sequence
from math import ceil, comb, erfc, sqrt
from statistics import NormalDist

from msgspec import Struct

from app.lab.tally import Pairs, Score

ALPHA = 0.05
MARGIN = 0.03  # a change in a win rate that is smaller than this is taken not to matter

_Z = 1.959964
_Z_POWER = 0.841621  # four chances in five
_EXACT_UP_TO = 2_000
_ENOUGH_FOR_A_MEAN = 20
_DIGITS = 6


class Interval(Struct, frozen=True):
    """An estimate, with the ends of its interval."""

    estimate: float
    low: float
    high: float


class Rate(Interval, frozen=True):
    """A win rate, with the games that it comes from."""

    games: int
    wins: int


def _rounded(estimate: float, low: float, high: float) -> tuple[float, float, float]:
    return estimate, min(estimate, round(low, _DIGITS) + 0.0), max(estimate, round(high, _DIGITS) + 0.0)


def _z(among: int) -> float:
    return round(NormalDist().inv_cdf(1 - ALPHA / 2 / among), _DIGITS)


def wilson(score: Score) -> Rate:
    """Return a win rate with Wilson's score interval."""
    n, wins = score.games, score.wins
    if not n:
        return Rate(0.0, 0.0, 1.0, 0, 0)
    middle = (wins + _Z * _Z / 2) / (n + _Z * _Z)
    half = _Z * sqrt(wins * (n - wins) / n + _Z * _Z / 4) / (n + _Z * _Z)
    return Rate(*_rounded(wins / n, middle - half, middle + half), n, wins)


def unpaired(before: Score, after: Score) -> Interval:
    """Newcombe's interval for the difference between two rates that come from separate games."""
    a, b = wilson(before), wilson(after)

    def spread(one: float, other: float) -> float:
        return sqrt(one * one + other * other)

    gap = b.estimate - a.estimate
    low = gap - spread(b.estimate - b.low, a.high - a.estimate)
    return Interval(*_rounded(gap, low, gap + spread(b.high - b.estimate, a.estimate - a.low)))


def paired(pairs: Pairs, among: int = 1) -> Interval:
    """Tango's score interval, which keeps its width when few deals, or none, end differently.

    The intervals of `among` comparisons are widened so that all hold together (Bonferroni).
    """
    n, gained, lost = pairs.games, pairs.gained, pairs.lost
    if not n:
        return Interval(0.0, -1.0, 1.0)
    z = _z(among)

    def fits(gap: float) -> bool:
        b = (2 * n - gained + lost) * gap - gained - lost
        losing = (sqrt(max(0.0, b * b + 8 * n * lost * gap * (1 - gap))) - b) / (4 * n)
        return abs(gained - lost - n * gap) <= z * sqrt(max(0.0, n * (2 * losing + gap * (1 - gap))))

    def edge(inside: float, outside: float) -> float:
        for _ in range(40):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if fits(middle) else (inside, middle)
        return inside

    estimate = (gained - lost) / n
    return Interval(*_rounded(estimate, edge(estimate, -1), edge(estimate, 1)))


def lengths_differ(one: Mapping[int, int], other: Mapping[int, int]) -> bool:
    """Whether the means of two histograms lie three standard errors apart, with enough games to say."""
    means, variance = [], 0.0
    for counts in (one, other):
        n, total, squares = (
            sum(count * turns**power for turns, count in counts.items()) for power in range(3)
        )
        if n < _ENOUGH_FOR_A_MEAN:
            return False
        means.append(total / n)
        variance += (n * squares - total * total) / (n * n * (n - 1))
    return abs(means[0] - means[1]) > max(3 * sqrt(variance), 0.1)


def mcnemar(pairs: Pairs) -> float:
    """The chance of so lopsided a split of the deals that ended differently, had the change no effect."""
    n, fewer = pairs.gained + pairs.lost, min(pairs.gained, pairs.lost)
    if n > _EXACT_UP_TO:
        return min(1.0, erfc((n - 2 * fewer - 1) / sqrt(2 * n)))
    return min(1.0, 2 * sum(comb(n, each) for each in range(fewer + 1)) / (1 << n))


def holm(chances: Sequence[float]) -> list[float]:
    """Apply Holm's correction: raise each p-value to allow for all of them having been looked at."""
    adjusted, highest = [0.0] * len(chances), 0.0
    for rank, at in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        highest = max(highest, min(1.0, (len(chances) - rank) * chances[at]))
        adjusted[at] = round(highest, _DIGITS)
    return adjusted


def more_games(pairs: Pairs, among: int = 1) -> int:
    """How many more deals would probably confirm the difference seen, or else one of `MARGIN`."""
    n = max(1, pairs.games)
    gap = max(MARGIN, abs(pairs.gained - pairs.lost) / n)
    z = _z(among) + _Z_POWER
    wanted = z * z * (pairs.gained + pairs.lost + 1) / n / (gap * gap)
    return round_up(max(ceil(wanted) - n, n // 2, 1))


def round_up(games: int) -> int:
    """Round a number of games up to two figures, since it is only a guess."""
    step: int = 10 ** max(1, len(str(games)) - 2)
    return ceil(games / step) * step
