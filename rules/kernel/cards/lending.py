"""How a game lets players choose a deck from a larger list, and lend cards to each other, before a match."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.kernel.cards.decks import Deck, Entry


@dataclass(frozen=True, kw_only=True)
class Lending:
    """Says what each section of a deck list is for. A game with other needs overrides a method.

    A player owns the cards of `usual`, which are played unless `chosen` names others, and those of `spare`,
    which can be swapped in or lent. `lent` and `borrowed` hold the loans of one match. Whether the outcome
    is legal is for the ruleset's `check_deck` and `check_table` to say. Cards are given by their keys.
    """

    usual: str
    spare: str
    chosen: str
    lent: str
    borrowed: str

    def played(self, deck: Deck) -> list[str]:
        """Return the cards that come to the table, in order."""
        return _keys(deck, self.chosen) or _keys(deck, self.usual)

    def lendable(self, deck: Deck) -> list[str]:
        """Return the cards that a player is offered to lend."""
        return self.choices(deck).get(self.spare, [])

    def choices(self, deck: Deck) -> dict[str, list[str]]:
        """Return the cards that can be swapped in, by section. Each is listed once."""
        sections: dict[str, str] = {}
        for section in (self.usual, self.spare, self.borrowed, self.chosen):
            for key in _keys(deck, section):
                sections.setdefault(key, section)
        found: dict[str, list[str]] = {}
        for key, section in sections.items():
            found.setdefault(section, []).append(key)
        return found

    def arranged(
        self, deck: Deck, chosen: Sequence[str], lent: Iterable[str], borrowed: Iterable[str]
    ) -> Deck:
        """Return a list with a match's loans, and with the cards `chosen` for it, if any were."""
        entries = [entry for entry in deck.entries if not (chosen and entry.section == self.chosen)]
        for section, keys in ((self.chosen, chosen), (self.lent, lent), (self.borrowed, borrowed)):
            entries += [Entry(key, count, section) for key, count in Counter(keys).items()]
        return replace(deck, entries=tuple(entries))

    def replacement(self, deck: Deck, key: str) -> str:
        """Return the card to play in place of one whose loan has ended: itself, if there is another copy."""
        if key in _keys(deck, self.usual, self.spare, self.borrowed):
            return key
        played = self.played(deck)
        return next((each for each in _keys(deck, self.usual) if each not in played), key)


def _keys(deck: Deck, *sections: str) -> list[str]:
    return [entry.key for entry in deck.entries if entry.section in sections for _ in range(entry.count)]
