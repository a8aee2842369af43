"""Makes the ruleset of a designer's game from its set-up, its rules text and its sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import Tracked
from rules.effects.phrases.entering import PutIntoPlay
from rules.effects.phrases.groups import OR_MORE
from rules.effects.phrases.nouns import Noun
from rules.effects.phrases.player_verbs import Lose
from rules.effects.runtime.damage import Damage
from rules.effects.syntax.phrase import in_words
from rules.kernel.cards.faces import CardSet, Row, plain
from rules.kernel.cards.house_rules import HouseRule
from rules.kernel.cards.table_setup import TableSetup, ZoneSetup
from rules.kernel.layout import MAX_SEATS, Counter, Layout, Zone
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import KERNEL_WORDS, LANGUAGES, Language, Wording, Words
from rules.written.freeform.faces import columns_of
from rules.written.freeform.ruleset import FREE_WORDS, FreeRuleset, read_free_table
from rules.written.phrases.cards import CountersReach
from rules.written.phrases.choices import OneNumber
from rules.written.phrases.lines import (
    EndsFor,
    OneTeam,
    PlayerCount,
    PlayerRange,
    Teams,
)
from rules.written.phrases.moving import Put, Resolve
from rules.written.phrases.names import Area
from rules.written.phrases.players import OfCounter
from rules.written.play.chores import ChoreTable, chore_turn, phase_names
from rules.written.play.decks import check_deck
from rules.written.play.declaring import Declaration, is_enforced
from rules.written.play.facts import MatchFacts, TurnFacts
from rules.written.play.game import GENERAL_RULES, TURNS, QuietChain, TableLines, WrittenGame
from rules.written.play.moves import WrittenMove
from rules.written.play.scores import declare_scores
from rules.written.set_ruleset import OwnCards, SetRuleset
from rules.written.text.problems import WORDS, mistake
from rules.written.text.rule_lines import RulesText
from rules.written.text.rulebook import clause_text, rule_text, rulebook
from rules.written.text.sheet import HEALTH, Sheet, sheet_of
from rules.written.text.vocabularies import is_in_play, resolving

_LIFE = ("life", "health", "hp", "ライフ", "体力")


@dataclass(frozen=True, eq=False, kw_only=True)
class WrittenRuleset(SetRuleset):
    """The ruleset that a rules text declares."""

    declared: Declaration
    sheet: Sheet
    phase_names: dict[str, Wording]
    race: dict[str, Wording]  # the words for the scores and counters that decide the game

    @property
    def table_lines(self) -> TableLines:
        """The lines that the table looks up."""
        return self.declared.table

    def read_cards(self, rows: Sequence[Row], earlier: CardSet | None = None) -> CardSet:
        return read_game(self.set_up, rows, earlier, id=self.id)

    @cached_property
    def rule_lines(self) -> dict[str, int]:
        """The line of the text on which each rule begins, by its id."""
        return {line.id: line.entry.line for line in self.declared.lines}

    @cached_property
    def rules(self) -> tuple[str, ...]:
        clauses = {move.line.id: move.clauses.cited for move in self.declared.moves if self.enforced}
        return (*(each for id in self.rule_lines for each in (id, *clauses.get(id, ()))), *GENERAL_RULES)

    def rulebook(self, language: Language) -> str:
        return rulebook(self.declared.text, self.declared.lines, language, self.enforced)

    @cached_property
    def words(self) -> Words:
        return {**KERNEL_WORDS, **self.vocabulary.words, **WORDS, **dict(self._own_words())}

    def _own_words(self) -> Iterator[tuple[str, Wording]]:
        text = self.declared.text
        yield from self.setup_words()
        yield from self.race.items()
        yield from ((f"phase.{id}", name) for id, name in self.phase_names.items())
        yield from ((f"house_rule.{id}", each.name) for id, each in text.settings.items())
        yield from ((f"word.{word.id}", word.name) for column in self.sheet.columns for word in column.words)
        yield from ((f"rule.{line.id}", rule_text(text, line)) for line in self.declared.lines)
        yield "game.rulebook", Wording(*map(self.rulebook, LANGUAGES))
        for move in self.declared.moves:
            yield f"option.{move.verb}", _label(move)
            yield from ((f"played_to.{zone.id}", zone.name) for zone in _played_to(self.set_up, move))
            yield from (
                (f"rule.{id}", clause_text(text, move.line, each)) for id, each in move.clauses.cited.items()
            )
        if len(set(self.teams({each.id: each.default for each in self.house_rules}))) == 1:
            yield "log.drawn", WORDS["log.all_lost"]


@dataclass(frozen=True, eq=False, kw_only=True)
class _ChoreRuleset(WrittenRuleset, FreeRuleset):
    """The ruleset of a text that lacks moves or an ending."""

    @cached_property
    def rules(self) -> tuple[str, ...]:
        return (*super().rules, "F1", "F2", "F3", "F4", "F5")

    @cached_property
    def words(self) -> Words:
        return {**self.vocabulary.words, **WORDS, **FREE_WORDS, **dict(self._own_words())}


def _label(move: WrittenMove) -> Wording:
    name, group = move.line.name, move.group
    if isinstance(move.first, OneNumber):
        return Wording(f"{name.en} {{value}}", f"{name.ja}：{{value}}")
    if not move.is_on_cards:
        return _with_price(name, move)
    if group is not None and group.within is None and group.side is not None and group.side.id == "you":
        return Wording(f"{name.en} with {{card}}", f"{{card}}で{name.ja}")
    return Wording(f"{name.en}{':' if ' ' in name.en else ''} {{card}}", f"{{card}}を{name.ja}")


def _with_price(name: Wording, move: WrittenMove) -> Wording:
    """Add the counters that a move always costs, since it has no card to show a price."""
    steps = (each.step for each in move.clauses.leading)
    costs = [step for step in steps if isinstance(step, Lose) and step.count.value]
    if not costs:
        return name
    prices = [in_words(each, move.ability.japanese) for each in costs]
    en, ja = ", ".join(each.en for each in prices), "、".join(each.ja for each in prices)
    return Wording(f"{name.en} ({en})", f"{name.ja}（{ja}）")


def _played_to(setup: TableSetup, move: WrittenMove) -> list[ZoneSetup]:
    """Return the shared zones, such as a trick, into which a move puts cards from a hand."""
    parts = move.line.tree.walk() if move.line.tree else ()
    areas = [part.id for part in parts if isinstance(part, Area)]
    last = areas[-1] if areas[:1] == ["hand"] else None
    return [zone for zone in setup.zones if zone.id == last and zone.per == "table" and not zone.pile]


def read_game(
    setup: TableSetup, rows: Sequence[Row], earlier: CardSet | None = None, *, id: str = "freeform"
) -> OwnCards:
    """Read a designer's game, and return its cards, whose `ruleset` it is.

    With no rules text it is a free table, and with moves and an ending it is enforced. Raises `Refusal`,
    whose problems name a `line` of the text, or a row and column of the sheet.
    """
    if not setup.rules_text.strip():
        return read_free_table(setup, rows, earlier, id=id)
    setup = replace(setup, columns=columns_of(rows, setup.columns))
    text = RulesText(setup, sheet := sheet_of(rows, setup.columns), rows)
    if not is_enforced(lines := text.read()):
        return _read_chores(setup, rows, id)
    declared = Declaration(text, lines, [zone.id for zone in setup.zones if is_in_play(zone)])
    types = {word.id: word.name for word in sheet.types}
    if not all(row.get("type", "").strip() for row in rows):
        types = {"card": KERNEL_WORDS["type.card"], **types}
    given: dict[str, Any] = {
        **_declared_fields(setup, declared, sheet),
        "id": id,
        "folder": Path(__file__).parent,
        "game": WrittenGame,
        "types": tuple(types),
        "type_names": types,
        "columns": tuple(each.column for each in sheet.columns),
        "deck_lists": "none" if setup.shared_deck else "each_seat",
        "check_deck": partial(check_deck, lines),
        "phase_names": text.phases,
    }
    given["house_rules"], given["teams"] = _house_rules(setup, declared)
    zones = [Zone(each.id, each.sight, each.per, is_in_play(each), each.pile) for each in setup.zones]
    layout = _layout(zones, setup, declared, tuple(text.phases))
    reader = WrittenRuleset(**given, layout=layout)
    before = earlier and getattr(earlier, "ruleset", None)
    is_alike = before and _what_reads_cards(before) == _what_reads_cards(reader)
    typed = rows
    if len(types) > 1:
        typed = [row if row.get("type", "").strip() else {**row, "type": "card"} for row in rows]
    cards = Ruleset.read_cards(reader, typed, earlier if is_alike else None)
    has_activations = any("activate" in each.keys for face in cards.faces.values() for each in face.abilities)
    if not _has_use_for_play(setup, declared, cards):
        layout = replace(layout, zones=tuple(zone for zone in layout.zones if zone.id != "play"))
    ruleset = WrittenRuleset(
        **given, layout=layout, turn=declared.turn(has_activations or text.names_activations)
    )
    own = ruleset.card_set(rows, cards.faces.values())
    own.plays_printings = False
    return own


def _what_reads_cards(ruleset: Ruleset) -> object:
    return ruleset.vocabulary, ruleset.columns, ruleset.types


def _has_use_for_play(setup: TableSetup, declared: Declaration, cards: CardSet) -> bool:
    """Return whether any card could get to the play area, which is otherwise left off the table."""
    lines = [each.line for each in declared.abilities]
    named = (part for line in lines for part in line.walk() if isinstance(part, Area))
    is_played_by_hand = any(face.text or face.abilities for face in cards.faces.values())
    could_enter = any(isinstance(part, PutIntoPlay | Tracked) for line in lines for part in line.walk())
    starts_there = bool(setup.section_column or setup.decks or not setup.shared_deck)
    return is_played_by_hand or could_enter or starts_there or any(each.id == "play" for each in named)


def _read_chores(setup: TableSetup, rows: Sequence[Row], id: str) -> OwnCards:
    cards = read_free_table(setup, rows, id=id)
    free, sheet = cards.ruleset, sheet_of(rows, setup.columns, as_typed=True)
    text = RulesText(setup, sheet, ())
    declared = Declaration(text, text.read(), [zone.id for zone in free.layout.zones if zone.in_play])
    names = phase_names(declared, setup.phases)
    named = tuple(each for each in _house_rules(setup, declared)[0] if each.id != "players")
    kept = (each for each in free.house_rules if each.id not in text.settings)
    given = {
        **{each.name: getattr(free, each.name) for each in fields(free) if each.init},
        **_declared_fields(setup, declared, sheet),
        "game": ChoreTable,
        "turn": chore_turn(declared, names),
        "layout": _layout(list(free.layout.zones), setup, declared, tuple(names)),
        "house_rules": (*kept, *named),
        "phase_names": names,
    }
    return _ChoreRuleset(**given).card_set(rows, cards.faces.values())


def _never_in_play(declared: Declaration) -> tuple[str, ...]:
    """Return the types of card that some rule resolves, and that none puts anywhere."""
    resolved, put = set[str](), set[str]()
    for ability in declared.abilities:
        parts = list(ability.line.walk())
        types = {each.type for each in parts if isinstance(each, Noun)}
        if any(isinstance(each, Put | PutIntoPlay) for each in parts):
            put |= types
        elif any(isinstance(each, Resolve) for each in parts):
            resolved |= types
    return () if "" in put else tuple(sorted(resolved - put - {""}))


def _declared_fields(setup: TableSetup, declared: Declaration, sheet: Sheet) -> dict[str, Any]:
    declared.table.named_numbers = tuple(declared.text.settings)
    return {
        "set_up": setup,
        "declared": declared,
        "sheet": sheet,
        "vocabulary": resolving(declared.text.card_vocabulary, _never_in_play(declared)),
        "own_lines": tuple(declared.abilities),
        "never_in_play": _never_in_play(declared),
        "standing_rules": tuple(declared.standing),
        "damage": _damage(setup, declared, sheet),
        "race": dict(declare_scores(setup, declared)),
        "chain": QuietChain,
        "match_state": MatchFacts,
        "turn_state": TurnFacts,
    }


def _layout(zones: list[Zone], setup: TableSetup, declared: Declaration, phases: tuple[str, ...]) -> Layout:
    counters = {each.id: Counter(each.id, each.per, each.id in declared.signed) for each in setup.counters}
    counters.setdefault("damage", Counter("damage", "card"))
    zones = [each for each in zones if each.id != "playing"]
    return Layout((*zones, Zone("playing", "all")), phases, tuple(counters.values()))


def _house_rules(setup: TableSetup, declared: Declaration) -> tuple[tuple[HouseRule, ...], Any]:
    """Return the house rules, and what gives each seat's team under them."""
    counts, size, cited = range(setup.players, setup.players + 1), setup.team_size, TURNS
    for line in declared.lines:
        if isinstance(tree := line.tree, PlayerCount):
            least = tree.least.value or 0
            most = (tree.most.value or 0) if isinstance(tree, PlayerRange) else least
            if not 1 <= least <= most <= MAX_SEATS:
                raise mistake("players", line.entry.line, str(most), limit=MAX_SEATS)
            counts, cited = range(least, most + 1), line.id
        elif isinstance(tree, OneTeam | Teams):
            size = max(1, tree.size.value or 1) if isinstance(tree, Teams) else MAX_SEATS
    usual = min(counts, key=lambda count: abs(count - setup.players))
    ids = {line.entry: line.id for line in declared.lines}
    rules = [HouseRule("players", usual, cited, choices=tuple(counts))] if len(counts) > 1 else []
    for id, each in declared.text.settings.items():
        rules.append(
            HouseRule(id, each.default, ids.get(each.entry, TURNS), high=max(999, 10 * each.default))
        )
    return tuple(rules), lambda options: tuple(seat // size for seat in range(options.get("players", usual)))


def _damage(setup: TableSetup, declared: Declaration, sheet: Sheet) -> Damage:
    """Return which number and which counter damage works on.

    They are the number by which a rule destroys a card, and the counter by which a player loses. Failing
    such rules, it goes by their names.
    """
    parts = [part for line in declared.lines if line.tree for part in line.tree.walk()]
    numbers = [each for each in sheet.columns if each.kind == "number"]
    counters = [each for each in setup.counters if each.per != "card"]
    health = [
        *(part.stat.id for part in parts if isinstance(part, CountersReach) and part.counter.id == "damage"),
        *(each.id for name in HEALTH for each in numbers if name in (each.id, plain(each.name.en))),
    ]
    losing = [
        part.players.standing for part in parts if isinstance(part, EndsFor) and part.outcome.id == "lose"
    ]
    life = [
        *(each.id for each in counters if each.id == "life"),
        *(
            s.holding.counter.id
            for s in losing
            if isinstance(s.holding, OfCounter) and getattr(s, "bound", None) != OR_MORE
        ),
        *(each.id for each in counters if plain(each.name.en) in _LIFE),
        *(each.id for each in counters),
    ]
    return Damage(health="".join(health[:1]), life="".join(life[:1]))
