"""Changes to a deck that keep it legal. Only the ruleset knows its rules, so each change is put to it."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from app.lab.arms import ArmSetup
from rules.kernel.cards.decks import Deck, Entry

_REFUSALS_IN_A_ROW = 4

Copy = tuple[str, str]
"""One card of a list: its key and its section."""


class LegalDecks:
    """The decks that could take the first deck's place in a plan."""

    def __init__(self, base: ArmSetup) -> None:
        self._base, cards = base, base.cards
        self._lineups = base.lineups()
        self._order = {key: at for at, key in enumerate(cards.faces)}
        self.keys = [key for key in cards.playable if key not in cards.spellings]
        self.types = {key: face.type for key, face in cards.faces.items()}

    def played(self, deck: Deck) -> list[Copy]:
        """Return the cards of a list that come to the table."""
        copies = [(each.key, each.section) for each in deck.entries for _ in range(each.count)]
        if (lending := self._base.ruleset.lending_rules) is None:
            return copies
        chosen = [each for each in copies if each[1] == lending.chosen]
        return chosen or [each for each in copies if each[1] == lending.usual]

    def _is_legal(self, deck: Deck) -> bool:
        base = self._base
        tables = ([base.decks[at] if at else deck for at in lineup] for lineup in self._lineups)
        return not any(base.ruleset.check_deck(deck, base.cards, base.options)) and not any(
            any(base.ruleset.check_table(decks, base.cards, base.options)) for decks in tables
        )

    def swapped(self, deck: Deck, outs: Sequence[Copy], key: str | None) -> Deck | None:
        """Return the deck with a card in place of these, or with None without them, if that is legal."""
        counts = Counter[Copy]()
        for entry in deck.entries:
            counts[entry.key, entry.section] += entry.count
        sections = list(dict.fromkeys(section for _, section in counts))
        counts.subtract(outs)
        counts.update((key, section) for _, section in outs if key is not None)
        copies = sorted(+counts, key=lambda each: (sections.index(each[1]), self._order[each[0]]))
        changed = replace(deck, entries=tuple(Entry(each[0], counts[each], each[1]) for each in copies))
        return changed if changed.entries and self._is_legal(changed) else None

    def with_more(self, deck: Deck, key: str, count: int, outs: Sequence[Copy]) -> Deck:
        """Return the deck with up to `count` more of a card, in place of the first `outs` that can go."""
        outs = [each for each in outs if each[0] != key]
        if whole := self.swapped(deck, outs[:count], key):
            return whole
        refused = set[Copy]()
        for out in outs:
            if out not in refused and (changed := self.swapped(deck, [out], key)):
                deck, count, refused = changed, count - 1, set()
            else:
                refused.add(out)
            if not count or len(refused) >= _REFUSALS_IN_A_ROW:
                break
        return deck

    def can_vary(self, deck: Deck) -> bool:
        """Return whether any one card of a deck can be changed for another."""
        outs = dict.fromkeys(self.played(deck))
        return any(self.swapped(deck, [out], key) for key in self.keys for out in outs if key != out[0])
