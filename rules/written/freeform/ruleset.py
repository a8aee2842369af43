"""The ruleset that a set's design makes."""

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
from rules.kernel.cards.faces import Row, plain, spellings_of
from rules.kernel.cards.table_setup import MAX_OPENING_HAND, TableSetup, table_setup_in, with_table_setup
from rules.kernel.errors import Refusal
from rules.kernel.flow.tools import Toolbox
from rules.kernel.layout import MAX_SEATS
from rules.kernel.words import KERNEL_WORDS, Words, read_words
from rules.written.freeform.faces import columns_of, faces_of, in_both
from rules.written.freeform.table import BOX, TOKEN, FreeTable
from rules.written.freeform.tools import TOOLBOX

_FOLDER = Path(__file__).parent
_WORDS = {**KERNEL_WORDS, **read_words(_FOLDER / "words.toml")}
_USUAL = msgspec.toml.decode((_FOLDER / "table.toml").read_bytes(), type=TableSetup)


class _NoEffects:
    @property
    def words(self) -> Words:
        return {}

    def read_ability(self, line: str, column: str, japanese: Mapping[str, str], /) -> object:
        raise Refusal.because("no_effects")


class _FreeSet(CardSet):
    """Its faces may go beyond its rows: the blank token, and cards that only a deck list names."""

    def __init__(self, rows: Sequence[Row], faces: Sequence[Face], ruleset: Ruleset) -> None:
        super().__init__(rows, faces, spellings_of(faces))
        self.ruleset = ruleset

    def adding(self, names: Sequence[str]) -> "_FreeSet":
        new = [Face(name, _WORDS["token"] if name == TOKEN else Wording(name, name), "") for name in names]
        return _FreeSet(self.rows, [*self.faces.values(), *new], self.ruleset)

    @cached_property
    def with_token(self) -> "_FreeSet":
        return self if TOKEN in self.faces else self.adding([TOKEN])


@dataclass(frozen=True, eq=False, kw_only=True)
class _FreeRuleset(Ruleset):
    set_up: TableSetup
    type_names: Mapping[str, Wording]

    @property
    def table_setup(self) -> TableSetup:
        return self.set_up

    @property
    def toolbox(self) -> Toolbox:
        return TOOLBOX

    def for_cards(self, cards: CardSet) -> Ruleset:
        return cards.ruleset if isinstance(cards, _FreeSet) else self

    def cards_for(self, cards: CardSet, decks: Sequence[Deck]) -> CardSet:
        assert isinstance(cards, _FreeSet)
        listed = {entry.key for deck in decks for entry in deck.entries} - cards.with_token.faces.keys()
        return cards.with_token.adding(sorted(listed)) if listed else cards.with_token

    def read_cards(self, rows: Sequence[Row], earlier: CardSet | None = None) -> CardSet:
        return _read_cards(rows, earlier)

    @cached_property
    def starter_set(self) -> CardSet:
        return _SAMPLE

    @cached_property
    def words(self) -> Words:
        return {**_WORDS, **dict(self._own_words())}

    def _own_words(self) -> Iterator[tuple[str, Wording]]:
        table_setup = self.table_setup
        for part in ("name", "about", "rules", "summary"):
            yield f"game.{part}", getattr(table_setup, part)
        yield from ((f"zone.{zone.id}", zone.name) for zone in table_setup.zones)
        yield from ((f"counter.{counter.id}", counter.name) for counter in table_setup.counters)
        yield from zip((f"phase.{id}" for id in self.layout.phases), table_setup.phases, strict=False)
        for column in table_setup.columns:
            usual = _WORDS.get(f"column.{column.id}")
            if usual is None or plain(usual.en) != plain(column.label):
                yield f"column.{column.id}", Wording(column.label, column.label)
            yield f"place.{column.id}", Wording(column.place, column.place)
        kinds = list(dict.fromkeys(map(plain, self.type_names)))
        hues = {kind: str((215 + 137 * at) % 360) for at, kind in enumerate(kinds)}
        for kind, name in self.type_names.items():
            yield f"type.{kind}", name
            yield f"hue.{kind}", Wording(hues[plain(kind)], hues[plain(kind)])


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


def _read_cards(rows: Sequence[Row], earlier: CardSet | None = None) -> _FreeSet:
    table_setup = table_setup_in(rows) or msgspec.structs.replace(_USUAL, columns=(), open_lists=False)
    table_setup = msgspec.structs.replace(table_setup, columns=columns_of(rows, table_setup.columns))
    typed = {row["type"]: row for row in rows if row.get("type")}
    type_names = {kind: in_both(row, "type") for kind, row in typed.items()}
    ruleset = _FreeRuleset(
        id="freeform",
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
        set_up=table_setup,
        type_names=type_names,
    )
    laid_out = earlier and ruleset.for_cards(earlier).table_setup
    earlier = earlier if laid_out and laid_out.columns == table_setup.columns else None
    return _FreeSet(rows, list(faces_of(rows, table_setup.columns, earlier)), ruleset)


with (_FOLDER / "cards.csv").open(encoding="utf-8", newline="") as _file:
    _SAMPLE = _read_cards(with_table_setup(list(csv.DictReader(_file)), _USUAL))

RULESET = _SAMPLE.ruleset
