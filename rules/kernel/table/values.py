"""How a game works out its cards' numbers, beyond adding up what effects do to them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from rules.kernel.table.state import Card


class Bonus(NamedTuple):
    """Why a card's value is not as printed. `source` is a face's key, a key of the words, or ""."""

    key: str
    amount: int
    source: str


@dataclass(frozen=True, kw_only=True)
class Values:
    """A game's rules for numbers. No value falls below `floor`, or its own of `floors`; None is no floor.

    A key of `floors` is a value's name, or else a card type and a name, which goes first.

    For a value to which other cards add, `totals` has a function. It is given the game, the card, the
    value's name and what the card has by itself, and returns the total before any floor. `bonuses` gives
    the shares of those other cards, for a player to read.
    """

    floor: int | None = None
    floors: Mapping[Any, int | None] = field(default_factory=dict)
    totals: Mapping[str, Callable[[Any, Card, str, int], int]] = field(default_factory=dict)
    bonuses: Callable[[Any, Card], list[Bonus]] | None = None

    @cached_property
    def highest_floor(self) -> float:
        """The number from which no value needs flooring."""
        return max([each for each in (self.floor, *self.floors.values()) if each is not None], default=-inf)

    def floored(self, card: Card, key: str, total: int) -> int:
        """Return a total, raised to its value's floor."""
        floor = self.floors.get((card.face.type, key), self.floors.get(key, self.floor))
        return total if floor is None or total > floor else floor
