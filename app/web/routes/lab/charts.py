"""Where the parts of a chart lie, in percent of its box. `templates/lab/charts.html` draws them."""

from collections.abc import Iterable
from itertools import count
from math import ceil, floor
from typing import NamedTuple

from app.lab.reporting.games import Length
from app.lab.reporting.intervals import Interval

_MAX_BARS = 30


class Scale(NamedTuple):
    """An axis of a chart: its ends and its ticks."""

    low: float
    high: float
    ticks: list[float]

    def at(self, value: float) -> float:
        """Return where a value lies on the axis, in percent."""
        return round(100 * (min(max(value, self.low), self.high) - self.low) / (self.high - self.low), 2)


RATES = Scale(0, 1, [0, 0.25, 0.5, 0.75, 1])


def scale_around(middle: float, spans: Iterable[Interval]) -> Scale:
    """Round numbers that hold every interval, and `middle`."""
    ends = [middle, *(end for each in spans for end in (each.low, each.high))]
    low, high = 100 * min(ends), 100 * max(ends)
    steps = (each * 10**power for power in count() for each in (1, 2, 5))
    step = next(each for each in steps if high - low <= 4 * each)
    first = floor(low / step)
    ticks = [each * step / 100 for each in range(first, max(ceil(high / step), first + 1) + 1)]
    return Scale(ticks[0], ticks[-1], ticks)


class Bar(NamedTuple):
    """One bar of a histogram: the games whose length is from `first` to `last`."""

    first: int
    last: int
    games: int


def bars(length: Length) -> list[Bar]:
    """Group the lengths of games into the bars of a histogram."""
    width = (length.longest - length.shortest) // _MAX_BARS + 1
    return [
        Bar(first, first + width - 1, sum(length.counts.get(first + each, 0) for each in range(width)))
        for first in range(length.shortest, length.longest + 1, width)
    ]
