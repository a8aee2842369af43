"""Verbs that change a player's counters by any number, and that pay with counters or with cards."""

from msgspec.structs import replace

from rules.effects.phrases.conditions import Quantity
from rules.effects.phrases.groups import Group
from rules.effects.phrases.nouns import SeatCounter
from rules.effects.phrases.player_verbs import Gain, Instant, Lose
from rules.effects.phrases.players import Whose
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.cards.faces import MAX_NUMBER
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import say
from rules.written.phrases.measures import SharedCounter
from rules.written.phrases.names import YOUR


def _add(ctx: Context, counter: SeatCounter, amount: int, line: str = "") -> bool:
    """A number is bounded, since a rule can double it each turn."""
    room = MAX_NUMBER - ctx.game.counter(ctx.seat, counter.id)
    change = max(-MAX_NUMBER, min(amount, room))
    return bool(ctx.game.add_counters(ctx.seat, counter.id, change, ctx.rule, line))


class GainUpTo(Gain, frozen=True):
    most: Amount
    en = "[gains|gain] {count} {counter}[,~] [up to~to a maximum of] {most}"
    ja = "{counter}を{count}得る（上限{most}）"

    def apply(self, ctx: Context) -> bool:
        room = self.most.of(ctx) - ctx.game.counter(ctx.seat, self.counter.id)
        return _add(ctx, self.counter, max(0, min(self.count.of(ctx), room)))


class GainEqual(Instant, frozen=True):
    counter: SeatCounter
    amount: Quantity
    en = "[gains|gain~score|scores] {counter!m} equal to {amount}"
    ja = "{amount}だけ{counter}を得る"

    def apply(self, ctx: Context) -> bool:
        return _add(ctx, self.counter, self.amount.of(ctx))


class LoseEqual(GainEqual, frozen=True):
    en = "[loses|lose] {counter!m} equal to {amount}"
    ja = "{amount}だけ{counter}を失う"

    def affordable(self, ctx: Context) -> bool:
        return self.amount.of(ctx) <= ctx.game.counter(ctx.seat, self.counter.id)

    def apply(self, ctx: Context) -> bool:
        return _add(ctx, self.counter, -max(0, self.amount.of(ctx)))


class SetCounter(GainEqual, frozen=True):
    whose: Whose | None = None
    en = "[sets|set~reset|resets|refill|refills] [~the] {whose} {counter!m} to {amount}"
    ja = "{whose}{counter}を{amount}にする"

    def settled(self) -> Phrase | None:
        if isinstance(self.counter, SharedCounter):
            return None if self.whose else self
        return self if self.whose else replace(self, whose=YOUR)

    def wording(self, language: str) -> str:
        return self.ja if language == "ja" else self.en if self.whose else self.en.replace("[~the]", "the")

    def apply(self, ctx: Context) -> bool:
        amount, id = self.amount.of(ctx), self.counter.id
        seats = (self.whose or YOUR).seats(ctx)
        changes = {seat: amount - ctx.game.counter(seat, id) for seat in seats}
        return (
            sum(_add(ctx.as_seat(seat), self.counter, by, "counter_set") for seat, by in changes.items()) > 0
        )


class Payment(Action, frozen=True):
    """A cost of any size. A move is offered only if it can be paid in full."""

    price: Quantity
    is_payment = True

    def funds(self, ctx: Context) -> int:
        """Return the most that the player could pay, which everybody can see."""
        raise NotImplementedError

    def affordable(self, ctx: Context) -> bool:
        return self.price.of(ctx) <= self.funds(ctx)


class Pay(Payment, frozen=True):
    counter: SeatCounter
    en = "[pays|pay~spend|spends] {price} [in~with|from|from your] {counter!m}"
    ja = "{price}だけ{counter}を支払う"

    def funds(self, ctx: Context) -> int:
        return ctx.game.counter(ctx.seat, self.counter.id)

    def run(self, ctx: Context) -> Flow[bool]:
        yield from ()
        ctx.game.add_counters(ctx.seat, self.counter.id, -max(0, self.price.of(ctx)), ctx.rule, "pays")
        return True


class PayCount(Lose, frozen=True):
    """Reads as losing does, but is told as a payment."""

    en = "[pays|pay~spend|spends] {count} {counter}"
    ja = "{counter}を{count}支払う"

    def apply(self, ctx: Context) -> bool:
        return bool(ctx.game.add_counters(ctx.seat, self.counter.id, -self.count.of(ctx), ctx.rule, "pays"))


class Means(Term, frozen=True):
    """How cards pay: by being rested, or discarded."""


class PayWithCards(Payment, frozen=True):
    """Each of the player's own cards pays 1. They are not asked which, if all that could pay are alike."""

    means: Means
    group: Group
    en = "[pays|pay] {price} by {means} [~that many] {group!m}"
    ja = "{price}だけ{group}を{means}支払う"

    def settled(self) -> Phrase | None:
        within = self.group.within
        is_in_sight = within is None or (within.place.whose.id == "you" and not within.place.pile.deck)
        return (
            self
            if is_in_sight and (within is None or self.means.id == "discard" or not self.group.hidden)
            else None
        )

    def _payers(self, ctx: Context) -> list[Card]:
        spent = [card for cards in ctx.picks.values() for card in cards]
        cards = [card for card in self.group.cards(ctx) if card.seat == ctx.seat and card not in spent]
        return [card for card in cards if not card.rested] if self.means.id == "rest" else cards

    def funds(self, ctx: Context) -> int:
        return len(self._payers(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        game, price, paying = ctx.game, self.price.of(ctx), list[Card]()

        def left() -> list[Card]:
            return [card for card in self._payers(ctx) if card not in paying]

        while len(paying) < price and (payers := left()):
            owed = price - len(paying)
            if not self.group.hidden and (len(payers) <= owed or len({card.face for card in payers}) == 1):
                paying += payers[:owed]
                break
            prompt = say(f"ask.pay_{self.means.id}", count=owed)
            card = yield from game.choose(
                ctx.seat, ctx.rule, prompt, left, about=paying, topic=Topic(ctx, self)
            )
            if card is None:
                break
            paying.append(card)
        for card in paying:
            if self.means.id == "rest":
                game.rest(card, ctx.rule, None)
            else:
                game.move(card, game.discard_zone(card), ctx.rule, None)
        game.note(ctx.rule, f"paid_{self.means.id}" if paying else None, seat=ctx.seat, count=len(paying))
        return len(paying) >= price


WORDS = (
    *(GainUpTo, GainEqual, PayCount, Pay, LoseEqual, SetCounter, PayWithCards),
    Means("rest", "[resting~tapping|exhausting]", "レストして"),
    Means("discard", "discarding", "捨てて"),
)
