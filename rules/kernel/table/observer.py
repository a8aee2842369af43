"""The hooks by which a table tells the index of abilities about its changes."""

from collections.abc import Iterable, Sequence

from rules.kernel.table.state import Card, Modifier
from rules.kernel.words import Text


class Observer:
    """Is told of each change to a table that could outdate what it has worked out."""

    tracks = False  # whether it wants `card_turned`

    def card_moved(self, card: Card, left: str) -> None:
        """A card has come from the zone `left`, or has been turned over in it."""

    def card_leaving(self, card: Card, rule: str | None) -> None:
        """A card is about to leave play."""

    def cards_drawn(self, seat: int, cards: Sequence[Card], rule: str | None) -> None:
        """A seat has drawn these cards."""

    def card_turned(self, card: Card, rule: str | None) -> None:
        """A card has become rested, or ready."""

    def counted(self, holder: Card | int, name: str, change: int, rule: str | None) -> None:
        """A card or a seat has gained or lost counters."""

    def badges(self, card: Card) -> list[Text]:
        """Return the labels that effects put on a card in play, such as its keywords."""
        return []

    def values_in_hand(self, card: Card) -> dict[str, int]:
        """Return the numbers of a card in a hand that effects have changed."""
        return {}

    def counter_changed(self, name: str) -> None:
        """A seat's or a card's counter has changed."""

    def faces_changed(self, cards: Iterable[Card]) -> None:
        """These cards have been dealt, or a sample has swapped their faces."""

    def modifiers_changed(self, added: Modifier | None = None) -> None:
        """One modifier has been `added`, or they have changed in some other way."""

    def effects_at_fault(self, error: Exception) -> list[tuple[int, int]]:
        """Return the card and line of each copy of the effect to blame, when none was being resolved."""
        return []

    def effect_skipped(self, card: Card, line: int, until: int) -> None:
        """The players have set this effect aside, up to and including the turn `until`."""

    def skips_may_end(self) -> None:
        """A turn has begun, in a match in which an effect has been skipped."""
