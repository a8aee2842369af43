"""Where the parts of a replay's chart lie. `templates/replays/chart.html` draws them."""

from functools import lru_cache
from typing import NamedTuple

from app.replays.race import Race
from app.replays.replay import Replay

WIDTH, HEIGHT = 1000, 100
_MAX_TURN_LABELS = 8
_MAX_TURN_LINES = 100


class Turn(NamedTuple):
    """A line on the chart at the step where a turn starts."""

    step: int
    number: int
    labelled: bool


class Chart:
    """The geometry of a replay's chart.

    Each race has a box of `WIDTH` by `HEIGHT`, with a stepped path for each seat.
    """

    def __init__(self, replay: Replay) -> None:
        self._last = max(1, replay.last)
        self.paths = [[self._path(race, seat) for seat in range(len(race.lines))] for race in replay.races]
        self.turns: list[Turn] = []
        starts, labelled = replay.turns[1:], -self._last
        for step in starts[:: len(starts) // _MAX_TURN_LINES + 1]:
            has_room = (step - labelled) * _MAX_TURN_LABELS >= self._last and step <= 0.95 * self._last
            labelled = step if has_room else labelled
            self.turns.append(Turn(step, replay.record.steps[step].changes.moment.turn, has_room))

    def percent(self, step: int) -> str:
        """Return how far across the chart a step lies, as a CSS percentage."""
        return f"{100 * step / self._last:.2f}%"

    def _path(self, race: Race, seat: int) -> str:
        def y(value: int) -> str:
            apart = 3 * seat  # so that level seats do not hide each other
            return f"{HEIGHT - 4 - apart - (HEIGHT - 22) * (value - race.low) / (race.high - race.low):.1f}"

        (_, first), *changes = race.lines[seat]
        moves = "".join(f"H{WIDTH * step / self._last:.1f}V{y(value)}" for step, value in changes)
        return f"M0 {y(first)}{moves}H{WIDTH}"


chart_of = lru_cache(maxsize=8)(Chart)
