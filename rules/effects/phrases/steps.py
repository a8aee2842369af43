"""How actions are strung together: in turn, by choice, or on a condition."""

import re
from collections.abc import Iterator
from typing import ClassVar

from rules.effects.phrases.conditions import Conditions
from rules.effects.phrases.players import YOU, Players
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.words import Language, say


class Step(Phrase, frozen=True):
    """One thing that an effect does.

    Each narrower kind is a level of precedence, as no wording may begin with a blank of its own kind.
    Brackets make any steps a `Clause`. A step that `has_scope` ends, or in Japanese begins, with another.
    """

    has_scope: ClassVar[bool] = False

    def possible(self, ctx: Context) -> bool:
        """Whether it could do anything. This must follow from public facts."""
        return True

    def affordable(self, ctx: Context) -> bool:
        """Whether it can be done in full, as a cost or a "may" must be."""
        return self.possible(ctx)

    def is_open_ended(self) -> bool:
        """Whether any step that followed it would read as a part of it."""
        return False

    def run(self, ctx: Context) -> Flow[bool]:
        """Carry it out, and return whether it did anything."""
        raise NotImplementedError

    def actions(self) -> Iterator["Action"]:
        return (phrase for phrase in self.walk() if isinstance(phrase, Action))


class Task(Step, frozen=True):
    """A step that can follow "may"."""


class Clause(Task, frozen=True):
    """A step that can follow "either"."""


def bracketed(wording: str, language: Language, **needs: bool) -> str:
    """Return a wording with brackets around each blank that needs them."""
    for name in (name for name, is_needed in needs.items() if is_needed):
        wording = re.sub(rf"\{{{name}\b[^}}]*\}}", r"（\g<0>）" if language == "ja" else r"(\g<0>)", wording)
    return wording


class Action(Clause, frozen=True):
    """A verb. English is an order, `[draws|draw] {count}`, and Japanese ends in the dictionary form.

    In a line that does not define X, a verb that `is_payment` lets its player choose X.
    """

    is_payment: ClassVar[bool] = False

    def prepare(self, ctx: Context) -> Flow[bool]:
        """As a cost: make its choices, into `ctx.picks`, before anything changes."""
        yield from ()
        return True


class May(Step, frozen=True):
    """A step that its player may decline."""

    action: Task
    has_scope = True
    en = "[you may~may] {action!m}"
    ja = "{action}ことができる"

    def settled(self) -> Phrase | None:
        return None if self.action.is_open_ended() or isinstance(self.action, May) else self

    def wording(self, language: Language) -> str:
        needs = self.action.has_scope if language == "ja" else isinstance(self.action, Others)
        return bracketed(super().wording(language), language, action=needs)

    def possible(self, ctx: Context) -> bool:
        return self.action.affordable(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        if not self.possible(ctx):
            return False
        prompt = say("ask.may", card=ctx.game.origin(ctx), text=in_words(self.action, ctx.ability.japanese))
        agreed = yield from ctx.game.agree(
            ctx.seat, ctx.rule, prompt, [*filter(None, [ctx.source])], topic=Topic(ctx, self.action)
        )
        return agreed and (yield from self.action.run(ctx))


class Others(Clause, frozen=True):
    """A step that other players carry out. Within the step, "you" is each of these players."""

    players: Players
    action: Step
    has_scope = True
    en = "{players} {action}"
    ja = "{players}は{action}"
    sample = "when played: your opponent discards 1"

    def settled(self) -> Phrase | None:
        if self.players == YOU:
            return self.action
        if isinstance(self.action, May):
            return OthersMay(self.players, self.action.action)
        return None if isinstance(self.action, Others) else self

    def is_open_ended(self) -> bool:
        return self.action.is_open_ended()

    def possible(self, ctx: Context) -> bool:
        return any(self.action.possible(ctx.handed_to(seat)) for seat in self.players.seats(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        did = False
        for seat in (yield from self.players.pick(ctx)):
            did |= yield from self.action.run(ctx.handed_to(seat))
        return did


class OthersMay(Others, frozen=True):
    action: Task
    en = "{players} may {action!m}"
    ja = "{players}は{action}ことができる"
    sample = "when played: your opponent may discard 2; otherwise, draw 2"

    def settled(self) -> Phrase | None:
        may = May(self.action).settled()
        return may if may is None or self.players == YOU else self

    def wording(self, language: Language) -> str:
        needs = self.action.has_scope if language == "ja" else isinstance(self.action, Others)
        return bracketed(super().wording(language), language, action=needs)

    def run(self, ctx: Context) -> Flow[bool]:
        did = False
        for seat in (yield from self.players.pick(ctx)):
            did |= yield from May(self.action).run(ctx.handed_to(seat))
        return did


class Either(Task, frozen=True):
    """One of two steps, as the player chooses."""

    first: Clause
    second: Task
    has_scope = True
    en = "either {first} or {second}"
    ja = "{first}か、{second}"
    sample = "when played: either draw 1 or return target enemy card to hand"

    def settled(self) -> Phrase | None:
        return None if self.first.is_open_ended() or self.second.is_open_ended() else self

    def wording(self, language: Language) -> str:
        first = self.first.has_scope if language == "ja" else not isinstance(self.first, Clause)
        second = not isinstance(self.second, Task) or (
            language == "ja" and isinstance(self.second, OthersMay)
        )
        return bracketed(super().wording(language), language, first=first, second=second)

    def possible(self, ctx: Context) -> bool:
        return self.first.possible(ctx) or self.second.possible(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        actions = (self.first, self.second)

        def options() -> list[Option]:
            return [
                Option("mode", (), place, say("option.mode", text=in_words(action, ctx.ability.japanese)))
                for place, action in enumerate(actions)
                if action.possible(ctx)
            ]

        prompt = say("ask.mode", card=ctx.game.origin(ctx))
        option = yield from ctx.game.ask(
            ctx.seat, ctx.rule, prompt, options, topic=Topic(ctx, self), public=True
        )
        return option is not None and (yield from actions[option.value == 1].run(ctx))


class Sentence(Phrase, frozen=True):
    """One step of an effect, which may hang on a condition or on the step before."""

    step: Step
    hangs: ClassVar[bool] = False  # on the step before

    def applies(self, ctx: Context) -> bool:
        return True


class Unconditional(Sentence, frozen=True):
    """A step with no condition."""

    en = ja = "{step}"


class If(Sentence, frozen=True):
    """A step that is taken only if its conditions hold."""

    conditions: Conditions
    en = "if {conditions}, {step!m}"
    ja = "{conditions}なら、{step}"

    def applies(self, ctx: Context) -> bool:
        return self.conditions.hold(ctx)


class IfYouDo(Sentence, frozen=True):
    """A step that is taken only if the one before did something."""

    hangs = True
    en = "if you do, {step}"
    ja = "そうした場合、{step}"
    sample = "when played: may discard 1; if you do, draw 2"

    def applies(self, ctx: Context) -> bool:
        return ctx.did


class Otherwise(Sentence, frozen=True):
    """A step that is taken if the one before was not.

    After an "if", when its condition failed. After any other step, when that did nothing.
    """

    hangs = True
    en = "otherwise, {step}"
    ja = "そうでない場合、{step}"
    sample = "when played: if there is an enemy card, draw 2; otherwise, draw 1"

    def applies(self, ctx: Context) -> bool:
        return ctx.missed


class IfInstead(If, frozen=True):
    """A step that replaces the one before if its conditions hold. It is read as "if" and "otherwise"."""

    en = "if {conditions}, {step!m} instead"
    ja = "{conditions}なら、代わりに{step}"


class Effect(Phrase, frozen=True):
    """The steps of an ability, in order."""

    sentences: tuple[Sentence, ...]
    en = "{sentences:;}"
    ja = "{sentences:。}"
    sample = "when played: draw 2; discard 1"

    def settled(self) -> Phrase | None:
        sentences: list[Sentence] = []
        for each in self.sentences:
            if not isinstance(each, IfInstead):
                sentences.append(each)
            elif sentences and isinstance(sentences[-1], Unconditional):
                sentences[-1:] = [If(each.step, each.conditions), Otherwise(sentences[-1].step)]
            else:
                return None
        return None if any(each.step.is_open_ended() for each in sentences[:-1]) else Effect(tuple(sentences))

    @property
    def optional(self) -> bool:
        """Whether declining its opening "may" declines all of it. An "otherwise" still has to happen."""
        first = self.sentences[0]
        if not (isinstance(first.step, May) and isinstance(first, Unconditional)):
            return False
        following = next((each for each in self.sentences[1:] if not isinstance(each, IfYouDo)), None)
        return not isinstance(following, Otherwise)

    def possible(self, ctx: Context) -> bool:
        """A later step may count on an earlier one, so only the first is asked about its condition."""
        first = self.sentences[0]
        if first.applies(ctx) and first.step.possible(ctx):
            return True
        for each in self.sentences[1:]:
            if not isinstance(each, IfYouDo) and each.step.possible(ctx):
                return True
        return False

    def run(self, ctx: Context, agreed: bool = False) -> Flow[bool]:
        """Return whether the first step was done. `agreed` answers an opening "may" with yes."""
        return self._run(ctx, agreed, counted=1)

    def run_within(self, ctx: Context) -> Flow[bool]:
        """Carry it out as one step of another effect, and return whether any of it was done."""
        return self._run(ctx, False, counted=len(self.sentences))

    def _run(self, ctx: Context, agreed: bool, counted: int) -> Flow[bool]:
        done = False
        for place, sentence in enumerate(self.sentences):
            if not ctx.goes_on():
                break
            step = sentence.step
            if agreed and place == 0 and isinstance(step, May):
                step = step.action
            applies = sentence.applies(ctx)
            did = applies and (yield from step.run(ctx))
            if not sentence.hangs:
                ctx.did, ctx.missed = did, not (applies if isinstance(sentence, If) else did)
            done |= did and place < counted
            ctx.game.check()
        return done


class Steps(Clause, frozen=True):
    """Several steps in brackets, which stand as one. Brackets around a single step only show its extent."""

    effect: Effect
    en = "({effect})"
    ja = "（{effect}）"
    sample = "when played: either draw 1 or (draw 2; discard 1)"

    def settled(self) -> Phrase | None:
        first, *others = self.effect.sentences
        if not others and isinstance(first, Unconditional) and not first.step.is_open_ended():
            return first.step
        return None if first.hangs else self

    def possible(self, ctx: Context) -> bool:
        return self.effect.possible(ctx)

    def affordable(self, ctx: Context) -> bool:
        first = self.effect.sentences[0]
        return first.step.affordable(ctx) if isinstance(first, Unconditional) else self.possible(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        return self.effect.run_within(ctx)


# In Japanese, 相手は reaches to the end of its step, so the other players' steps are tried first.
WORDS = (OthersMay, Others, Either, May, Steps, Unconditional, IfYouDo, Otherwise, If, IfInstead, Effect)
