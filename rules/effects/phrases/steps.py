"""How actions are strung together: in turn, by choice, or on a condition."""

from collections.abc import Iterator
from typing import ClassVar

from rules.effects.phrases.conditions import Conditions
from rules.effects.phrases.players import YOU, Players
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.words import say


class Step(Phrase, frozen=True):
    """One thing that an effect does."""

    def possible(self, ctx: Context) -> bool:
        """Whether it could do anything. This must follow from public facts."""
        return True

    def run(self, ctx: Context) -> Flow[bool]:
        """Carry it out, and return whether it did anything."""
        raise NotImplementedError

    def actions(self) -> Iterator["Action"]:
        return (phrase for phrase in self.walk() if isinstance(phrase, Action))


class Action(Step, frozen=True):
    """A verb. English is an order, `[draws|draw] {count}`, and Japanese ends in the dictionary form."""

    def affordable(self, ctx: Context) -> bool:
        """Whether it can be done in full, as a cost must be."""
        return self.possible(ctx)

    def prepare(self, ctx: Context) -> Flow[bool]:
        """As a cost: make its choices, into `ctx.picks`, before anything changes."""
        yield from ()
        return True


class May(Step, frozen=True):
    """An action that its player may decline."""

    action: Action
    en = "[you may~may] {action!m}"
    ja = "{action}ことができる"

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


class Others(Step, frozen=True):
    """An action that other players carry out. Within the action, "you" is each of these players."""

    players: Players
    action: Action
    en = "{players} {action}"
    ja = "{players}は{action}"
    sample = "when played: your opponent discards 1"

    def settled(self) -> Phrase | None:
        return self.action if self.players == YOU else self

    def possible(self, ctx: Context) -> bool:
        return any(self.action.possible(ctx.handed_to(seat)) for seat in self.players.seats(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        did = False
        for seat in (yield from self.players.pick(ctx)):
            did |= yield from self.action.run(ctx.handed_to(seat))
        return did


class OthersMay(Others, frozen=True):
    en = "{players} may {action!m}"
    ja = "{players}は{action}ことができる"
    sample = "when played: your opponent may discard 2; otherwise, draw 2"

    def settled(self) -> Phrase | None:
        return May(self.action) if self.players == YOU else self

    def run(self, ctx: Context) -> Flow[bool]:
        did = False
        for seat in (yield from self.players.pick(ctx)):
            did |= yield from May(self.action).run(ctx.handed_to(seat))
        return did


class Either(Step, frozen=True):
    """One of two actions, as the player chooses."""

    first: Action
    second: Action
    en = "either {first!m} or {second!m}"
    ja = "{first}か、{second}"
    sample = "when played: either draw 1 or return target enemy card to hand"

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


class Effect(Phrase, frozen=True):
    """The steps of an ability, in order."""

    sentences: tuple[Sentence, ...]
    en = "{sentences:;}"
    ja = "{sentences:。}"
    sample = "when played: draw 2; discard 1"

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
        first_done = False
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
            first_done |= did and place == 0
            ctx.game.check()
        return first_done


WORDS = (May, Others, OthersMay, Either, Unconditional, IfYouDo, Otherwise, If, Effect)
