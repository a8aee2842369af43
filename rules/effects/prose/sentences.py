"""Steps in sentences, with full stops, "and" and "then"."""

import re
from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from rules.effects.phrases.card_verbs import Grant
from rules.effects.phrases.cards import Target
from rules.effects.phrases.nouns import Duration
from rules.effects.phrases.players import PlayerTerm
from rules.effects.phrases.steps import (
    Action,
    Effect,
    If,
    IfYouDo,
    May,
    Others,
    OthersMay,
    Otherwise,
    Sentence,
    Step,
    Unconditional,
)
from rules.effects.prose.paraphrases import Fill, Paraphrase, Stop, lasting
from rules.effects.prose.unresolved import UNSAID, InsteadIf, It, ThatOne, mentions
from rules.effects.syntax.phrase import Phrase, Token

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
    """An "if", a "may", a player or a duration at the front of a sentence holds for all of it."""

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
        for each in (sentence for more in self.more for sentence in more.statement.sentences):
            usual = sentences[-1]
            if not isinstance(each, InsteadIf):
                sentences.append(each)
            elif isinstance(usual, Unconditional) and not mentions(each, It, ThatOne, Target):
                sentences[-1:] = [If(each.step, each.conditions), Otherwise(usual.step)]
            else:
                return None
        return Effect(tuple(sentences))


class MayTo(Paraphrase, frozen=True):
    """ "You may discard a card to draw two." """

    kind = Statement
    cost: Action
    step: Step
    en = "[you~] may {cost} to {step}"
    ja = "{cost}[ことで~ことにより]、{step}ことができる"

    def meaning(self, typed: str, fill: Fill) -> Phrase | None:
        return Statement((Unconditional(May(self.cost)), IfYouDo(self.step)))


WORDS = (NextClause, MayTo, Clauses, NextStatement, Statements)
