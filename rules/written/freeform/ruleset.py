"""The ruleset of a set whose set-up has no rules text."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from rules.kernel import (
    Breach,
    CardSet,
    Column,
    Counter,
    Deck,
    Face,
    HouseRule,
    Layout,
    Options,
    Ruleset,
    Wording,
    Zone,
    say,
)
from rules.kernel.cards.faces import Row
from rules.kernel.cards.table_setup import MAX_OPENING_HAND, DeckSetup, TableSetup
from rules.kernel.errors import Refusal
from rules.kernel.flow.tools import Toolbox
from rules.kernel.layout import MAX_SEATS
from rules.kernel.words import KERNEL_WORDS, Words, read_words
from rules.written.freeform.faces import columns_of, faces_of, in_both
from rules.written.freeform.table import BOX, TOKEN, FreeTable
from rules.written.freeform.tools import TOOLBOX
from rules.written.set_ruleset import OwnCards, SetRuleset

_FOLDER = Path(__file__).parent
FREE_WORDS = {**KERNEL_WORDS, **read_words(_FOLDER / "words.toml")}
_USUAL = msgspec.toml.decode((_FOLDER / "table.toml").read_bytes(), type=TableSetup)
_NOTHING = Wording("", "")
BLANK_TABLE = msgspec.structs.replace(
    _USUAL, about=_NOTHING, rules=_NOTHING, summary=_NOTHING, columns=(), open_lists=False
)
"""The usual table without what is only about the sample cards. A designer's own starts from it."""


class _NoEffects:
    @property
    def words(self) -> Words:
        return {}

    def read_ability(self, line: str, column: str, japanese: Mapping[str, str], /) -> object:
        raise Refusal.because("no_effects")


@dataclass(frozen=True, eq=False, kw_only=True)
class FreeRuleset(SetRuleset):
    """The ruleset of a table that is played by its tools."""

    @property
    def toolbox(self) -> Toolbox:
        return TOOLBOX

    def cards_for(self, cards: CardSet, decks: Sequence[Deck]) -> CardSet:
        """Faces may go beyond the rows: the blank token, and cards that only a deck list names."""
        whole = self._with_token if cards is self.starter_set else self._adding(cards, [TOKEN])
        listed = {entry.key for deck in decks for entry in deck.entries} - whole.faces.keys()
        return self._adding(whole, sorted(listed))

    @cached_property
    def _with_token(self) -> CardSet:
        return self._adding(self.starter_set, [TOKEN])

    def _adding(self, cards: CardSet, names: Sequence[str]) -> CardSet:
        new = [
            Face(name, FREE_WORDS["token"] if name == TOKEN else Wording(name, name), "")
            for name in names
            if name not in cards.faces
        ]
        return OwnCards(cards.rows, [*cards.faces.values(), *new], self.for_cards(cards)) if new else cards

    def read_cards(self, rows: Sequence[Row], earlier: CardSet | None = None) -> CardSet:
        """The sample table's columns are for the sample cards, so it places others afresh."""
        return read_free_table(BLANK_TABLE if self is RULESET else self.set_up, rows, earlier, id=self.id)

    @cached_property
    def words(self) -> Words:
        phases = zip((f"phase.{id}" for id in self.layout.phases), self.set_up.phases, strict=False)
        return {**FREE_WORDS, **dict(self.setup_words(FREE_WORDS)), **dict(phases)}


def _layout(table_setup: TableSetup) -> Layout:
    zones = [
        Zone(z.id, z.sight, z.per, in_play=not (z.pile or z.id == "hand" or z.sight == "nobody"), pile=z.pile)
        for z in table_setup.zones
        if z.id != BOX
    ]
    return Layout(
        (*zones, Zone(BOX, per="table", pile=True)),
        tuple(f"phase{number + 1}" for number in range(len(table_setup.phases) or 1)),
        tuple(Counter(counter.id, counter.per) for counter in table_setup.counters),
    )


def _check_deck(deck: Deck, cards: CardSet, options: Options) -> Iterator[Breach]:
    if not deck.entries:
        yield Breach("F1", say("breach.empty"))


def read_free_table(
    table_setup: TableSetup, rows: Sequence[Row], earlier: CardSet | None = None, *, id: str = "freeform"
) -> OwnCards:
    """Read a set as a table at which no rule is enforced. Raises `Refusal` if a card is unfit."""
    table_setup = msgspec.structs.replace(table_setup, columns=columns_of(rows, table_setup.columns))
    typed = {row["type"]: row for row in rows if row.get("type")}
    type_names = {kind: in_both(row, "type") for kind, row in typed.items()}
    ruleset = FreeRuleset(
        id=id,
        folder=_FOLDER,
        game=FreeTable,
        layout=_layout(table_setup),
        types=tuple(type_names),
        columns=tuple(
            Column(column.id, "number" if column.place in ("corner", "stat") else "word")
            for column in table_setup.columns
            if column.id not in ("type", "text")
        ),
        vocabulary=_NoEffects(),
        house_rules=(
            HouseRule("players", table_setup.players, "F1", choices=tuple(range(1, MAX_SEATS + 1))),
            HouseRule("team_size", table_setup.team_size, "F1", choices=tuple(range(1, MAX_SEATS + 1))),
            HouseRule("opening_hand", table_setup.opening_hand, "F1", high=MAX_OPENING_HAND),
        ),
        check_deck=_check_deck,
        teams=lambda options: tuple(seat // options["team_size"] for seat in range(options["players"])),
        enforced=False,
        deck_lists="none" if table_setup.shared_deck else "each_seat",
        set_up=table_setup,
        type_names=type_names,
    )
    laid_out = earlier and ruleset.for_cards(earlier).table_setup
    earlier = earlier if laid_out and laid_out.columns == table_setup.columns else None
    return ruleset.card_set(rows, faces_of(rows, table_setup.columns, earlier))


def _sample() -> Ruleset:
    lists = {file.stem: file.read_text("utf-8") for file in sorted(_FOLDER.glob("decks/*.txt"))}
    decks = (
        DeckSetup(id, FREE_WORDS[f"deck.{id}.name"], FREE_WORDS[f"deck.{id}.about"], lists[id])
        for id in lists
    )
    with (_FOLDER / "cards.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return read_free_table(msgspec.structs.replace(_USUAL, decks=tuple(decks)), rows).ruleset


RULESET = _sample()
