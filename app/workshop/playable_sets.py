"""One version of a set, with the decks that can be brought to a match of it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import cycle, islice
from typing import NamedTuple

import msgspec

from app.words import WORDS, problem
from rules.catalog import find_game
from rules.kernel.cards.decks import MAX_CARDS, WHOLE_SET, Deck, Entry, whole_set
from rules.kernel.cards.faces import CardSet
from rules.kernel.cards.house_rules import read_options
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording, say, worded
from rules.written.text.outline import Outline

STARTER = 0
SHEET_DECK = "sheet"
_LARGEST_IN_TURN = 100


@dataclass(frozen=True)
class Offer:
    """A deck, less the cards that the set no longer has, which `missing` names.

    A saved deck `comes_with_game` if it was in the template or the file that the game was made from.
    """

    deck: Deck
    about: Wording
    missing: tuple[Wording, ...] = ()
    comes_with_game: bool = False

    @property
    def is_mostly_there(self) -> bool:
        """Whether the set still has more of its cards than it lacks."""
        return len(self.missing) < len(self.deck.entries)

    def problems(self) -> list[Problem]:
        """Return a problem for each card that is missing."""
        return [problem("card_removed", name=name) for name in self.missing]


@dataclass(frozen=True, eq=False)
class PlayableSet:
    """One version of a card set, with its ruleset and its decks by id."""

    ruleset: Ruleset
    cards: CardSet
    decks: Mapping[str, Offer]
    id: int = STARTER
    version: int = 1
    name: Wording = WORDS["workshop.starter_set"]

    @property
    def takes_any_name(self) -> bool:
        """Whether a deck list may name cards that the set lacks."""
        return self.ruleset.table_setup is not None and self.ruleset.table_setup.open_lists

    @property
    def contents(self) -> SetContents:
        """Its rows and its set-up."""
        return SetContents(self.cards.rows, self.ruleset.table_setup)

    def offer(self, id: str) -> Offer:
        """Return the deck with this id. Raises `Refusal` if there is none."""
        if id not in self.decks:
            raise Refusal.because(
                "unknown_deck", name=id, known=list(self.decks), hint=nearest(id, self.decks)
            )
        return self.decks[id]

    def usual_deck(self, seat: int) -> str:
        """Return the id of the deck for a seat that has not picked: one with all its cards."""
        given = (
            id for id, offer in self.decks.items() if offer.comes_with_game or not id.startswith("saved-")
        )
        whole = [id for id in given if not self.decks[id].missing]
        whole = [id for id in whole if id != SHEET_DECK] or whole
        return whole[seat % len(whole) if self.ruleset.has_own_decks else 0]


class Listing(NamedTuple):
    """A designer's game, as the home page lists it."""

    game: str
    name: Wording
    about: Wording
    cards: int
    enforced: bool


def listing_of(game: str, contents: SetContents) -> Listing:
    """Return a game's listing. It is taken to be enforced if its rules have lines under Moves and End."""
    rows, setup = contents
    assert setup is not None
    try:
        sections = {each.section for each in Outline(setup.rules_text).entries}
    except Refusal:
        sections = set()
    return Listing(game, setup.name, setup.about, len(rows), sections >= {"moves", "end"})


def fitted(
    deck: Deck, about: Wording, names: Mapping[str, Wording], cards: CardSet, any_name: bool = False
) -> Offer:
    """Fit a deck of another version to these cards, finding each by its key or else its old name."""
    entries, missing = [], []
    for entry in deck.entries:
        name = names[entry.key]
        if face := cards.faces.get(entry.key) or cards.named(name.en) or cards.named(name.ja):
            entries.append(Entry(face.key, entry.count, entry.section))
        elif any_name:
            entries.append(Entry(name.en, entry.count, entry.section))
        else:
            missing.append(name)
    return Offer(msgspec.structs.replace(deck, entries=tuple(entries)), about, tuple(missing))


def offers_for(ruleset: Ruleset, cards: CardSet) -> dict[str, Offer]:
    """The bundled decks that the set has most of, and for a designer's set a deck of its own cards."""
    game, ruleset = find_game(ruleset.id) if ruleset.table_setup else ruleset, ruleset.for_cards(cards)
    if ruleset.deck_lists == "none":
        section_column = ruleset.table_setup.section_column if ruleset.table_setup else ""
        whole = whole_set(cards, ruleset.words["whole_set"], section_column)
        return {WHOLE_SET: Offer(whole, ruleset.words["whole_set_about"])}
    names = {key: face.name for key, face in game.starter_set.faces.items()}
    offers = {id: fitted(game.deck(id), game.words[f"deck.{id}.about"], names, cards) for id in game.deck_ids}
    offers = {id: offer for id, offer in offers.items() if offer.is_mostly_there}
    return offers if cards is game.starter_set else offers | {SHEET_DECK: _sheet_deck(ruleset, cards)}


def _sheet_deck(ruleset: Ruleset, cards: CardSet) -> Offer:
    """As the `count` column has it. Without one, the cards in turn, up to the size of a bundled deck."""
    if ruleset.table_setup is not None:
        return _legal_deck(ruleset, cards, _designed_deck(ruleset.table_setup, cards))
    section = next(iter(ruleset.deck_sections), "")
    pairs = zip(cards.faces, cards.rows, strict=True)
    counts = {key: int(row["count"]) for key, row in pairs if row.get("count") and key in cards.playable}
    kind = "counted" if 0 < sum(counts.values()) <= MAX_CARDS else "in_turn"
    if kind == "in_turn":
        usual = ruleset.deck(ruleset.deck_ids[0])
        size = len(ruleset.played_keys(usual))
        counts = Counter(islice(cycle(cards.playable), size))
    entries = tuple(Entry(key, count, section) for key, count in counts.items() if count)
    return Offer(Deck(WORDS[f"workshop.{kind}_deck"], entries), WORDS[f"workshop.{kind}_deck_about"])


def _legal_deck(ruleset: Ruleset, cards: CardSet, one_each: Offer) -> Offer:
    """Where the sheet counts no copies and one of each is illegal, take the cards in turn until legal."""
    if not ruleset.enforced or any(row.get("count") for row in cards.rows):
        return one_each
    options, entries = read_options(ruleset.house_rules, {}), one_each.deck.entries
    for size in (len(entries), *range(1, _LARGEST_IN_TURN + 1)):
        counts = Counter(islice(cycle(entries), size))
        deck = Deck(
            WORDS["workshop.in_turn_deck"], tuple(Entry(e.key, n, e.section) for e, n in counts.items())
        )
        if not any(True for _ in ruleset.check_deck(deck, cards, options)):
            return one_each if size == len(entries) else Offer(deck, WORDS["workshop.in_turn_deck_about"])
    return one_each


def _designed_deck(table_setup: TableSetup, cards: CardSet) -> Offer:
    """A card with no count is there once. Past the limit on a deck, the rest are left out."""
    entries, room = [], MAX_CARDS
    for key, row in zip(cards.faces, cards.rows, strict=True):
        if key in cards.playable and (count := min(room, int(row.get("count") or 1))):
            entries.append(Entry(key, count, " ".join(row.get(table_setup.section_column, "").split())))
            room -= count
        elif not room:
            break
    sections = list(dict.fromkeys(["", *(each.section for each in entries)]))
    entries.sort(key=lambda each: sections.index(each.section))
    kind = "counted" if any("count" in row for row in cards.rows) else "one_each"
    about = worded(say(f"workshop.{kind if room else 'full'}_deck_about", limit=MAX_CARDS), WORDS)
    return Offer(Deck(WORDS[f"workshop.{kind}_deck"], tuple(entries)), about)


@cache
def playable_starter_set(ruleset: Ruleset) -> PlayableSet:
    """Return a game's starter set with its bundled decks."""
    return PlayableSet(ruleset, ruleset.starter_set, offers_for(ruleset, ruleset.starter_set))
