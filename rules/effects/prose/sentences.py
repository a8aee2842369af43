"""Steps in sentences, with full stops, "and" and "then"."""

import re
from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import rewritten
from rules.effects.phrases.advanced.choices import ChooseCards, UpTo
from rules.effects.phrases.advanced.placing import AttachedTo
from rules.effects.phrases.card_verbs import CardAction, Grant
from rules.effects.phrases.cards import Cards, Choice, One, Target, That, This
from rules.effects.phrases.conditions import Conditions
from rules.effects.phrases.lines import Body, Costs
from rules.effects.phrases.nouns import Duration
from rules.effects.phrases.players import PlayerTerm
from rules.effects.phrases.steps import (
    Action,
    Effect,
    If,
    IfInstead,
    IfYouDo,
    May,
    Others,
    OthersMay,
    Otherwise,
    Sentence,
    Step,
    Unconditional,
)
from rules.effects.phrases.tokens import Amount
from rules.effects.prose.paraphrases import Fill, Paraphrase, Stop, changed, lasting
from rules.effects.prose.unresolved import UNSAID, It, OnChosen, Picked, PickedSome, ThatOne, mentions
from rules.effects.syntax.phrase import Phrase, Token, write

# "…and loses 2" is said of the same player, and "…and draw 2" of you. Japanese keeps its subject.
_SAME_SUBJECT = re.compile(r"(?:(?:and|then|,) *)*(?:[a-z]+s|may)\b|(?!.*(?:自分|あなた)は).*[^ -~]")


class And(Token, frozen=True):
    """What joins two steps of one sentence."""

    pattern: ClassVar[re.Pattern[str]] = re.compile(r"(?i)(?:, *)?(?:and(?: +then)?|then)|[,、]")
    hint = "and"

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "And":
        return cls()


class Continuation(Phrase, frozen=True):
    """A further step of a sentence."""

    sentence: Sentence
    keeps_subject: bool
    is_japanese: bool


class NextClause(Paraphrase, frozen=True):
    kind = Continuation
    joint: And
    sentence: Sentence
    en = "{joint} [~also] {sentence}"
    ja = "{joint}[~その後|さらに]、{sentence}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return Continuation(self.sentence, bool(_SAME_SUBJECT.match(typed)), not typed[-1:].isascii())


class Statement(Phrase, frozen=True):
    """The steps of one sentence, up to its full stop."""

    sentences: tuple[Sentence, ...]


class Clauses(Paraphrase, frozen=True):
    """A sentence of several steps. An "if", a "may", a player or a duration at its front holds for all."""

    kind = Statement
    first: Sentence
    more: tuple[Continuation, ...]
    en = ja = "{first}{more}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        sentences = [self.first]
        for clause in self.more:
            if (joined := _joined(sentences[-1], clause, fill)) is None:
                return None
            sentences[-1:] = joined
        said = {each for one in sentences for each in one.walk() if isinstance(each, Duration)} - {UNSAID}
        if self.more and len(said) == 1:
            sentences = [lasting(each, *said) for each in sentences]
        return Statement(tuple(sentences))


def _joined(before: Sentence, clause: Continuation, fill: Fill) -> list[Sentence] | None:
    """Return the sentences that say one step and then the next, or None if it could mean two things."""
    last, step = before.step, clause.sentence.step
    if not isinstance(clause.sentence, Unconditional):
        is_plain = isinstance(before, Unconditional) and not isinstance(last, May | Others)
        return [before, clause.sentence] if is_plain or isinstance(clause.sentence, Otherwise) else None
    if clause.is_japanese and (acting := _on_chosen(last, step)):
        return [replace(before, step=acting)]
    if clause.is_japanese and isinstance(step, May):  # てもよい may reach back to the first step, or not
        return None
    if isinstance(last, Others) and clause.keeps_subject and not isinstance(step, Grant | Others):
        if isinstance(last, OthersMay) or not isinstance(last.players, PlayerTerm):
            return None
        if (theirs := fill(Step, "{players} {step}", players=last.players, step=step)) is None:
            return None
        step = theirs
    elif isinstance(last, OthersMay):
        return None
    if isinstance(before, Unconditional):
        return [before, IfYouDo(step) if isinstance(last, May) else Unconditional(step)]
    if isinstance(last, May):
        both = fill(Step, "({first}; if you do, {second})", first=last, second=step)
    elif before.hangs:
        return [before, replace(before, step=step)]
    else:
        both = fill(Step, "({first}; {second})", first=last, second=step)
    return None if both is None else [replace(before, step=both)]


def _on_chosen(choosing: Step, step: Step) -> Step | None:
    """Return the one step that Japanese says as "choose a card, and do this to it"."""
    if type(choosing) is Others:
        acting = _on_chosen(choosing.action, step)
        return acting and replace(choosing, action=acting).settled()  # type: ignore[return-value]
    verb = step.action if isinstance(step, May) else step
    refers_back = isinstance(getattr(verb, "cards", None), It | That | ThatOne)
    if not isinstance(choosing, ChooseCards) or not refers_back:
        return None
    verb = replace(verb, cards=_picked(choosing.cards))
    return replace(step, action=verb) if isinstance(step, May) else verb


def _picked(cards: Cards) -> Cards:
    if isinstance(cards, UpTo):
        return PickedSome(cards.group, cards.count)
    return Picked(cards.group) if isinstance(cards, One) else cards


class NextStatement(Phrase, frozen=True):
    stop: Stop
    statement: Statement
    en = "{stop} [~then|also|after that|afterwards|finally], {statement}"
    ja = "{stop}[~その後|さらに|また]、{statement}"


class Statements(Paraphrase, frozen=True):
    """An effect in whole sentences."""

    kind = Effect
    first: Statement
    more: tuple[NextStatement, ...]
    en = ja = "{first}{more}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        sentences = list(self.first.sentences)
        if isinstance(sentences[0], OtherAmount):
            return None
        for each in (sentence for more in self.more for sentence in more.statement.sentences):
            if isinstance(each, IfInstead | OtherAmount):
                if (replacing := _replacing(sentences.pop(), each)) is None:
                    return None
                sentences += replacing
            else:
                sentences.append(each)
        return Effect(tuple(each for sentence in sentences for each in _with_host_chosen(sentence)))


def _with_host_chosen(sentence: Sentence) -> list[Sentence]:
    """Return "rest all gear on target runner" as a choice of the runner, and then the step."""
    hosts = [each.host for each in sentence.walk() if isinstance(each, OnChosen)]
    if len(hosts) != 1 or not isinstance(sentence, Unconditional) or mentions(sentence, Others, May):
        return [sentence]

    def change(part: Phrase) -> Phrase | None:
        if type(part) is Target and mentions(part, OnChosen):  # a target could not wait for that choice
            return One(rewritten(part.group, change))
        return AttachedTo(That()) if isinstance(part, OnChosen) else None

    return [Unconditional(ChooseCards(hosts[0])), rewritten(sentence, change)]


def _chosen_first(step: Step) -> tuple[list[Sentence], Step]:
    """Return a step's choice of cards as a sentence of its own, so that a condition can ask about them."""
    if isinstance(step, CardAction) and isinstance(step.cards, Choice):
        return [Unconditional(ChooseCards(step.cards))], replace(step, cards=That())
    return [], step


def _replacing(usual: Sentence, other: "IfInstead | OtherAmount") -> list[Sentence] | None:
    if not isinstance(usual, Unconditional):
        return None
    is_about_it = isinstance(other, OtherAmount) or mentions(other, It, That, ThatOne)
    choosing, step = _chosen_first(usual.step) if is_about_it else ([], usual.step)
    if mentions(step, Choice) and is_about_it:
        return None
    if isinstance(other, IfInstead):
        return [*choosing, If(other.step, other.conditions), Otherwise(step)]
    amounts = [each for each in step.parts() if isinstance(each, Amount)]
    if len(amounts) != 1 or other.verb.word not in write(step, "en").split()[:1]:
        return None
    bigger = changed(step, lambda part: other.count if part is amounts[0] else part)
    return [*choosing, If(bigger, other.conditions), Otherwise(step)]


class Verb(Token, frozen=True):
    word: str
    pattern: ClassVar[re.Pattern[str]] = re.compile("[a-z]+")
    hint = "§verb"

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Verb":
        return cls(text)


class OtherAmount(Phrase, frozen=True):
    """The step before, with another number: "If …, remove 3 instead"."""

    conditions: Conditions
    verb: Verb
    count: Amount
    en = ja = "if {conditions}, {verb} {count} [~damage] instead"


class OtherAmountStatement(Paraphrase, frozen=True):
    kind = Statement
    other: OtherAmount
    en = "{other}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return Statement((self.other,))  # type: ignore[arg-type]


class IfAfter(Paraphrase, frozen=True):
    """A step with its condition after it: "Destroy target card if it is rested"."""

    kind = Statement
    step: Step
    conditions: Conditions
    en = "{step} if {conditions}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        is_about_it = mentions(self.conditions, It, That, ThatOne)
        choosing, step = _chosen_first(self.step) if is_about_it else ([], self.step)
        others = [
            each for each in step.walk() if isinstance(each, Cards) and not isinstance(each, This | That | It)
        ]
        return None if is_about_it and others else Statement((*choosing, If(step, self.conditions)))


class MayTo(Paraphrase, frozen=True):
    """An optional cost with what it buys: "You may discard a card to draw two"."""

    kind = Statement
    cost: Action
    step: Step
    en = "[you~] may {cost} to {step}"
    ja = "{cost}[ことで~ことにより]、{step}ことができる"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return Statement((Unconditional(May(self.cost)), IfYouDo(self.step)))


class Optional(Paraphrase, frozen=True):
    """An optional effect with its costs or targets first: "You can discard 1 card; draw 2"."""

    kind: ClassVar[type[Phrase]] = Effect
    costs: tuple[Action, ...]
    effect: Effect
    en = "you can {costs:and}; {effect}"
    ja = "{costs:、}、発動[できる~することができる]。{effect}"

    def parted(self) -> tuple[tuple[Action, ...], Effect]:
        """Return what is paid, and the effect with its targets."""
        sentences = list(self.effect.sentences)
        for choosing in (each for each in reversed(self.costs) if isinstance(each, ChooseCards)):
            first = sentences[0]
            if isinstance(first, Unconditional) and (acting := _on_chosen(choosing, first.step)):
                sentences[0] = Unconditional(acting)
            else:
                sentences.insert(0, Unconditional(replace(choosing, cards=_picked(choosing.cards))))
        paid = tuple(each for each in self.costs if not isinstance(each, ChooseCards))
        return paid, Effect(tuple(sentences))

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        paid, effect = self.parted()
        steps = [each.step for each in effect.sentences if isinstance(each, Unconditional)]
        paying = Effect(tuple(map(Unconditional, paid)) or effect.sentences[:1])
        if len(steps) == len(effect.sentences):
            asking = fill(Sentence, "may ({paying})", paying=paying)
            return asking and Effect((asking, *map(IfYouDo, steps if paid else steps[1:])))
        if not paid:
            return fill(Effect, "may ({effect})", effect=effect)
        return fill(Effect, "may ({paying}); if you do, ({effect})", paying=paying, effect=effect)


class OptionalAndFree(Optional, frozen=True):
    en = "§free {costs} {effect}"
    ja = "発動[できる~することができる]。{costs}{effect}"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return None if self.costs else super().meaning(typed, fill)


class OptionalAlone(Optional, frozen=True):
    """The same with no trigger before it, which makes it an activated ability."""

    kind = Body

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        paid, effect = self.parted()
        if not paid:
            return fill(Body, "activate: {effect}", effect=effect)
        return fill(Body, "activate {costs}: {effect}", costs=Costs(paid), effect=effect)


WORDS = (
    *(NextClause, MayTo, Clauses, IfAfter, OtherAmount, OtherAmountStatement, NextStatement),
    *(Optional, OptionalAndFree, OptionalAlone, Statements),
)
# Where a text is one step or two, it is one.
LONGEST_FIRST = (Sentence, Statement, Continuation, NextStatement)
