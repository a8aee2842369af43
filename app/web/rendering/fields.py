"""Lays cards out in a field: a box on the board in which they are as large as there is room for.

Only the browser knows the box's size. So it is told how many columns the cards need in one row, in two and
so on, and `static/board.css` takes whichever leaves them largest.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel.views.view import CardView

MOST_ROWS = 6  # as many as `static/board.css` tries
_ROOMY = 12  # cells, up to which even a phone has room for attached cards
_PHONE_COLUMNS, _DESKTOP_COLUMNS = 6, 9  # at which cards have a comfortable size

Highlight = Callable[[CardView], tuple[object, ...]]
"""What the open question adds to a card, or () if nothing."""


class Group(Struct, frozen=True):
    """Cards that lie together, such as one zone's.

    `lead` is the HTML of a cell that comes before them, and `unseen` counts backs that come after.
    """

    id: str
    label: str
    cards: Sequence[CardView]
    lead: str = ""
    unseen: int = 0


class Cell(Struct, frozen=True):
    """A card, and the copies stacked under it. In a small field, one that `folds` hides what is attached."""

    card: CardView
    copies: list[CardView]
    folds: bool = False


class Field(Struct, frozen=True):
    """Groups with their cells, the `style` that sizes them, and the rows that a phone and a desktop need."""

    groups: list[tuple[Group, list[Cell]]]
    count: int
    highlighted: bool
    style: str
    rows: int
    wide_rows: int

    @property
    def share(self) -> str:
        """The CSS variables by which fields divide the board's height."""
        return f"--rows:{self.rows};--wide-rows:{self.wide_rows}"


def lay_out(groups: Sequence[Group], highlight: Highlight, stacks: bool, folds: bool, least: int) -> Field:
    """Return the field for some groups, with cards no larger than if there were `least` of them."""
    laid = [(group, _cells(group.cards, highlight, stacks)) for group in groups]
    spread = _counts(laid)
    if folds and sum(spread) > _ROOMY:
        laid = [(group, [_folded(cell, highlight) for cell in cells]) for group, cells in laid]
    folded = _counts(laid)
    style = f"--groups:{len(spread) or 1}" + _columns("c", spread, least)
    if folded != spread:
        style += _columns("f", folded, least)
    rows = _rows(folded, _PHONE_COLUMNS), _rows(spread, _DESKTOP_COLUMNS)
    cards = (each for group in groups for each in with_attached(group.cards))
    highlighted = any(map(highlight, cards))
    return Field(laid, sum(folded), highlighted, style, *rows)


def with_attached(cards: Iterable[CardView]) -> list[CardView]:
    """Return the cards, each followed by all that is attached to it."""
    return [each for card in cards for each in (card, *with_attached(card.attached))]


def _cells(cards: Sequence[CardView], highlight: Highlight, stacks: bool) -> list[Cell]:
    cells: list[Cell] = []
    for card in cards:
        alike = (cell for cell in cells if _are_copies(cell.card, card, highlight))
        if stacks and (top := next(alike, None)):
            top.copies.append(card)
        else:
            cells.append(Cell(card, []))
    return cells


def _are_copies(one: CardView, other: CardView, highlight: Highlight) -> bool:
    """Whether nothing tells two cards apart. Unseen ones may differ, so each can be chosen by itself."""
    if one.name != other.name or one.attached or replace(one, id=other.id) != other:
        return False
    return highlight(one) == highlight(other) and (one.face is not None or not highlight(one))


def _folded(cell: Cell, highlight: Highlight) -> Cell:
    attached = with_attached(cell.card.attached)
    return replace(cell, folds=bool(attached) and not any(map(highlight, attached)))


def _counts(laid: list[tuple[Group, list[Cell]]]) -> list[int]:
    """Return how many cells each group takes, leaving out those that take none."""
    counts = (
        bool(group.lead)
        + bool(group.unseen)
        + sum(1 if cell.folds else len(with_attached([cell.card])) for cell in cells)
        for group, cells in laid
    )
    return [count for count in counts if count]


def _rows(counts: list[int], columns: int) -> int:
    """Return the rows that groups fill. They share a row if they fit, and a longer one has its own rows."""
    rows = free = 0
    for count in counts:
        if count > free:
            rows += -(-count // columns)
            free = columns
        free -= count
    return rows


def _columns(prefix: str, counts: list[int], least: int) -> str:
    """Return CSS variables with the fewest columns for each number of rows."""
    counts = counts if sum(counts) >= least else [least]
    style, columns = "", sum(counts)
    for rows in range(1, MOST_ROWS + 1):
        while columns > 1 and _rows(counts, columns - 1) <= rows:
            columns -= 1
        style += f";--{prefix}{rows}:{columns}"
    return style
