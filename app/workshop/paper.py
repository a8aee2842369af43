"""Where cards lie on a sheet of paper, front and back. Lengths are in millimetres."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.words import problem
from rules.kernel.errors import Refusal


class Size(NamedTuple):
    """A width and a height."""

    width: float
    height: float

    def turned(self) -> "Size":
        """Return the size on its side."""
        return Size(self.height, self.width)


Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, Size] = {"a4": Size(210, 297), "letter": Size(215.9, 279.4)}
CARD_SIZES = {"poker": Size(63, 88), "bridge": Size(57, 89), "mini": Size(44, 63), "tarot": Size(70, 120)}
MIN_SIDE, MAX_SIDE = 30, 280
BLEED = 3

_UNPRINTABLE = 5  # the edge of the paper that a home printer does not reach
_MARGIN = _UNPRINTABLE + 2.5  # leaves room for a cut mark
_MARK = 5


class Slot(NamedTuple):
    """The centre of a card on the sheet, and the degrees by which it is turned clockwise."""

    x: float
    y: float
    turn: int


@dataclass(frozen=True)
class Sheet:
    """A grid of cards, centred on upright paper. They lie on their sides if more fit that way."""

    paper: Size
    card: Size
    bleed: float
    turned: bool

    @property
    def _cut(self) -> Size:
        return self.card.turned() if self.turned else self.card

    def _centres(self, axis: int) -> list[float]:
        length, step = self.paper[axis], self._cut[axis] + 2 * self.bleed
        count = int((length - 2 * _MARGIN) / step + 1e-9)
        return [round(length / 2 + step * (at - (count - 1) / 2), 3) for at in range(count)]

    def fronts(self) -> list[Slot]:
        """Return the slots in reading order."""
        across, down = self._centres(0), self._centres(1)
        if self.turned:
            return [Slot(x, y, 90) for x in reversed(across) for y in down]
        return [Slot(x, y, 0) for y in down for x in across]

    def backs(self) -> list[Slot]:
        """Return the slot behind each front, once the paper is flipped on its long edge."""
        return [Slot(round(self.paper.width - x, 3), y, -turn) for x, y, turn in self.fronts()]

    def _cuts(self, axis: int) -> list[float]:
        half = self._cut[axis] / 2
        return sorted({round(centre + side, 3) for centre in self._centres(axis) for side in (-half, half)})

    def _margin_marks(self, axis: int) -> list[tuple[float, float]]:
        inner, length = self._cuts(axis)[0] - self.bleed, self.paper[axis]
        outer = max(_UNPRINTABLE, inner - _MARK)
        return [(outer, inner), (length - inner, length - outer)]

    def cut_marks(self) -> str:
        """Return an SVG path with both ends of every cut, in the margin that a printer can reach."""
        down = (f"M{x:g} {a:g}V{b:g}" for x in self._cuts(0) for a, b in self._margin_marks(1))
        across = (f"M{a:g} {y:g}H{b:g}" for y in self._cuts(1) for a, b in self._margin_marks(0))
        return "".join([*down, *across])

    def corner_marks(self) -> str:
        """Return an SVG path with a cross at each card's corners, for when the margins are cut off."""
        return "".join(f"M{x - 1:g} {y:g}h2m-1 -1v2" for x in self._cuts(0) for y in self._cuts(1))


def lay_out(paper: Size, card: Size, bleed: float) -> Sheet:
    """Return the sheet that holds the most cards. Raises `Refusal` if it holds none."""
    sheet = max(
        (Sheet(paper, card, bleed, turned) for turned in (False, True)), key=lambda s: len(s.fronts())
    )
    if not sheet.fronts():
        width, height = (int(side - 2 * (_MARGIN + bleed)) for side in paper)
        raise Refusal(problem("card_too_large", width=width, height=height))
    return sheet
