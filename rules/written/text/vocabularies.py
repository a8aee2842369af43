"""The words of one written game, made from the names in its set-up, its sheet and its rules text."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from rules.effects.phrases.advanced.amounts import NumberOfDifferent, Utmost, WithCompared
from rules.effects.phrases.advanced.choices import Category
from rules.effects.phrases.advanced.damage import DamageCards, damage_words
from rules.effects.phrases.card_verbs import PutInto
from rules.effects.phrases.entering import PutIntoPlay, TakeControl
from rules.effects.phrases.lines import Timing
from rules.effects.phrases.nouns import (
    Adjective,
    CardCounter,
    Deed,
    Happening,
    Noun,
    Occasion,
    SeatCounter,
    Setting,
    Stat,
)
from rules.effects.phrases.statics import CannotPlay, Flag
from rules.effects.problems import about
from rules.effects.runtime.context import Context
from rules.effects.runtime.damage import Damage
from rules.effects.runtime.use import Ability
from rules.effects.syntax.parser import Entry
from rules.effects.syntax.phrase import Phrase, in_words
from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.faces import plain
from rules.kernel.cards.table_setup import CounterSetup, ZoneSetup
from rules.kernel.errors import Refusal
from rules.kernel.table.state import Card
from rules.kernel.words import Wording
from rules.written.phrases import (
    cards,
    choices,
    conditions,
    counting,
    fights,
    lines,
    measures,
    moving,
    names,
    players,
    requirements,
    turns,
)
from rules.written.phrases.cards import CHOSEN, Chosen
from rules.written.phrases.measures import SharedCounter
from rules.written.phrases.names import Area, Attribute, MoveName
from rules.written.play.game import AIMED_AT, MADE_BY, MoveKeys, game_of
from rules.written.text.inflection import singular, verb_forms, with_s
from rules.written.text.problems import mistake
from rules.written.text.pronouns import with_owners
from rules.written.text.secrecy import check_ability
from rules.written.text.sheet import HEALTH, Sheet, SheetColumn

P = TypeVar("P", bound=Phrase)

_QUOTED = re.compile(r'["“「][^"”」]*["”」]')
_PROSE = Path(__file__).with_name("prose.toml")
_MARKS = re.compile(r"[\[\]{}|~:;,()（）：、。【】\"“”「」]")
_USUAL_NAMES = {
    "deck": Wording("deck", "山札"),
    "hand": Wording("hand", "手札"),
    "discard": Wording("discard pile|discards", "捨て札"),
    "play": Wording("play area", "場"),
}
_COMMON_VERBS = ("play", "rest", "ready", "mark", "discard", "destroy", "draw")  # whose forms are taken
_MODULES = (names, cards, measures, players, conditions, moving, counting, turns)
_RULE_MODULES = (lines, requirements, choices, cards, moving, turns)


class Names(NamedTuple):
    """All that the words of a game depend on. Each of the last three has an id and a name."""

    zones: tuple[ZoneSetup, ...]
    counters: tuple[CounterSetup, ...]
    sheet: Sheet
    phases: tuple[tuple[str, Wording], ...]
    moves: tuple[tuple[str, Wording], ...]
    settings: tuple[tuple[str, Wording], ...]


def id_of(name: Wording) -> str:
    """Return the id of a phase, a move or a named number."""
    return re.sub(r"\W+", "_", plain(name.en)).strip("_")


def is_in_play(zone: ZoneSetup) -> bool:
    """Return whether a zone's cards are in play. Those of a shared row, such as a market, are not."""
    return zone.id == "play" or (
        zone.per != "table" and zone.sight == "all" and not zone.pile and zone.id != "hand"
    )


def check_damage(tree: Phrase) -> None:
    """Refuse damage to the cards of a zone that is not in play, since they would never take it."""
    for part in tree.walk():
        if isinstance(part, DamageCards | fights.StrikeCards):
            group = getattr(part.cards if isinstance(part, DamageCards) else part.victims, "group", None)
            if group and group.within and not getattr(group.within.place.pile, "in_play", True):
                raise mistake("never_in_play", place=in_words(group.within.place))


class _Enter(PutIntoPlay, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and game_of(ctx).room_in("play", ctx.seat) > 0

    def apply(self, ctx: Context, card: Card) -> None:
        is_played = ctx.source is None and card.zone == "hand"
        if game_of(ctx).room_in("play", ctx.seat) > 0:
            moving.put(ctx, [card], "play", ctx.seat, line="plays" if is_played else "put")
            if is_played:
                moving.count_as_played(ctx, card)


class _Vocabulary(Vocabulary):
    def _named(self, phrase: Phrase, japanese: Mapping[str, str] | None) -> Phrase:
        return with_owners(phrase)

    def read(self, text: str, kind: type[P], japanese: Mapping[str, str] | None = None) -> P:
        try:
            return super().read(text, kind, japanese)
        except Refusal as refusal:
            first, bare = refusal.problems[0], _QUOTED.sub("", text)
            word = first.word or "".join(re.findall("“([^”]+)”", first.message.en)[:1])
            names = sorted(
                {*(japanese or {}), *(japanese or {}).values()}, key=lambda name: (-len(name), name)
            )
            for name in names:
                if word and name.startswith(word.removesuffix("s")) and name in bare:
                    raise about(name, "unquoted_name") from None
            raise


class _CardVocabulary(_Vocabulary):
    def read_ability(self, line: str, column: str, japanese: Mapping[str, str], /) -> Ability:
        ability = super().read_ability(line, column, japanese)
        check_ability(ability.line)
        check_damage(ability.line)
        return ability


@lru_cache(maxsize=16)
def resolving(vocabulary: Vocabulary, types: tuple[str, ...]) -> Vocabulary:
    """Return the vocabulary of a game in which cards of these types are played for their effect alone."""
    other = vocabulary._extended()
    other.used_once = frozenset(types)
    return other


@lru_cache(maxsize=16)
def vocabularies(game: Names) -> tuple[Vocabulary, Vocabulary]:
    """Return the vocabulary of a game's cards, and the larger one of its rules."""
    numbers = [each.id for each in game.sheet.columns if each.kind == "number"]
    seats = [each.id for each in game.counters if each.per != "card"]
    damage = Damage(health="".join(numbers[:1]), life="".join(seats[:1]))  # which ones, the text will say
    shared: tuple[Entry, ...] = (
        *(entry for module in _MODULES for entry in module.WORDS),
        *(_Enter, TakeControl, CannotPlay, *_terms(game)),
        *((*fights.WORDS, *damage_words(damage)) if numbers or seats else ()),
    )
    roles = (
        Chosen(id, f"the {noun}", f"{name.ja}するカード", CHOSEN)
        for id, name in game.moves
        if (noun := _doer(name))
    )
    own = (*(entry for module in _RULE_MODULES for entry in module.RULE_WORDS), *fights.RULE_WORDS, *roles)
    without = ("hand", "deck", PutInto, NumberOfDifferent, Utmost, WithCompared)
    return (
        _CardVocabulary(*shared, without=without, prose=_PROSE),
        _Vocabulary(*own, *shared, *conditions.RULE_WORDS, without=without, prose=_PROSE),
    )


def _doer(move: Wording) -> str:
    """Return the word for the card that makes a move: "attacker"."""
    name = _spelled(move).en
    return verb_forms(name)[1].removesuffix("ing") + "er" if name.isascii() and name.isalpha() else ""


def _spelled(name: Wording) -> Wording:
    """Return a name as it can stand in a wording. An abbreviation such as HP keeps its capitals."""
    english, japanese = (" ".join(_MARKS.sub(" ", each).split()) or "?" for each in (name.en, name.ja))
    return Wording(english if english.isupper() else english.lower(), japanese)


def _noun(name: Wording, is_counted: bool = True) -> tuple[str, str]:
    """Return both wordings of a noun."""
    name = _spelled(name)
    one = singular(name.en)
    many = name.en if one != name.en else with_s(one)
    return f"[{one}|{many}]" if is_counted or one != name.en else f"[{one}~{many}]", name.ja


def _terms(game: Names) -> Iterator[Entry]:
    for zone in game.zones:
        name, usual = _spelled(zone.name), _USUAL_NAMES.get(zone.id, _spelled(zone.name))
        others = [_spelled(other.name) for other in game.zones if other is not zone]
        usual = Wording(
            name.en if any(each.en in usual.en.split("|") for each in others) else usual.en,
            name.ja if any(each.ja == usual.ja for each in others) else usual.ja,
        )
        yield Area(
            zone.id,
            f"[{name.en}~{usual.en}]",
            f"[{name.ja}~{usual.ja}]",
            hidden=zone.sight != "all",
            deck=zone.sight == "nobody",
            shared=zone.per == "table",
            shows_top=zone.sight == "top",
            in_play=is_in_play(zone),
        )
    for counter in game.counters:
        kind = {"card": CardCounter, "table": SharedCounter}.get(counter.per, SeatCounter)
        yield kind(
            counter.id, *_noun(counter.name, is_counted=counter.per == "card" and counter.id != "damage")
        )
    if all(counter.id != "damage" for counter in game.counters):
        yield CardCounter("damage", "damage", "ダメージ")
    alive = {type for each in game.sheet.columns if each.id in HEALTH for type in each.types}
    for word in game.sheet.types:
        if word.id != "card":
            yield Noun(word.id, *_noun(word.name), type=word.id, counter="体" if word.id in alive else "枚")
    yield Attribute("name", "[name|names]", "名前")
    yield Attribute("type", "[type|types]", "種類", tuple(word.id for word in game.sheet.types))
    for column in game.sheet.columns:
        yield from _column_terms(column)
    yield from (Setting(id, _spelled(name).en, _spelled(name).ja) for id, name in game.settings)
    for id, name in game.phases:
        yield from _phase_terms(id, _spelled(name))
    for id, name in game.moves:
        yield from _move_terms(id, _spelled(name))


def _column_terms(each: SheetColumn) -> Iterator[Entry]:
    id, name = each.id, _spelled(each.name)
    if each.kind == "number":
        yield Stat(id, f"[{name.en}~{singular(name.en)}]", name.ja)
    if each.kind in ("number", "word", "words"):
        yield Attribute(id, *_noun(name), tuple(word.id for word in each.words))
    if each.words:
        yield Category(id, name.en, name.ja)
    for word in each.words:
        spelled, test = _spelled(word.name), _has_word(id, word.id)
        if not spelled.en.isdigit():
            yield Noun(f"{id}:{word.id}", *_noun(spelled), test=test)
            yield Adjective(
                f"{id}:{word.id}", f"[{singular(spelled.en)}~{spelled.en}]", f"{spelled.ja}の", test
            )


def _has_word(column: str, word: str) -> Callable[[Context, Card], bool]:
    return lambda ctx, card: word in card.face.words.get(column, ())


def _phase_terms(id: str, name: Wording) -> Iterator[Entry]:
    english, japanese = name.en.removesuffix(" phase"), re.sub("フェイズ$|フェーズ$", "", name.ja)
    yield Occasion(f"phase:{id}", f"{english} phase", f"{japanese}フェイズ開始時")
    yield Timing(
        id, f"during [the~a] {english} phase", f"{japanese}フェイズ中", lambda ctx: ctx.game.state.phase == id
    )


def _marked(mark: str, wanted: bool = True) -> Callable[[Context, Card], bool]:
    return lambda ctx, card: (card.marks.get(mark) == ctx.game.state.turn) == wanted


def _move_terms(id: str, name: Wording) -> Iterator[Entry]:
    (does, doing, done), ja, keys = verb_forms(name.en), name.ja, MoveKeys.of(id)
    yield MoveName(id, f"[{does}|{name.en}]", ja)
    yield Flag(keys.barred, f"cannot {name.en}", f"は{ja}できない")
    yield Flag(keys.spared, f"cannot be {done}", f"は{ja}されない")
    yield Flag(keys.first, f"must be {done} first", f"は先に{ja}されなければならない")
    if name.en not in _COMMON_VERBS:
        yield Deed(keys.made, f"[{does}|{name.en}]", f"が{ja}した")
        yield Happening(keys.made, f"[{does}|{name.en}]", f"が{ja}した")
        yield Happening(keys.aimed, f"[is|are] {done}", f"が{ja}された")
        yield Adjective(MADE_BY + id, doing, f"{ja}[した~している|中の]", _marked(MADE_BY + id))
        yield Adjective(f"not {MADE_BY}{id}", f"non-{doing}", f"{ja}していない", _marked(MADE_BY + id, False))
        yield Adjective(AIMED_AT + id, done, f"{ja}[された~されている]", _marked(AIMED_AT + id))
        yield Adjective(
            f"not {AIMED_AT}{id}", f"un{done}", f"{ja}されていない", _marked(AIMED_AT + id, False)
        )
