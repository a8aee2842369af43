"""Verbs that give a card's number a new value. Each is a boost of the size that it takes at that moment."""

from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import Several, Targets
from rules.effects.phrases.nouns import Duration, Stat
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.game import ChainGame
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import say


class SetsValue(CardAction, frozen=True):
    """The base of the verbs that set a number."""

    stat: Stat
    duration: Duration

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.in_play(card) and not card.face_down and self.stat.id in card.face.numbers

    def set(self, ctx: Context, card: Card, stat: Stat, value: int) -> None:
        game = ctx.game
        until = self.duration.until(ctx, card)
        if by := value - game._unfloored(card, stat.id):
            game.modify(card, stat.id, by, until, ctx.rule, ctx.source)
        if added := game.value(card, stat.id) - ChainGame.value(
            game, card, stat.id
        ):  # by a game's own `value`
            game.modify(card, stat.id, -added, until, ctx.rule, ctx.source)
        total, lasting = game.value(card, stat.id), in_words(self.duration)
        game.note(
            ctx.rule, "revalued", card=card, value=say(f"column.{stat.id}"), total=total, duration=lasting
        )


class SetStat(SetsValue, frozen=True):
    value: Amount
    en = "[sets|set] the {stat} of {cards} to {value} {duration}"
    ja = "{duration}、{cards}の{stat}を{value}にする"

    def apply(self, ctx: Context, card: Card) -> None:
        self.set(ctx, card, self.stat, self.value.of(ctx))


class SwapStats(SetsValue, frozen=True):
    other: Stat
    en = "[swaps|swap] the {stat} and {other} of {cards} {duration}"
    ja = "{duration}、{cards}の{stat}と{other}を入れ替える"

    def settled(self) -> Phrase | None:
        return None if self.stat == self.other else self

    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and self.other.id in card.face.numbers

    def apply(self, ctx: Context, card: Card) -> None:
        first, second = (ctx.game.value(card, each.id) for each in (self.stat, self.other))
        self.set(ctx, card, self.stat, second)
        self.set(ctx, card, self.other, first)


class SwapBetween(SetsValue, frozen=True):
    en = "[swaps|swap] the {stat} of {cards} {duration}"
    ja = "{duration}、{cards}の{stat}を互いに入れ替える"

    def settled(self) -> Phrase | None:
        return self if isinstance(self.cards, Several | Targets) and self.cards.count.value == 2 else None

    def possible(self, ctx: Context) -> bool:
        return sum(self.fits(ctx, card) for card in self.cards.every(ctx)) >= 2

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        ctx.that = cards = yield from self.cards.pick(ctx, lambda card: self.fits(ctx, card))
        if len(cards) != 2 or not all(self.fits(ctx, card) for card in cards):
            return False
        values = [ctx.game.value(card, self.stat.id) for card in cards]
        for card, value in zip(cards, reversed(values), strict=True):
            self.set(ctx, card, self.stat, value)
        return True


WORDS = (SetStat, SwapStats, SwapBetween)
