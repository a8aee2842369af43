"""How sure a figure is. Intervals are 95% ones, rounded so that every machine gives the same digits.

The intervals of `among` figures are widened so that all hold together (Bonferroni). An `anytime` interval
holds at every number of games at once, so one may look as often as one likes and stop when it suits.
"""

from collections.abc import Mapping, Sequence
from math import ceil, comb, erfc, exp, log, sqrt
from statistics import NormalDist
from typing import NamedTuple

from msgspec import Struct

from app.lab.tally import Pairs, Products, Score

ALPHA = 0.05
MARGIN = 0.03  # a change in a win rate that is smaller than this is taken not to matter

MIN_GAMES = 20  # fewer give no verdict, whatever their interval

_MIXTURE_GAMES = 75  # an anytime interval is at its tightest at about eight times as many games
_Z_POWER = 0.841621  # four chances in five
_EXACT_UP_TO = 2_000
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


class Sums(NamedTuple):
    """How many games gave a number, its total, and the total of its squares."""

    games: int
    total: int
    squares: int

    @classmethod
    def of(cls, counts: Mapping[int, int]) -> "Sums":
        """Sum up a histogram."""
        return cls(*(sum(count * value**power for value, count in counts.items()) for power in range(3)))

    @property
    def mean(self) -> float:
        """The mean, or 0 of no games."""
        return self.total / max(1, self.games)

    @property
    def variance_of_mean(self) -> float:
        """The square of the mean's standard error."""
        n = self.games
        return (n * self.squares - self.total * self.total) / (n * n * (n - 1)) if n > 1 else 0.0


def _rounded(estimate: float, low: float, high: float) -> tuple[float, float, float]:
    return estimate, min(estimate, round(low, _DIGITS) + 0.0), max(estimate, round(high, _DIGITS) + 0.0)


def _z(among: int, games: int = 0, anytime: bool = False) -> float:
    """Return an interval's half-width in standard errors. An anytime one is Robbins's normal mixture."""
    if not anytime:
        return round(NormalDist().inv_cdf(1 - ALPHA / 2 / among), _DIGITS)
    time = max(1, games) / _MIXTURE_GAMES
    return round(sqrt((1 + 1 / time) * (log(1 + time) + 2 * log(among / ALPHA))), _DIGITS)


def wilson(score: Score, among: int = 1, anytime: bool = False) -> Rate:
    """Return a win rate with Wilson's score interval."""
    n, wins = score.games, score.wins
    if not n:
        return Rate(0.0, 0.0, 1.0, 0, 0)
    z = _z(among, n, anytime)
    middle = (wins + z * z / 2) / (n + z * z)
    half = z * sqrt(wins * (n - wins) / n + z * z / 4) / (n + z * z)
    return Rate(*_rounded(wins / n, middle - half, middle + half), n, wins)


def unpaired(before: Score, after: Score) -> Interval:
    """Newcombe's interval for the difference between two rates that come from separate games."""
    return difference(wilson(before), wilson(after))


def difference(a: Interval, b: Interval) -> Interval:
    """Return the interval of `b` less `a`, for two figures that come from separate games."""

    def spread(one: float, other: float) -> float:
        return sqrt(one * one + other * other)

    gap = b.estimate - a.estimate
    low = gap - spread(b.estimate - b.low, a.high - a.estimate)
    return Interval(*_rounded(gap, low, gap + spread(b.high - b.estimate, a.estimate - a.low)))


def paired(pairs: Pairs, among: int = 1, anytime: bool = False) -> Interval:
    """Tango's score interval, which keeps its width when few deals, or none, end differently."""
    n, gained, lost = pairs.games, pairs.gained, pairs.lost
    if not n:
        return Interval(0.0, -1.0, 1.0)
    z = _z(among, n, anytime)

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


def _around(estimate: float, variance: float, games: int, among: int, anytime: bool) -> Interval:
    """The added term keeps some width when every game gave the same, as a score interval does."""
    z, n = _z(among, games, anytime), max(1, games)
    half = z * sqrt(max(0.0, variance) + z * z / (2 * n * n))
    return Interval(*_rounded(estimate, estimate - half, estimate + half))


def mean(sums: Sums, among: int = 1, anytime: bool = False) -> Interval:
    """Return a mean with its interval."""
    return _around(sums.mean, sums.variance_of_mean, sums.games, among, anytime)


def paired_means(
    before: Sums, after: Sums, both: Products, among: int = 1, anytime: bool = False
) -> Interval:
    """Return the difference between two arms' means. `both` are the deals that count in each."""
    a, b, games = before.mean, after.mean, min(before.games, after.games)
    together = both.product - b * both.before - a * both.after + both.games * a * b
    variance = before.variance_of_mean + after.variance_of_mean
    variance -= 2 * together / max(1, before.games * after.games)
    return _around(b - a, variance, games, among, anytime)


def mcnemar(pairs: Pairs) -> float:
    """The chance of so lopsided a split of the deals that ended differently, had the change no effect."""
    n, fewer = pairs.gained + pairs.lost, min(pairs.gained, pairs.lost)
    if n > _EXACT_UP_TO:
        return min(1.0, erfc((n - 2 * fewer - 1) / sqrt(2 * n)))
    return min(1.0, 2 * sum(comb(n, each) for each in range(fewer + 1)) / (1 << n))


def anytime_chance(pairs: Pairs) -> float:
    """The counterpart of `mcnemar` that may be looked at after every game."""
    time, squared = pairs.games / _MIXTURE_GAMES, (pairs.gained - pairs.lost) ** 2
    return min(
        1.0, sqrt(1 + time) * exp(-squared / max(1, pairs.gained + pairs.lost) * time / (2 + 2 * time))
    )


def holm(chances: Sequence[float]) -> list[float]:
    """Apply Holm's correction: raise each p-value to allow for all of them having been looked at."""
    adjusted, highest = [0.0] * len(chances), 0.0
    for rank, at in enumerate(sorted(range(len(chances)), key=chances.__getitem__)):
        highest = max(highest, min(1.0, (len(chances) - rank) * chances[at]))
        adjusted[at] = round(highest, _DIGITS)
    return adjusted


def more_games(pairs: Pairs, among: int = 1, anytime: bool = False) -> int:
    """How many more deals would probably confirm the difference seen, or else one of `MARGIN`."""
    n = max(1, pairs.games)
    gap = max(MARGIN, abs(pairs.gained - pairs.lost) / n)
    z = _z(among, max(n, 8 * _MIXTURE_GAMES), anytime) + _Z_POWER
    wanted = z * z * (pairs.gained + pairs.lost + 1) / n / (gap * gap)
    return round_up(max(ceil(wanted) - n, n // 2, 1))


def round_up(games: int) -> int:
    """Round a number of games up to two figures, since it is only a guess."""
    step: int = 10 ** max(1, len(str(games)) - 2)
    return ceil(games / step) * step
