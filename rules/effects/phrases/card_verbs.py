"""Verbs that act on cards."""

from msgspec.structs import replace

from rules.effects.phrases.cards import Cards, Choice, Fixed, Several, Target
from rules.effects.phrases.groups import Place
from rules.effects.phrases.nouns import CardCounter, Duration
from rules.effects.phrases.statics import Boost, Quality
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import ONE, Phrase, in_words
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import say


class CardAction(Action, frozen=True):
    """Does one thing to each of some cards. A subclass writes `apply`, or `affect` if that may ask."""

    cards: Cards

    def fits(self, ctx: Context, card: Card) -> bool:
        """Whether the verb can act on this card. Only such cards are offered."""
        return ctx.game.in_play(card)

    def apply(self, ctx: Context, card: Card) -> None:
        """Do the verb to one card, asking nothing."""
        raise NotImplementedError

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        """Do the verb to one card, as a flow that may ask."""
        yield from ()
        self.apply(ctx, card)

    def possible(self, ctx: Context) -> bool:
        return self.cards.available(ctx, self.fits)

    def affordable(self, ctx: Context) -> bool:
        if isinstance(self.cards, Several) and not self.cards.group.hidden:
            return sum(self.fits(ctx, card) for card in self.cards.every(ctx)) >= self.cards.most(ctx)
        return self.possible(ctx)

    def prepare(self, ctx: Context) -> Flow[bool]:
        if not isinstance(self.cards, Choice) or isinstance(self.cards, Target):
            return True
        spent = [
            card
            for cost in ctx.ability.costs
            if isinstance(cost, type(self))
            for card in (cost.cards.every(ctx) if isinstance(cost.cards, Fixed) else ctx.picked(cost.cards))
        ]
        ctx.doing = self
        cards = yield from self.cards.ask(ctx, lambda card: card not in spent and self.fits(ctx, card))
        ctx.picks[id(self.cards)] = cards
        return len(cards) == self.cards.most(ctx) or (
            bool(cards) and self.cards.most(ctx) > 1 and not isinstance(self.cards, Several)
        )

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        cards = yield from self.cards.pick(ctx, lambda card: self.fits(ctx, card))
        for card in cards:
            ctx.game._count_work(2)
            if self.fits(ctx, card):
                yield from self.affect(ctx, card)
        if cards != [ctx.source]:
            ctx.that = cards
        return bool(cards)


class Destroy(CardAction, frozen=True):
    en = "[destroys|destroy] {cards}"
    ja = "{cards}を破壊する"

    def is_withstood(self, ctx: Context, card: Card) -> bool:
        """Return whether a card has a quality that keeps this effect from destroying it."""
        game = ctx.game
        is_enemy = game.teams[card.seat] != game.teams[ctx.seat]
        return bool(game.has(card, "effect_proof") or (is_enemy and game.has(card, "enemy_proof")))

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        if self.is_withstood(ctx, card) and all(cost is not self for cost in ctx.ability.costs):
            ctx.game.note(ctx.rule, "withstands", card=card)
        else:
            yield from ctx.game.destroy(card, ctx.rule, by=ctx.source)


class Rest(CardAction, frozen=True):
    en = "[rests|rest] {cards}"
    ja = "{cards}をレストする"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.can_rest(card) and not card.rested

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.rest(card, ctx.rule)


class Ready(CardAction, frozen=True):
    en = "[readies|ready] {cards}"
    ja = "{cards}をアクティブにする"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.rested

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.ready(card, ctx.rule)


class _Moves(CardAction, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.can_move(card)


class ReturnToHand(_Moves, frozen=True):
    en = "[returns|return] {cards} to hand"
    ja = "{cards}を手札に戻す"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone != "hand" and super().fits(ctx, card)

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.send(card, "hand", ctx.rule, "to_hand")


class ReturnToDeck(_Moves, frozen=True):
    en = "[returns|return] {cards} to the deck"
    ja = "{cards}を山札に戻して切り直す"

    def apply(self, ctx: Context, card: Card) -> None:
        zones = ctx.game.terms.zones
        # A card that was dealt to some other place, as a table tool does, has no deck of its own.
        deck = "deck" if zones[card.home].sight != "nobody" and "deck" in zones else card.home
        ctx.game.send(card, deck, ctx.rule, "to_deck")
        ctx.game.shuffle(deck, card.owner, ctx.rule)


class PutInDiscard(_Moves, frozen=True):
    """Discards cards from where they lie to their owner's discard pile, without destroying them."""

    en = "[discards|discard] {cards}"
    ja = "{cards}を捨てる"

    def settled(self) -> Phrase | None:
        """In English, "discard 2 cards" is from the hand, so it cannot mean two cards in play."""
        group = self.cards.group if isinstance(self.cards, Several) else None
        return None if group and group.any_card and not group.side and not group.within else self

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone != ctx.game.discard_zone(card) and ctx.game.can_discard(card)

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.send(card, ctx.game.discard_zone(card), ctx.rule, "moved")
        ctx.note_discarded([card])


class PutInto(_Moves, frozen=True):
    place: Place
    en = "[puts|put] {cards} into {place}"
    ja = "{cards}を{place}に置く"

    def fits(self, ctx: Context, card: Card) -> bool:
        discards = self.place.pile.id == ctx.game.discard_zone(card)
        return ctx.game.can_discard(card) if discards else super().fits(ctx, card)

    def apply(self, ctx: Context, card: Card) -> None:
        seat = next(iter(self.place.whose.seats(ctx)), card.owner)
        # In another's hand or deck, whose card it is would be a secret that no sample could keep.
        to_seat = card.owner if self.place.pile.hidden or self.place.whose.id == "all" else seat
        ctx.game.send(card, self.place.pile.id, ctx.rule, "moved", to_seat)


class LookAt(CardAction, frozen=True):
    en = "[looks|look] at {cards}"
    ja = "{cards}を見る"
    sample = "when played: look at all cards in your opponent's hand"

    def fits(self, ctx: Context, card: Card) -> bool:
        return True

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        ctx.that = yield from self.cards.pick(ctx, lambda card: True)
        if ctx.that:
            ctx.game.reveal(ctx.that, ctx.rule, "looked", to=ctx.seat, seat=ctx.seat)
        return bool(ctx.that)


class Reveal(LookAt, frozen=True):
    en = "[reveals|reveal] {cards}"
    ja = "{cards}を公開する"
    sample = "when played: reveal a card in your hand"

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        ctx.that = yield from self.cards.pick(ctx, lambda card: True)
        if ctx.that:
            ctx.game.reveal(ctx.that, ctx.rule, "shows", seat=ctx.seat)
        return bool(ctx.that)


class AddCounters(CardAction, frozen=True):
    count: Amount
    counter: CardCounter
    en = "[puts|put] {count} {counter} on {cards}"
    ja = "{cards}に{counter}を{count}個置く"

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.add_counters(card, self.counter.id, self.count.of(ctx), ctx.rule)


class RemoveCounters(CardAction, frozen=True):
    count: Amount
    counter: CardCounter
    is_payment = True
    en = "[removes|remove] {count} {counter} from {cards}"
    ja = "{cards}から{counter}を{count}個取り除く"

    def fits(self, ctx: Context, card: Card) -> bool:
        return self.counter.id in card.counters

    def affordable(self, ctx: Context) -> bool:
        needed = self.count.of(ctx)
        return self.cards.available(ctx, lambda _, card: card.counters.get(self.counter.id, 0) >= needed)

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.add_counters(card, self.counter.id, -self.count.of(ctx), ctx.rule)


class Grant(CardAction, frozen=True):
    """Gives cards a quality for a while: "this gets +1 HP this turn"."""

    quality: Quality
    duration: Duration
    en = "{cards} {quality} {duration}"
    ja = "{duration}、{cards}{quality}"

    def settled(self) -> Phrase | None:
        return replace(self, quality=self.quality.as_given())

    def apply(self, ctx: Context, card: Card) -> None:
        game = ctx.game
        amounts = {key: self.quality.amount(ctx, key) for key in self.quality.keys_given(ctx)}
        amounts = {key: amount for key, amount in amounts.items() if amount}
        if not amounts:
            return
        for key, amount in amounts.items():
            game.modify(card, key, amount, self.duration.until(ctx, card), ctx.rule, ctx.source)
        lasting = in_words(self.duration)
        if isinstance(self.quality, Boost):
            changes = [say("change", value=say(f"column.{key}"), by=by) for key, by in amounts.items()]
            game.note(ctx.rule, "boosted", card=card, changes=changes, duration=lasting)
        else:
            quality = in_words(self.quality, ctx.ability.japanese, ONE)
            game.note(ctx.rule, "has_quality", card=card, quality=quality, duration=lasting)


WORDS = (
    Destroy,
    Rest,
    Ready,
    ReturnToHand,
    ReturnToDeck,
    PutInDiscard,
    PutInto,
    LookAt,
    Reveal,
    AddCounters,
    RemoveCounters,
    Grant,
)
