"""Decks."""

from msgspec import Struct

from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.words import Wording

MAX_CARDS = 1_000
MAX_CHARACTERS = 50_000


class Entry(Struct, frozen=True, array_like=True):
    key: str
    count: int
    section: str = ""


class Deck(Struct, frozen=True):
    """Cards in the order of their list. `numbers` holds what else a list states, such as a technique."""

    name: Wording
    entries: tuple[Entry, ...]
    numbers: dict[str, int] = {}

    def faces(self, cards: CardSet, section: str | None = None) -> list[Face]:
        """One face for each copy, in one section or in all."""
        found = []
        for entry in self.entries:
            if section is None or section == entry.section:
                found += [cards[entry.key]] * entry.count
        return found
