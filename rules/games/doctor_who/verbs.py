"""Doctor Who's own verbs, and the common ones in its terms."""

from rules import effects
from rules.effects import Action, Amount, CardAction, Context, Instant
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.game import is_a
from rules.games.doctor_who.selectors import game_of
from rules.kernel import Card, Flow, Option, say


def zone_options(zones: list[str]) -> list[Option]:
    """Return an option for each zone to which a card could go."""
    return [Option("zone", (), zone, say("option.zone", zone=say(f"word.{zone}"))) for zone in zones]


class TakeHits(Action, frozen=True):
    """D5: the player loses time cards from the top of the stack."""

    count: Amount
    en = "[takes|take] {count} [hit|hits]"
    ja = "ヒットを{count}回受ける"

    def run(self, ctx: Context) -> Flow[bool]:
        count = min(self.count.of(ctx), len(ctx.game.cards("time", ctx.seat)))
        for _ in range(count):
            yield from game_of(ctx).hit(ctx.seat)
        return count > 0


class Restore(Instant, frozen=True):
    """D5: the time cards that were lost last go under the stack."""

    count: Amount
    en = "[restores|restore] {count} time [card|cards]"
    ja = "タイムカードを{count}枚回復する"

    def _lost(self, ctx: Context) -> list[Card]:
        return [card for card in reversed(ctx.game.cards("discard", ctx.seat)) if is_a(card, "time")]

    def possible(self, ctx: Context) -> bool:
        return bool(self._lost(ctx))

    def apply(self, ctx: Context) -> bool:
        cards = self._lost(ctx)[: self.count.of(ctx)]
        for card in cards:
            ctx.game.move(card, "time", ctx.rule, "restored", to_seat=ctx.seat, bottom=True)
        return bool(cards)


class TurnTime(Instant, frozen=True):
    """Put the player's top time card under the stack."""

    en = "[puts|put] the top time card on the bottom"
    ja = "タイムスタックの一番上のカードを一番下に置く"

    def possible(self, ctx: Context) -> bool:
        return len(ctx.game.cards("time", ctx.seat)) > 1

    def apply(self, ctx: Context) -> bool:
        if not self.possible(ctx):
            return False
        top = ctx.game.cards("time", ctx.seat)[-1]
        ctx.game.move(top, "time", ctx.rule, "turned_time", to_seat=ctx.seat, bottom=True)
        return True


class Travel(CardAction, frozen=True):
    """D10, D11: move a creature or a resource to another zone in which it could be played."""

    en = "[moves|move] {cards} to another zone"
    ja = "{cards}を別のゾーンに移す"

    def _zones(self, ctx: Context, card: Card) -> list[str]:
        game = game_of(ctx)
        if not game.in_play(card) or not (is_a(card, "creature") or is_a(card, "resource")):
            return []
        return [
            z for z in ERAS if z != card.zone and game.belongs_in(card, z) and game.has_room(card.seat, z)
        ]

    def fits(self, ctx: Context, card: Card) -> bool:
        return bool(self._zones(ctx, card))

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        option = yield from ctx.game.ask(
            ctx.seat,
            ctx.rule,
            say("ask.travel", card=card),
            lambda: zone_options(self._zones(ctx, card)),
            about=[card],
            public=True,
        )
        if option is not None:
            ctx.game.move(card, str(option.value), ctx.rule, "travelled")


class Fetch(Travel, frozen=True):
    en = "[moves|move] {cards} to this zone"
    ja = "{cards}をこのゾーンに移す"
    sample = "activate: move a friendly creature in another zone to this zone"

    def _zones(self, ctx: Context, card: Card) -> list[str]:
        return [zone for zone in super()._zones(ctx, card) if zone == game_of(ctx).zone_of(ctx.source)]


class Rest(effects.Rest, frozen=True):
    en = "[turns|turn] {cards} sideways"
    ja = "{cards}をサイド状態にする"


class Ready(effects.Ready, frozen=True):
    en = "[stands|stand] {cards}"
    ja = "{cards}をスタンド状態にする"


class ReturnToDeck(effects.ReturnToDeck, frozen=True):
    ja = "{cards}をデッキに戻してシャッフルする"


WORDS = (TakeHits, Restore, TurnTime, Travel, Fetch, Rest, Ready, ReturnToDeck)
