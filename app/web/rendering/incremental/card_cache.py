"""The HTML of the cards that one page shows. A move changes few of them, and the rest are used again."""

from collections.abc import Callable, Container

from markupsafe import Markup

_DRAWINGS_KEPT = 2  # of each card, since it lights up and goes dark as questions pass between the seats
_SPARE = 10  # cards that no longer show, before they are swept out


class CardCache:
    """Keeps the last drawings of each card. It belongs to one viewer, so none can reach another."""

    def __init__(self) -> None:
        self._drawings: dict[str, list[tuple[object, Markup]]] = {}

    def sweep(self, shown: Container[str], count: int) -> None:
        """Let go of the drawings of cards other than these, now and then."""
        if len(self._drawings) > count + _SPARE:
            self._drawings = {id: drawings for id, drawings in self._drawings.items() if id in shown}

    def html(self, id: str, inputs: object, draw: Callable[[], Markup]) -> Markup:
        """Return what `draw` gives for a card, or what it gave for equal `inputs`."""
        drawings = self._drawings.setdefault(id, [])
        for known, html in drawings:
            if known == inputs:
                return html
        drawings[:] = [(inputs, draw()), *drawings[: _DRAWINGS_KEPT - 1]]
        return drawings[0][1]
