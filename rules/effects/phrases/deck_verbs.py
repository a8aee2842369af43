"""Verbs that look at the top of one's own deck, and sort what is there."""

from rules.effects.phrases.nouns import Pile
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import say


class _LooksAtTop(Action, frozen=True):
    count: Amount
    pile: Pile

    def settled(self) -> Phrase | None:
        return self if self.pile.deck else None

    def possible(self, ctx: Context) -> bool:
        return bool(ctx.game.cards(self.pile.id, ctx.seat))

    def look(self, ctx: Context) -> list[Card]:
        """Top card first."""
        top = ctx.game.cards(self.pile.id, ctx.seat)[: -self.count.of(ctx) - 1 : -1]
        ctx.game.show(top, ctx.seat)
        return top

    def left(self, ctx: Context, top: list[Card]) -> list[Card]:
        """A table tool may have moved or shuffled some meanwhile."""
        pile = ctx.game.cards(self.pile.id, ctx.seat)
        return [card for card in top if card in pile and card.seen >> ctx.seat & 1]

    def pick(self, ctx: Context, top: list[Card], count: int, prompt: str) -> Flow[list[Card]]:
        picked: list[Card] = []
        for number in range(1, min(count, len(top)) + 1):
            card = yield from ctx.game.choose(
                ctx.seat,
                ctx.rule,
                say(prompt, card=ctx.game.origin(ctx), number=number),
                lambda: [each for each in self.left(ctx, top) if each not in picked],
                about=picked,
                topic=Topic(ctx, self),
            )
            picked.extend(filter(None, [card]))
        return self.left(ctx, picked)

    def put_back(self, ctx: Context, cards: list[Card], line: str, bottom: bool) -> None:
        for card in cards:
            ctx.game.move(card, self.pile.id, ctx.rule, None, to_seat=ctx.seat, bottom=bottom)
        ctx.game.note(ctx.rule, line, seat=ctx.seat, count=len(cards), zone=say(f"zone.{self.pile.id}"))


class Dig(_LooksAtTop, frozen=True):
    kept: Amount
    en = "[takes|take] {kept} of the top {count} [card|cards] of your {pile}, putting the rest on the bottom"
    ja = "自分の{pile}の上から{count}枚を見て、{kept}枚を手札に加え、残りを一番下に置く"
    sample = "when played: take 1 of the top 3 cards of your deck, putting the rest on the bottom"

    def run(self, ctx: Context) -> Flow[bool]:
        top = self.look(ctx)
        ctx.that = taken = yield from self.pick(ctx, top, self.kept.of(ctx), "ask.dig")
        for card in taken:
            ctx.game.move(card, "hand", ctx.rule, "dug")
        if rest := self.left(ctx, top):
            self.put_back(ctx, rest, "bottomed", bottom=True)
        return bool(top)


class Reorder(_LooksAtTop, frozen=True):
    en = "[reorders|reorder] the top {count} [card|cards] of your {pile}"
    ja = "自分の{pile}の上から{count}枚を見て、好きな順に戻す"

    def run(self, ctx: Context) -> Flow[bool]:
        top = self.look(ctx)
        if order := (yield from self.pick(ctx, top, len(top), "ask.reorder")):
            self.put_back(ctx, order[::-1], "reordered", bottom=False)
        return bool(top)


WORDS = (Dig, Reorder)
