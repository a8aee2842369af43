"""More conditions, and steps that happen unless something else does."""

from rules.effects.phrases.conditions import Condition, Conditions
from rules.effects.phrases.groups import Bound
from rules.effects.phrases.nouns import SeatCounter
from rules.effects.phrases.players import Players
from rules.effects.phrases.steps import Action, Clause, If, May, Step, bracketed
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase
from rules.kernel.flow.questions import Flow
from rules.kernel.words import Language


class HasCounters(Condition, frozen=True):
    """Holds if any of the players has so much of a counter."""

    players: Players
    limit: Amount
    bound: Bound
    counter: SeatCounter
    en = "{players} [has|have] {limit} {bound} {counter!m}"
    ja = "{players}が{counter}を{limit}[~個|点]{bound}持っている"

    def holds(self, ctx: Context) -> bool:
        amounts = (ctx.game.counter(seat, self.counter.id) for seat in self.players.seats(ctx))
        return any(self.bound.admits(amount, self.limit.of(ctx)) for amount in amounts)


class AnyOf(Conditions, frozen=True):
    """Conditions joined by "or"."""

    en = "{each:or}"
    ja = "{each:、または}"
    sample = "when played: if it is the first turn or there is no enemy card, draw 1"

    def settled(self) -> Phrase | None:
        return self if len(self.each) > 1 else None

    def hold(self, ctx: Context) -> bool:
        return any(condition.holds(ctx) for condition in self.each)


class IfNot(If, frozen=True):
    """A step that is taken only if its conditions do not hold."""

    en = "unless {conditions}, {step!m}"
    ja = "{conditions}場合を除き、{step}"

    def applies(self, ctx: Context) -> bool:
        return not super().applies(ctx)


class Unless(Step, frozen=True):
    """A step that players can avert by paying. Each is asked in turn, until one pays."""

    action: Clause
    players: Players
    payment: Action
    has_scope = True
    en = "{action} unless {players} {payment}"
    ja = "{players}が{payment}ことを選ばない限り、{action}"
    sample = "when played: draw 2 unless your opponent discards 1"

    def settled(self) -> Phrase | None:
        return None if self.action.is_open_ended() else self

    def wording(self, language: Language) -> str:
        needs = self.action.has_scope or not isinstance(self.action, Clause)
        return bracketed(super().wording(language), language, action=needs)

    def possible(self, ctx: Context) -> bool:
        return self.action.possible(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        for seat in (yield from self.players.pick(ctx)):
            if (yield from May(self.payment).run(ctx.handed_to(seat))):
                return False
        return (yield from self.action.run(ctx))


WORDS = (HasCounters, AnyOf, IfNot, Unless)
