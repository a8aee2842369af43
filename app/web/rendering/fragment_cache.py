"""The HTML that one page was last drawn from. A move changes little, and the rest is used again.

A block is kept with holes for its cards and inner blocks. So a card that lights up is drawn again alone,
and no stretch of HTML is held twice.
"""

import re
from collections.abc import Callable, Container, Hashable
from typing import Protocol

from markupsafe import Markup

from rules.kernel.views.view import CardView

_HOLE = re.compile(r"<\?(\d+)\?>")  # users' text cannot pass for one, since its "<" is escaped
_SPARE = 10  # cards that no longer show, before they are swept out

Pieces = tuple[str, ...]
CardMacro = Callable[..., str]


class Drawer(Protocol):
    """What the cache needs of a board in order to draw its cards."""

    highlights: dict[str, object]
    """What the open question adds to some of the cards."""

    claimed: set[str]
    """The cards drawn so far. Only a card's first drawing has its id and its moves."""

    def draw_uncached(self, card: "CachedCard", first: bool) -> Pieces:
        """Render a card. `first` says that this drawing has the card's id and moves."""


class CachedCard:
    """One card's HTML, with what it was drawn from.

    It is kept both plain and as last marked, since questions go back and forth between the seats.
    """

    __slots__ = (
        "_highlight",
        "_highlighted",
        "_plain",
        "card",
        "claims",
        "counters",
        "extra",
        "macro",
        "place",
    )

    def __init__(
        self, macro: CardMacro, card: CardView, place: object, counters: object, claims: bool, extra: str
    ) -> None:
        self.macro, self.card, self.place, self.counters = macro, card, place, counters
        self.claims, self.extra = claims, extra
        self._plain: Pieces = ()
        self._highlighted: Pieces = ()
        self._highlight: object = None

    def fill(self, drawer: Drawer, out: list[str]) -> None:
        """Append the card's HTML to `out`, rendering it only if the cache lacks it."""
        id = self.card.id
        if not self.claims or id in drawer.claimed:
            out += drawer.draw_uncached(self, False)
            return
        drawer.claimed.add(id)
        highlight = drawer.highlights.get(id)
        if highlight is None:
            self._plain = self._plain or drawer.draw_uncached(self, True)
            out += self._plain
            return
        if highlight != self._highlight:
            self._highlighted, self._highlight = drawer.draw_uncached(self, True), highlight
        out += self._highlighted


class _Block:
    """A cached stretch of HTML, with holes for its cards and inner blocks."""

    __slots__ = ("_holes", "_last", "inputs")

    def __init__(self, inputs: object, html: str, holes: list["_Block | CachedCard"]) -> None:
        pieces = _HOLE.split(html) if holes else [str(html)]
        self.inputs, self._last = inputs, pieces[-1]
        self._holes = [(pieces[at - 1], holes[int(pieces[at])]) for at in range(1, len(pieces), 2)]

    def fill(self, drawer: Drawer, out: list[str]) -> None:
        """Append the block's HTML to `out`, with its holes filled."""
        for before, hole in self._holes:
            out.append(before)
            hole.fill(drawer, out)
        out.append(self._last)


class FragmentCache:
    """Keeps the blocks and cards that a page was last drawn from.

    It belongs to one viewer's page, so nothing drawn for one viewer can reach another.
    """

    def __init__(self) -> None:
        self._blocks: dict[Hashable, _Block] = {}
        self._cards: dict[str, CachedCard] = {}
        self._holes: list[_Block | CachedCard] | None = None  # of the block that is being drawn

    def sweep(self, shown: Container[str], count: int) -> None:
        """Let go of what was drawn of cards other than these, now and then."""
        if len(self._cards) > count + _SPARE:
            self._cards = {id: card for id, card in self._cards.items() if id in shown}
            self._blocks.clear()

    def block(self, drawer: Drawer, name: Hashable, inputs: object, draw: Callable[[], str]) -> Markup:
        """What `draw` gives, which apart from its cards' marks may depend only on `inputs`."""
        block = self._blocks.get(name)
        if block is None or block.inputs != inputs:
            outer, holes = self._holes, list[_Block | CachedCard]()
            self._holes = holes
            try:
                block = self._blocks[name] = _Block(inputs, draw(), holes)
            finally:
                self._holes = outer
        return self._placed(drawer, block)

    def card(self, drawer: Drawer, new: CachedCard) -> Markup:
        """Return a card's HTML, using the cached card unless `new` differs from it."""
        if not new.claims:
            return self._placed(drawer, new)
        old = self._cards.get(new.card.id)
        if (
            old is None
            or old.card != new.card
            or (old.place, old.counters, old.extra) != (new.place, new.counters, new.extra)
        ):
            old = self._cards[new.card.id] = new
        return self._placed(drawer, old)

    def _placed(self, drawer: Drawer, part: _Block | CachedCard) -> Markup:
        if self._holes is not None:
            self._holes.append(part)
            return Markup(f"<?{len(self._holes) - 1}?>")
        out: list[str] = []
        part.fill(drawer, out)
        return Markup("".join(out))
