"""What a game tells the kernel about itself."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from msgspec.structs import replace

from rules.deck_lists.reader import read_list
from rules.kernel.cards.deck_glossary import DeckGlossary
from rules.kernel.cards.deck_rules import Breach
from rules.kernel.cards.decks import WHOLE_SET, Deck, whole_set
from rules.kernel.cards.faces import KEYWORD, CardLayout, CardSet, Column, Face, Row, keyword_rows, read_cards
from rules.kernel.cards.house_rules import HouseRule, Options
from rules.kernel.cards.lending import Lending
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.errors import Refusal, nearest
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question
from rules.kernel.flow.tools import Toolbox
from rules.kernel.flow.turn import Turn
from rules.kernel.table.config import TableRules
from rules.kernel.words import KERNEL_WORDS, Language, Text, Wording, Words, read_words


class EffectLanguage(Protocol):
    """The kernel's side of `rules.effects.Vocabulary`."""

    @property
    def words(self) -> Words: ...

    def read_ability(self, line: str, column: str, japanese: Mapping[str, str], /) -> object: ...


@dataclass(frozen=True, eq=False, kw_only=True)
class Ruleset(TableRules):
    """A game. `folder` holds `words.toml`, `rulebook.en.md`, `rulebook.ja.md`, `cards.csv` and `decks/`.

    `turn` declares how it is played, unless `game` has a `play` of its own. `values` are its rules for
    numbers, and `chain` a subclass of `Chain` if effects are chained in an unusual way. `match_state` and
    `turn_state` are msgspec structs, with a default for each field, in which the rules keep what they must
    remember: they read them as `state.match_state` and `state.turn_state`, and the second starts afresh
    each turn. `upgrade` fills them in for a table that was saved without them. `damage` says what the common
    verb "deal damage" does. `own_lines` are any abilities that the rules themselves carry out, so that the
    keywords, events and tokens in them work though no card mentions them. `never_in_play` are the types of
    card that never lie in a zone in play, so that a line that counts on it gets a warning.

    `teams` gives each seat's team under some house rules, and so the number of seats.
    `deck_lists` says who brings a deck: `each_seat`, or the whole table one `shared` deck, or `none`. With
    `none` the game has no `decks/`, and its rules deal from the card set.
    `check_deck` judges one deck and `check_table` all of them together. A deck list may have
    `deck_sections`, the first being the default, and may state `deck_numbers`.
    `concessions` are what a player can give up. `coach` is what bots know of the game. A game that
    is not `enforced` is played by the table tools alone, and so has no bots.

    `outcome` is given the game, a question and one of its options. It says in a few words what the option
    would do as the table stands, if the asked seat can tell, and that is added to the label. The words
    `would.win`, `would.lose` and `would.tie` compare `own` with `other`, as in "wins 7 to 4".

    A set may hold several printings of a card, which differ in art or rarity. If the game `plays_printings`,
    each is a face of its own at the table, so its rules must compare cards by `face.name`. Otherwise the
    first printing is played for all of them.

    `card_groups` gives named groups of a set's cards that the rules work out, such as tribes. The workshop
    lists them under the words `card_groups.title` and `card_groups.about`.

    With `lending`, the lobby lets players swap cards of their lists into their decks, and lend them. True
    stands for a `Lending` whose sections are `starting`, `found`, `deck`, `lent` and `borrowed`.
    """

    id: str
    folder: Path
    game: type[Game]
    turn: Turn[Any] | None = None
    types: tuple[str, ...] = ("card",)
    vocabulary: EffectLanguage
    house_rules: tuple[HouseRule, ...] = ()
    check_deck: Callable[[Deck, CardSet, Options], Iterable[Breach]] = lambda *_: ()
    check_table: Callable[[Sequence[Deck], CardSet, Options], Iterable[Breach]] = lambda *_: ()
    teams: Callable[[Options], tuple[int, ...]] = lambda _: (0, 1)
    deck_sections: tuple[str, ...] = ()
    deck_numbers: tuple[str, ...] = ()
    concessions: tuple[str, ...] = ("match",)
    card_groups: Callable[[CardSet], Sequence[tuple[Wording, Sequence[Face]]]] = lambda _: ()
    lending: Lending | bool = False
    coach: Coach[Any] = field(default_factory=Coach)
    outcome: Callable[[Any, Question, Option], Text | None] | None = None
    enforced: bool = True
    plays_printings: bool = False

    # These four are for the game whose table each set of cards brings along. They are not for others.

    @property
    def table_setup(self) -> TableSetup | None:
        return None

    @property
    def toolbox(self) -> Toolbox | None:
        return None

    def for_cards(self, cards: CardSet) -> Ruleset:
        """The game as it is played with this set."""
        return self

    def cards_for(self, cards: CardSet, decks: Sequence[Deck]) -> CardSet:
        """The set, and any faces beyond its rows that a match with these decks needs."""
        return cards

    @cached_property
    def lending_rules(self) -> Lending | None:
        """How cards are swapped and lent before a match, or None if they are not."""
        if isinstance(self.lending, Lending):
            return self.lending
        usual = Lending(usual="starting", spare="found", chosen="deck", lent="lent", borrowed="borrowed")
        return usual if self.lending else None

    def played_keys(self, deck: Deck) -> list[str]:
        """Return a key for each card of a list that comes to the table, in order."""
        if self.lending_rules is not None:
            return self.lending_rules.played(deck)
        return deck.printings()

    @cached_property
    def words(self) -> Words:
        words = {**KERNEL_WORDS, **self.vocabulary.words, **read_words(self.folder / "words.toml")}
        if self.deck_lists == "none":
            words[f"deck.{WHOLE_SET}.name"] = words["whole_set"]
            words[f"deck.{WHOLE_SET}.about"] = words["whole_set_about"]
        return words

    @property
    def has_own_decks(self) -> bool:
        """Whether each seat brings a deck. If not, every seat of a match is given the same list."""
        return self.deck_lists == "each_seat"

    @property
    def name(self) -> Wording:
        return self.words["game.name"]

    def rulebook(self, language: Language) -> str:
        """Markdown in which each rule is a list item that starts with its id in bold."""
        path = self.folder / f"rulebook.{language}.md"
        return (path if path.exists() else self.folder / "rulebook.en.md").read_text(encoding="utf-8")

    @cached_property
    def rules(self) -> tuple[str, ...]:
        return tuple(re.findall(r"^- \*\*([A-Z]+\d+)\*\*", self.rulebook("en"), re.MULTILINE))

    def read_cards(self, rows: Sequence[Row], earlier: CardSet | None = None) -> CardSet:
        """Raises `Refusal`. Cards that are as they were in an `earlier` set are not read again."""
        columns = (*self.columns, Column("effect", "effect"))
        vocabulary: Any = self.vocabulary_for(rows)
        if earlier is not None and self.vocabulary_for(earlier.rows) is not vocabulary:
            earlier = None
        keywords = keyword_rows(rows) if vocabulary is not self.vocabulary else {}
        definitions = {at: vocabulary.definition_of(each.name) for at, each in keywords.items()}
        return read_cards(
            rows,
            self.types,
            columns,
            vocabulary.read_ability,
            earlier,
            self.plays_printings,
            definitions,
            vocabulary if isinstance(vocabulary, CardLayout) else None,
        )

    @property
    def has_keywords(self) -> bool:
        """Whether a row of the type `keyword` defines one."""
        return KEYWORD not in self.types and hasattr(self.vocabulary, "with_keywords")

    def vocabulary_for(self, rows: Sequence[Row]) -> EffectLanguage:
        """Return the effect language with the keywords that a sheet defines. Raises `Refusal`."""
        keywords = keyword_rows(rows) if self.has_keywords else {}
        if not keywords:
            return self.vocabulary
        try:
            return self.vocabulary.with_keywords(keywords.values())  # type: ignore[attr-defined, no-any-return]
        except Refusal as refusal:
            places = list(keywords)
            raise Refusal(*(replace(p, row=places[p.row or 0] + 2) for p in refusal.problems)) from None

    @cached_property
    def starter_set(self) -> CardSet:
        with (self.folder / "cards.csv").open(encoding="utf-8-sig", newline="") as file:
            return self.read_cards(list(csv.DictReader(file, restval="")))

    def deck_glossary(self, cards: CardSet) -> DeckGlossary:
        return DeckGlossary(
            cards,
            {id: self.words[f"section.{id}"] for id in self.deck_sections},
            {id: self.words[f"counter.{id}"] for id in self.deck_numbers},
            {id: self.words[f"type.{id}"] for id in self.types},
            self.table_setup,
        )

    def read_deck(self, text: str, cards: CardSet, name: Wording | None = None) -> Deck:
        """Raises `Refusal` with every line that it cannot read. Whether the deck is legal is not checked."""
        glossary = self.deck_glossary(cards)
        deck, errors = glossary.deck_of(read_list(text, glossary).lines, name or self.words["own_deck"])
        if errors:
            raise Refusal(*errors)
        return deck

    def write_deck(self, deck: Deck, cards: CardSet, language: Language) -> str:
        return self.deck_glossary(cards).write(deck, language)

    @cached_property
    def deck_ids(self) -> tuple[str, ...]:
        """The bundled decks, in the order that `words.toml` names them."""
        if self.deck_lists == "none":
            return (WHOLE_SET,)
        return tuple(key.split(".")[1] for key in self.words if re.fullmatch(r"deck\.[^.]+\.name", key))

    def deck(self, id: str) -> Deck:
        """A bundled deck. Raises `Refusal` for an unknown id."""
        if id not in self.deck_ids:
            known = list(self.deck_ids)
            raise Refusal.because("unknown_deck", name=id, known=known, hint=nearest(id, known))
        if self.deck_lists == "none":
            return whole_set(self.starter_set, self.words["whole_set"])
        text = (self.folder / "decks" / f"{id}.txt").read_text(encoding="utf-8")
        return self.read_deck(text, self.starter_set, self.words[f"deck.{id}.name"])
