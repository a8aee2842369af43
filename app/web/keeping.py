"""The HTML that one page was last drawn from. A move changes little, and the rest is used again."""

from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple

_SPARE = 40  # parts that no longer show, before they are swept out


class _Part(NamedTuple):
    inputs: object
    cards: list[str]
    marks: list[object]
    html: str


class Kept:
    """It belongs to one viewer's page, so nothing drawn for one viewer can reach another."""

    def __init__(self) -> None:
        self._parts: dict[Hashable, _Part] = {}
        self._marks: Mapping[str, object] = {}
        self._met: list[str] = []
        self._repeats = 0
        self.claimed: set[str] = set()

    def begin(self, marks: Mapping[str, object], cards: Mapping[str, object]) -> None:
        """Start a drawing of these `cards`. `marks` is what the open question adds to some of them."""
        self._marks, self._met, self.claimed = marks, [], set()
        if len(self._parts) > len(cards) + _SPARE:
            self._parts = {
                name: part for name, part in self._parts.items() if all(id in cards for id in part.cards)
            }

    def claim(self, card: str, wanted: bool) -> bool:
        """True the first time that a card is `wanted`. Only that drawing has its id and its moves."""
        first = wanted and card not in self.claimed
        if first:
            self.claimed.add(card)
            self._met.append(card)
        else:
            self._repeats += 1
        return first

    def part(self, name: Hashable, inputs: object, draw: Callable[[], str]) -> str:
        """What `draw` gives, which may depend only on `inputs` and the marks of the cards that it draws."""
        part, marks = self._parts.get(name), self._marks
        if (
            part is not None
            and part.inputs == inputs
            and part.marks == [marks.get(id) for id in part.cards]
            and self.claimed.isdisjoint(part.cards)
        ):
            self.claimed.update(part.cards)
            self._met += part.cards
            return part.html
        start, repeats = len(self._met), self._repeats
        html = draw()
        if self._repeats == repeats:
            cards = self._met[start:]
            self._parts[name] = _Part(inputs, cards, [marks.get(id) for id in cards], html)
        return html
