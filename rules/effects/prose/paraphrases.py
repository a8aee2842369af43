"""Other ways to put a phrase together. Each is read as the canonical phrase that it stands for."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, ClassVar, Protocol, TypeVar

from msgspec import defstruct
from msgspec.structs import replace

from rules.effects.phrases.advanced.keywords import Mention, Perform, Reminder
from rules.effects.phrases.advanced.qualities import ActionPer, BoostPer, Per
from rules.effects.phrases.card_verbs import PutInDiscard
from rules.effects.phrases.cards import All, Cards, Choice, Fixed, One, Several, This
from rules.effects.phrases.groups import Detail, Group, Within
from rules.effects.phrases.lines import Activate, Body, Costs, For, Limit, Line, Prefix
from rules.effects.phrases.nouns import Duration, Noun, Trait
from rules.effects.phrases.players import PlayerTerm, Side, Whose
from rules.effects.phrases.selectors import AtRandom
from rules.effects.phrases.statics import Boost, Quality
from rules.effects.phrases.steps import Action, Effect, Sentence, Step, Unconditional
from rules.effects.phrases.tokens import Amount
from rules.effects.prose.unresolved import (
    IN_PLAY,
    UNSAID,
    Having,
    HeldBy,
    It,
    Lying,
    NoOpening,
    PlayOnly,
    mentions,
)
from rules.effects.syntax.phrase import MANY, ONE, Blank, Phrase, Token, spelled, template
from rules.kernel.words import Language

P = TypeVar("P", bound=Phrase)


class Fill(Protocol):
    """Makes a phrase from its English wording and what fills the blanks, with the game's own classes."""

    def __call__(self, kind: type[P], wording: str, /, **fields: Phrase) -> P | None: ...


class Paraphrase(Phrase, frozen=True):
    """A way to say a phrase of some `kind`. It has a wording in one language or in both."""

    kind: ClassVar[type[Phrase]]

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        """Return the phrase that it stands for, or None. `typed` is its text, folded."""
        raise NotImplementedError


class Row(Paraphrase, frozen=True):
    """A paraphrase from a table. It `means` a canonical English wording with the same blanks."""

    means: ClassVar[str]
    crossings: ClassVar[tuple[tuple[str, str], ...]]  # pairs of blanks that the meaning has in reverse

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        fields = {name: getattr(self, name) for name in self.__struct_fields__}
        for earlier, later in self.crossings:  # "destroy a card if it is rested" tests no card yet
            if mentions(fields[later], It) and any(map(_is_another_card, fields[earlier].walk())):
                return None
        meant = fill(self.kind, self.means, **fields)
        return None if meant is None or self.turns_you_around(meant) else meant

    def turns_you_around(self, meant: Phrase) -> bool:
        """Return whether it says "you" or "enemy" of a rule for other players, where "you" would be them."""
        if not isinstance(meant, For) or getattr(meant.players, "id", "") == "you":
            return False
        said = (each for part in self.parts() if part != meant.players for each in _worded(part))
        return any(isinstance(e, Whose | Side | PlayerTerm) and e.id in ("you", "enemy") for e in said)


def _worded(phrase: Phrase) -> Iterator[Phrase]:
    """Give a phrase and those in its blanks, but none that it only keeps for its own use."""
    yield phrase
    for blank in template(type(phrase), phrase.en):
        if isinstance(blank, Blank) and (value := getattr(phrase, blank.name)):
            for each in value if blank.repeats else [value]:
                yield from _worded(each)


def _is_another_card(phrase: Phrase) -> bool:
    return isinstance(phrase, Cards) and not isinstance(phrase, This | It)


def row(
    kind: str, means: str, way: str, language: Language, kinds: Mapping[str, type[Phrase]]
) -> type[Row] | None:
    """Return a row of a table, or None if the game lacks a kind of phrase that it names.

    A blank is named after its kind, with a digit after it if there are two: `{Stat2}`.
    """
    blanks = tuple((name, kinds.get(name.rstrip("23"))) for name in re.findall(r"\{(\w+)", way))
    is_possible = kind in kinds and all(each for _, each in blanks)
    return _row(kinds[kind], means, way, language, blanks) if is_possible else None


@cache
def _row(kind: type[Phrase], means: str, way: str, language: Language, blanks: Any) -> type[Row]:
    typed, meant = [name for name, _ in blanks], re.findall(r"\{(\w+)", means)
    used = [name for name in typed if name in meant]
    crossings = tuple(
        (name, other)
        for at, name in enumerate(used)
        for other in used[at:]
        if meant.index(other) < meant.index(name)
    )
    members = {"kind": kind, "means": means, language: way, "crossings": crossings}
    return defstruct("Row", blanks, bases=(Row,), namespace=members, frozen=True, module=__name__)  # type: ignore[return-value]


def changed(phrase: P, change: Callable[[Phrase], Phrase]) -> P:
    """Return a phrase with `change` applied to each phrase in its blanks, in the order of the English."""
    fields: dict[str, object] = {}
    for blank in template(type(phrase), phrase.en):
        if isinstance(blank, Blank) and (value := getattr(phrase, blank.name)):
            fields[blank.name] = tuple(map(change, value)) if blank.repeats else change(value)
    return replace(phrase, **fields) if fields else phrase


def lasting(phrase: P, duration: Duration) -> P:
    """Return a phrase with a duration wherever it has none."""
    return changed(phrase, lambda part: duration if part == UNSAID else lasting(part, duration))


def in_order(group: Group) -> Group | None:
    """Return a group with its side, adjectives and place in their own blanks. None if one is said twice."""
    sides = [each.side for each in group.details if isinstance(each, HeldBy)]
    places = [each.within for each in group.details if isinstance(each, Lying)]
    if group.side:
        sides.append(group.side)
    if group.within:
        places.append(group.within)
    traits = tuple(each.trait for each in group.details if isinstance(each, Having))
    details = tuple(each for each in group.details if not isinstance(each, HeldBy | Lying | Having))
    if len(details) == len(group.details):
        return group
    if len(set(sides)) > 1 or len(places) > 1 or (traits and group.also):
        return None
    side, within = next(iter(sides), None), next(iter(places), None)
    return replace(group, side=side, within=within, traits=traits + group.traits, details=details)


class SideFirst(Paraphrase, frozen=True):
    """A side before a whole group, so that a table's row can add one."""

    kind = Group
    side: Side
    group: Group
    en = "{side} {group}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return replace(self.group, side=self.side) if self.group.side in (None, self.side) else None


class TraitFirst(Paraphrase, frozen=True):
    """An adjective before the side: "other friendly minions"."""

    kind = Group
    trait: Trait
    group: Group
    en = "{trait} {group}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return replace(self.group, traits=(self.trait, *self.group.traits))


class DetailLast(Paraphrase, frozen=True):
    """A detail or a place after a whole group, so that a table's row can add one."""

    kind = Group
    group: Group
    detail: Detail
    en = "{group} {detail}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        group = in_order(replace(self.group, details=(*self.group.details, self.detail)))
        return group and group.settled()


class Plural(Paraphrase, frozen=True):
    """A plural that means all the cards: "enemy helpers". The singular is taken for a mistake."""

    kind = Fixed
    group: Group
    en = "{group}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        one, many = noun_forms(self.group.noun)
        if one == many:
            is_plural = self.group.side is not None and self.group.side.id in ("you", "team")
        else:
            is_plural = (
                not re.search(rf"(?<!this )\b{re.escape(one)}\b(?! cards)", typed) and typed != "cards"
            )
        return All(self.group) if is_plural else None


def noun_forms(noun: Noun) -> list[str]:
    """Return a noun's English singular and plural."""
    return [" ".join(spelled(noun, noun.english, number, lambda *_: ())).lower() for number in (ONE, MANY)]


def has_plural(noun: Noun) -> bool:
    """Return whether a noun's English plural differs from its singular."""
    return len(set(noun_forms(noun))) > 1


class QualityPer(Paraphrase, frozen=True):
    """A bonus in any wording, followed by "for each …"."""

    kind = Quality
    quality: Quality
    per: Per
    en = "{quality} {per}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return BoostPer(self.quality.changes, self.per) if type(self.quality) is Boost else None


class QualityAnd(Paraphrase, frozen=True):
    """Two qualities in any wordings. Two bonuses are one."""

    kind = Quality
    first: Quality
    second: Quality
    en = "{first} and {second}"
    ja = "{first}、{second}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        if type(self.first) is Boost and type(self.second) is Boost:
            return Boost(self.first.changes + self.second.changes)
        return fill(Quality, "{first} and {second}", first=self.first, second=self.second)


class Timed(Paraphrase, frozen=True):
    """A duration at the front of a sentence."""

    kind = Sentence
    duration: Duration
    step: Step
    en = "{duration}, {step}"
    ja = "{duration}、{step}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        timed = lasting(self.step, self.duration)
        return Unconditional(timed) if timed != self.step else None


def from_hand(discard: PutInDiscard, fill: Fill) -> Phrase | None:
    """Return what "discard a card" means to a player: from the hand, unless it says from where."""
    cards = discard.cards
    if not isinstance(cards, One | Several | AtRandom) or IN_PLAY in cards.group.details or cards.group.zones:
        return discard
    group, hand = cards.group, fill(Within, "in §own hand")
    if group.within is not None:
        if group.within.place.pile.id != "hand" or group.within.place.whose.id not in ("you", "they", "own"):
            return discard
    elif group.side is not None:
        return None if group.any_card else discard
    if not group.any_card:
        return replace(discard, cards=replace(cards, group=replace(group, within=group.within or hand)))
    count = cards.count if isinstance(cards, Several) else Amount(1)
    wording = "discard {count} at random" if isinstance(cards, AtRandom) else "discard {count}"
    return fill(Action, wording, count=count)


class Colon(Token, frozen=True):
    """A colon for which a comma will not do."""

    pattern: ClassVar[re.Pattern[str]] = re.compile(":")
    hint = ":"

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Colon":
        return cls()


class CostsFirst(Paraphrase, frozen=True):
    """An activated ability as "costs: effect"."""

    kind = Body
    costs: tuple[Action, ...]
    colon: Colon
    effect: Effect
    en = "{costs:,} {colon} {effect}"
    ja = "{costs:、}{colon}{effect}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return fill(Activate, "activate {costs}: {effect}", costs=Costs(self.costs), effect=self.effect)


class BareEffect(Paraphrase, frozen=True):
    """An effect with no opening. "This gets +1 HP" is no such effect, as it always holds."""

    kind = Body
    effect: Effect
    en = ja = "{effect}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        holds = all(_could_always_hold(each.step) for each in self.effect.sentences)
        return None if holds else NoOpening(self.effect)


def _could_always_hold(step: Phrase) -> bool:
    if isinstance(step, ActionPer):
        step = step.action
    return getattr(step, "duration", None) == UNSAID and not mentions(step, Choice)


class Stop(Token, frozen=True):
    """What ends a sentence."""

    pattern: ClassVar[re.Pattern[str]] = re.compile("[.;。]")
    hint = "."

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Stop":
        return cls()


class LimitsFirst(Paraphrase, frozen=True):
    """A line's limits as a first sentence: "Play only during an attack"."""

    kind = Line
    limit: PlayOnly
    stop: Stop
    line: Line
    en = ja = "{limit}{stop}{line}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return replace(self.line, prefixes=(Prefix(self.limit), *self.line.prefixes))


class LimitsLast(Paraphrase, frozen=True):
    """A line's limits as a last sentence: "Use only once a turn"."""

    kind = Line
    line: Line
    stop: Stop
    limits: tuple[Limit, ...]
    en = (
        "{line} {stop} [use~activate|do|trigger|] [this~] [ability~effect|] "
        "[only~triggers only|can only be used|can be used only|only triggers] {limits:,}"
    )
    ja = (
        "{line}{stop}[この効果は~この能力は|]{limits:、}[に~][のみ~だけ|しか|]"
        "[使える~発動できる|使えない|発動しない|発動できない|使用できない|プレイできる]"
    )

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return replace(self.line, prefixes=(*self.line.prefixes, *map(Prefix, self.limits)))


class LimitsInBrackets(LimitsLast, frozen=True):
    stop: Stop | None  # type: ignore[assignment]
    en = "{line} {stop} ([~only] {limits:,} [.~])"
    ja = "{line}{stop}（{limits:、}[。~]）"


class Reminded(Paraphrase, frozen=True):
    """A line with a keyword, and then its reminder text. Other text in brackets may be a rule."""

    kind = Line
    line: Line
    stop: Stop
    reminders: tuple[Reminder, ...]
    en = ja = "{line}{stop}{reminders}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return self.line if self.reminders and mentions(self.line, Mention, Perform) else None


GROUPS = (SideFirst, TraitFirst)
WORDS = (
    *(*GROUPS, Plural, QualityPer, QualityAnd, Timed, CostsFirst),
    *(LimitsFirst, LimitsLast, LimitsInBrackets, Reminded),
)
