"""What the deck builder and `deck check` say of a list."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from random import Random

import msgspec

from app.workshop.playable_sets import PlayableSet
from app.workshop.readers.decks import Listed, read_deck_list
from rules.kernel.cards.decks import MAX_CARDS, Deck, Entry
from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.cards.house_rules import read_options
from rules.kernel.cards.table_setup import MAX_NAME
from rules.kernel.errors import Problem
from rules.kernel.words import Language, worded


@dataclass(frozen=True)
class Draft:
    """A deck list as it stands in the builder.

    A list under the usual house rules. `breaches` are the rules that what could be read of it breaks.
    """

    playable_set: PlayableSet
    listed: Listed
    breaches: list[Problem]

    @cached_property
    def cards(self) -> CardSet:
        """The set, with any cards that only this list names."""
        return self.playable_set.ruleset.cards_for(self.playable_set.cards, [self.listed.deck])

    @property
    def faces(self) -> list[Face]:
        """One face for each copy in the deck."""
        return self.listed.deck.faces(self.cards)

    def types(self) -> Counter[str]:
        """Count the deck's cards by type."""
        return Counter(face.type for face in self.faces)

    @property
    def number_columns(self) -> list[str]:
        """The ids of the columns for which a curve can be drawn."""
        return [each.id for each in self.playable_set.ruleset.columns if each.kind == "number"]

    def usual_curve(self) -> str:
        """The cost, or else the number that most of its cards have."""
        if "cost" in self.number_columns:
            return "cost"
        return max(self.number_columns, key=lambda id: sum(self.curve(id).values()), default="")

    def curve(self, column: str) -> dict[int, int]:
        """How many cards have each value."""
        return dict(
            sorted(Counter(face.numbers[column] for face in self.faces if column in face.numbers).items())
        )

    def opening_hand(self, rng: Random) -> list[Face]:
        """Deal a sample opening hand."""
        usual = {each.id: each.default for each in self.playable_set.ruleset.house_rules}
        faces, table_setup = self.faces, self.playable_set.ruleset.table_setup
        if table_setup is not None:
            sections = dict.fromkeys(each.section for each in self.listed.deck.entries)
            drawn = (each for each in sections if table_setup.zone_for(each).id == "deck")
            faces = [face for section in drawn for face in self.listed.deck.faces(self.cards, section)]
        return rng.sample(faces, min(len(faces), int(usual.get("opening_hand") or 6)))


def draft_of(playable_set: PlayableSet, text: str) -> Draft:
    """Read a list, and check its deck under the usual house rules."""
    ruleset = playable_set.ruleset
    listed = read_deck_list(ruleset, playable_set.cards, text)
    breaches = ruleset.check_deck(listed.deck, playable_set.cards, read_options(ruleset.house_rules, {}))
    return Draft(
        playable_set, listed, [Problem(worded(each.text, ruleset.words), each.rule) for each in breaches]
    )


def changed_list(
    playable_set: PlayableSet, text: str, key: str, by: int, section: str | None, language: Language
) -> str:
    """Return a list with copies of a card added or taken. Lines that cannot be read stay, at its end."""
    draft = draft_of(playable_set, text)
    is_unread = any(each.row is None for each in draft.listed.errors)
    if is_unread or key not in draft.cards.faces or len(draft.faces) + by > MAX_CARDS:
        return text
    unread = [draft.listed.lines[each.row - 1] for each in draft.listed.errors if each.row]
    deck = _with_change(playable_set, draft.listed.deck, key, by, section)
    return playable_set.ruleset.write_deck(deck, playable_set.cards, language) + "\n".join(unread)


def _with_change(playable_set: PlayableSet, deck: Deck, key: str, by: int, section: str | None) -> Deck:
    """Add or take copies. Unless a section is named, a card goes where such cards go in the bundled decks."""
    ruleset = playable_set.ruleset
    if ruleset.table_setup is not None:
        own = [each.section for each in deck.entries if each.key == key]
        section = next(iter(own), "") if section is None else " ".join(section.split())[:MAX_NAME]
    elif section is None or section not in (ruleset.deck_sections or ("",)):
        usual = [
            (ruleset.starter_set[each.key].type, each.section)
            for each in ruleset.deck(ruleset.deck_ids[0]).entries
        ]
        own = [each.section for each in deck.entries if each.key == key]
        of_its_type = [at for kind, at in usual if kind == playable_set.cards[key].type]
        section = [*own, *of_its_type, usual[-1][1]][0]
    counts = Counter({(each.key, each.section): each.count for each in deck.entries})
    counts[key, section] += by
    order = ("", *ruleset.deck_sections, *(at for _, at in counts))
    entries = [Entry(each, count, at) for (each, at), count in counts.items() if count > 0]
    return msgspec.structs.replace(
        deck, entries=tuple(sorted(entries, key=lambda each: order.index(each.section)))
    )
