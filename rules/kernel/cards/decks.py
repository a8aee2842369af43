"""A deck: which cards it has, how many of each, and in which section."""

from msgspec import Struct

from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.words import Wording

MAX_CARDS = 1_000
MAX_CHARACTERS = 50_000
WHOLE_SET = "set"  # the id of the one deck of a game that has no deck lists


class Entry(Struct, frozen=True, array_like=True):
    """The copies of one card in one section of a deck."""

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
                found += [cards.played(entry.key)] * entry.count
        return found

    def printings(self) -> list[str]:
        """Return the key of each copy as the list has it, whichever printing the game plays."""
        return [entry.key for entry in self.entries for _ in range(entry.count)]


def whole_set(cards: CardSet, name: Wording, section_column: str = "") -> Deck:
    """Return a set as a deck: each card as often as its column `count` says, or else once."""
    entries = (
        Entry(key, int(row.get("count") or 1), " ".join(row.get(section_column, "").split()))
        for key, row in zip(cards.faces, cards.rows, strict=True)
        if key in cards.playable
    )
    return Deck(name, tuple(each for each in entries if each.count))
