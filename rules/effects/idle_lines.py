"""Finding lines that read well, and can never do anything in their game and set.

Each test errs towards silence: it speaks only where the ruleset says enough to be sure.
"""

from collections.abc import Iterator
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rules.effects.phrases.ability import ParsedAbility
from rules.effects.phrases.advanced.amounts import CoinShows, Flip
from rules.effects.phrases.advanced.choices import ChooseNumber, ChooseWord, OfChosen
from rules.effects.phrases.advanced.creating import CreateToken
from rules.effects.phrases.advanced.keywords import Keywords, Mention, With
from rules.effects.phrases.advanced.moments import EndFight, InAnswerTo, RightAfter
from rules.effects.phrases.advanced.placing import Attach, SetAside
from rules.effects.phrases.advanced.prices import Priced, Reprice, ToPlay
from rules.effects.phrases.advanced.protection import Prevent
from rules.effects.phrases.card_verbs import (
    AddCounters,
    CardAction,
    Destroy,
    Grant,
    PutInDiscard,
    Ready,
    Rest,
)
from rules.effects.phrases.cards import All, Cards, Choice, Relative, That, This
from rules.effects.phrases.conditions import Gauge
from rules.effects.phrases.entering import PutIntoPlay, TakeControl
from rules.effects.phrases.groups import Group
from rules.effects.phrases.lines import Activate, Always, At, When, WhenPlayed
from rules.effects.phrases.nouns import Happening
from rules.effects.phrases.player_verbs import Discard, Negate, Roll
from rules.effects.phrases.statics import Boost
from rules.effects.phrases.value_verbs import SetsValue
from rules.effects.problems import sentence
from rules.effects.runtime.costs import COST
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.errors import Problem
from rules.kernel.flow.game import Game
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Text, Wording, say

_NEED_PLAY = (Destroy, Rest, Ready, AddCounters, Grant, TakeControl, SetsValue, Attach)
# The events that a card has although it never stays in play.
_OUT_OF_PLAY = ("played", "discarded", "buried", "deals_damage", "damages_player", "destroys")


class IdleLine(NamedTuple):
    """The card with such a line, and the warning at its cell."""

    key: str
    problem: Problem


_found: WeakKeyDictionary[CardSet, list[IdleLine]] = WeakKeyDictionary()


def idle_lines(ruleset: Ruleset, cards: CardSet) -> list[IdleLine]:
    """Return a warning for each line of a set with a part that can never do anything. The header is row 1."""
    if cards not in _found:
        checker = _Checker(ruleset.for_cards(cards), cards)
        _found[cards] = [
            IdleLine(face.key, Problem(message, row=place + 2, column=ability.column))
            for place, face in enumerate(cards.faces.values())
            for ability in face.abilities
            if isinstance(ability, ParsedAbility) and (message := checker.warning(face, ability))
        ]
    return _found[cards]


def _group_of(cards: Cards) -> Group | None:
    return cards.group if isinstance(cards, All | Choice) else None


class _Checker:
    def __init__(self, ruleset: Ruleset, cards: CardSet) -> None:
        self._ruleset, self._cards = ruleset, cards
        self._reasons: dict[tuple[str, Phrase], Text | None] = {}  # many cards of a large set share a line
        lines = {
            each.line for face in cards.faces.values() for each in face.abilities if hasattr(each, "line")
        }
        self._lines = lines | {each.line for each in ruleset.own_lines if hasattr(each, "line")}
        self._keywords: set[str] | None = None

    def warning(self, face: Face, ability: ParsedAbility) -> Wording | None:
        """Return what is wrong with one line, or None."""
        if (face.type, ability.line) not in self._reasons:
            self._reasons[face.type, ability.line] = next(self._of_line(face.type, ability), None)
        reason = self._reasons[face.type, ability.line] or next(self._of_card(face, ability), None)
        if reason is None:
            return None
        return sentence("idle", self._ruleset.words, card=face.name, text=ability.text, reason=reason)

    def _never_in_play(self, types: set[str]) -> Text | None:
        is_never = bool(types) and types <= set(self._ruleset.never_in_play)
        return say("idle.never_in_play", type=say(f"type.{min(types)}")) if is_never else None

    def _types_of(self, cards: Cards, own: str) -> set[str]:
        """Return the types that a phrase's cards must have, or none if it could be any."""
        if (group := _group_of(cards)) is None:
            return {own} if isinstance(cards, This) else set()
        types = {noun.type for noun in (group.noun, *([group.also.noun] if group.also else []))}
        return set() if "" in types else types

    def _of_line(self, type: str, ability: ParsedAbility) -> Iterator[Text]:
        body, phrases = ability.body, list(ability.line.walk())
        is_own_event = (
            isinstance(body, When) and ability.is_about_itself and body.happening.id in _OUT_OF_PLAY
        )
        works_anywhere = ability.zones or is_own_event or isinstance(body, WhenPlayed | Keywords | ToPlay)
        if not works_anywhere and (reason := self._never_in_play({type})):
            yield reason
        yield from self._of_trigger(type, ability)
        if isinstance(body, Always):
            yield from self._of_subject(body.cards, type, body.quality)
        for each in phrases:
            if isinstance(each, Negate) and not self._can_answer(type, ability, each):
                yield say("idle.no_response")
            elif isinstance(each, InAnswerTo) and not self._can_answer(type, ability, Negate()):
                yield say("idle.never_answers")
            elif isinstance(each, EndFight) and not self._can_fight(type, ability, each):
                yield say("idle.no_fight")
            elif isinstance(each, PutIntoPlay):
                yield from self._of_entering(each, type, ability)
            elif isinstance(each, _NEED_PLAY):
                subject = each.attachments if isinstance(each, Attach) else each.cards
                yield from self._of_subject(subject, type, getattr(each, "quality", None))
            elif isinstance(each, Reprice | Priced):
                yield from self._lacking(self._types_of(each.cards, type), COST)
            elif isinstance(each, CreateToken) and (made := self._cards.named(each.name.text)):
                yield from filter(None, [self._never_in_play({made.type})])
            elif isinstance(each, With) and each.__class__ is With and not self._is_had(each.keyword.id):
                yield say("idle.no_keyword", name=each.keyword.definition.name)
        yield from _undefined(ability, phrases)

    def _of_trigger(self, type: str, ability: ParsedAbility) -> Iterator[Text]:
        body, vocabulary = ability.body, self._ruleset.vocabulary
        happenings = getattr(vocabulary, "of_kind", lambda kind: ())(Happening)
        if isinstance(body, WhenPlayed | ToPlay):
            happening, types = next((each for each in happenings if each.id == "played"), None), {type}
        elif isinstance(body, When):
            happening, types = body.happening, self._types_of(body.cards, type)
        else:
            return
        if happening is not None and happening.types and types and types.isdisjoint(happening.types):
            yield say("idle.never_happens", type=say(f"type.{min(types)}"))

    def _of_subject(self, cards: Cards, own: str, quality: object) -> Iterator[Text]:
        """Give what is wrong with the cards of a verb or a quality that works only in play."""
        group, types = _group_of(cards), self._types_of(cards, own)
        keys = quality.keys() if isinstance(quality, Boost) else []
        if group is not None and group.within is not None:
            return
        if COST not in keys and (reason := self._never_in_play(types)):
            yield reason
        if keys and all(reasons := [next(self._lacking(types, key), None) for key in keys]):
            yield from filter(None, reasons[:1])

    def _lacking(self, types: set[str], key: str) -> Iterator[Text]:
        column = next((each for each in self._ruleset.columns if each.id == key), None)
        if types and column is not None and column.types and types.isdisjoint(column.types):
            yield say("idle.no_number", type=say(f"type.{min(types)}"), number=say(f"column.{key}"))

    def _of_entering(self, verb: PutIntoPlay, type: str, ability: ParsedAbility) -> Iterator[Text]:
        group, body = _group_of(verb.cards), ability.body
        has_stayed = (
            not ability.zones and isinstance(body, WhenPlayed | Activate | At) and _first(ability) is verb
        )
        if reason := self._never_in_play(self._types_of(verb.cards, type)):
            yield reason
        elif (group is not None and group.within is None) or (isinstance(verb.cards, This) and has_stayed):
            yield say("idle.already_in_play")

    def _can_answer(self, type: str, ability: ParsedAbility, verb: Negate) -> bool:
        ruleset, body = self._ruleset, ability.body
        if verb.answers:
            return isinstance(body, When) and body.happening.id in verb.answers
        is_usual = verb.__class__.possible is Negate.possible and ruleset.game.responses is Game.responses
        if ruleset.turn is None or not is_usual:
            return True
        moves = [move for move in ruleset.turn.responses.each if not move.types or type in move.types]
        if isinstance(body, WhenPlayed | Activate):
            return any((move.verb == "activate") == isinstance(body, Activate) for move in moves)
        return False  # a trigger waits until the chain has resolved

    def _can_fight(self, type: str, ability: ParsedAbility, verb: EndFight) -> bool:
        if isinstance(ability.body, WhenPlayed):
            return verb.works_on_arrival or type in getattr(self._ruleset.vocabulary, "used_once", (type,))
        return not isinstance(ability.body, At)

    def _is_had(self, keyword: str) -> bool:
        if self._keywords is None:
            self._keywords = set()
            waiting = list(self._lines)
            for line in waiting:  # grows as it goes
                for each in line.walk():
                    if isinstance(each, Mention) and each.keyword.id not in self._keywords:
                        self._keywords.add(each.keyword.id)
                        waiting += each.keyword.definition.lines({})
                    elif inner := getattr(each, "line", None) or getattr(each, "action", None):
                        waiting.append(inner)
        return keyword in self._keywords

    def _of_card(self, face: Face, ability: ParsedAbility) -> Iterator[Text]:
        """Give the words that refer to something that no line of the card does."""
        for each in ability.line.walk():
            if isinstance(each, OfChosen) or _is(each, "set_aside"):
                needed = ChooseWord if isinstance(each, OfChosen) else SetAside
                made = (part for other in face.abilities for part in other.line.walk())
                if not any(isinstance(part, needed) for part in made):
                    yield say("idle.undefined", words=in_words(each))


def _is(phrase: Phrase, id: str) -> bool:
    return isinstance(phrase, Gauge | Relative) and phrase.id == id


def _first(ability: ParsedAbility) -> Phrase | None:
    """Return the verb that comes before all else, if there is no cost."""
    if ability.costs or ability.effect is None:
        return None
    return next(ability.effect.sentences[0].step.actions(), None)


def _steps_behind(phrase: Phrase) -> tuple[type, ...]:
    """Return the kinds of step to which a word such as "the roll" refers, if it is such a word."""
    if isinstance(phrase, CoinShows):
        return (Flip,)
    if _is(phrase, "discarded"):
        return Discard, PutInDiscard, Destroy
    if _is(phrase, "roll"):
        return (Roll,)
    return (ChooseNumber,) if _is(phrase, "chosen") else ()


def _undefined(ability: ParsedAbility, phrases: list[Phrase]) -> Iterator[Text]:
    """Give the words that refer to something that the line never does."""
    for each in phrases:
        needed = _steps_behind(each)
        replaces_nothing = isinstance(each, Prevent) and not any(k.startswith("would:") for k in ability.keys)
        if replaces_nothing or (needed and not any(isinstance(other, needed) for other in phrases)):
            yield say("idle.undefined", words=in_words(each))
    is_first = not ability.costs and not any(isinstance(each, RightAfter | InAnswerTo) for each in phrases)
    if isinstance(ability.body, WhenPlayed | Activate | At) and ability.effect and is_first:
        step = ability.effect.sentences[0].step
        if isinstance(step, CardAction) and isinstance(step.cards, That):
            yield say("idle.undefined", words=in_words(step.cards))
