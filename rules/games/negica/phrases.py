"""The effect phrases that only NEGICA has, or that it words or limits in its own way."""

from typing import cast

from rules import effects
from rules.effects import Amount, CardAction, Context, Gauge
from rules.games.negica.game import Negica
from rules.games.negica.turn import open_event
from rules.kernel import Card, Event, Flow, Option, say


def game_of(ctx: Context) -> Negica:
    """Return the match in which an effect is used."""
    return cast("Negica", ctx.game)


class DealDamage(CardAction, frozen=True):
    """N14: damage a character until the end of the turn."""

    damage: Amount
    en = "[deals|deal] {damage} damage to {cards}"
    ja = "{cards}に{damage}ダメージを与える"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.can_rest(card)

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        yield from effects.damage_card(ctx.game, card, self.damage.of(ctx), game_of(ctx).hp_left(card), "N14")


class Heal(CardAction, frozen=True):
    en = "[heals|heal] {cards}"
    ja = "{cards}のダメージを回復する"

    def fits(self, ctx: Context, card: Card) -> bool:
        return "damage" in card.counters

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.add_counters(card, "damage", -card.counters["damage"], ctx.rule)


class HealSome(Heal, frozen=True):
    count: Amount
    en = "[heals|heal] {count} damage from {cards}"
    ja = "{cards}のダメージを{count}[~点]回復する"

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.add_counters(card, "damage", -self.count.of(ctx), ctx.rule)


class EndFight(effects.EndFight, frozen=True):
    """N20: end an attack before its damage. The tag still rests."""

    ja = "[その~この|]妨害工作を[終了する~終了させる|無効にする|中止する]"

    def possible(self, ctx: Context) -> bool:
        attack = game_of(ctx).attack
        return attack is not None and game_of(ctx).is_on(attack)

    def call_off(self, ctx: Context) -> None:
        if attack := game_of(ctx).attack:
            attack.is_called_off = True


class Destroy(effects.Destroy, frozen=True):
    en = "[sends|send] {cards} to the infirmary"
    ja = "{cards}を保健室に送る"


class Rest(effects.Rest, frozen=True):
    ja = "{cards}を行動済にする"


class Ready(effects.Ready, frozen=True):
    ja = "{cards}を未行動にする"


class TakeControl(effects.TakeControl, frozen=True):
    """Take control of a member of staff. The other characters belong to an event."""

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone == "staff" and super().fits(ctx, card)


class PutIntoPlay(effects.PutIntoPlay, frozen=True):
    """N10: a character arrives rested, in the staff room."""

    ja = "{cards}を[スタッフルーム~場]に出す"
    sample = "when played: put a character in your infirmary into play"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.face.type == "character" and super().fits(ctx, card)

    def apply(self, ctx: Context, card: Card) -> None:
        self.enter(ctx, card, "staff", rested=True)


class MakeHelper(CardAction, frozen=True):
    """N12: send a member of staff to help, rested, at one of its player's events that has room."""

    en = "[makes|make] {cards} a helper"
    ja = "{cards}をヘルプにする"
    sample = "when played: make a friendly staff member a helper"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone == "staff" and not card.face_down and bool(game_of(ctx).events_with_room(card.seat))

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        game = game_of(ctx)

        def events() -> list[Card]:
            return game.events_with_room(card.seat) if self.fits(ctx, card) else []

        event = yield from game.choose(ctx.seat, "N12", say("ask.help", card=card), events, verb="join")
        if event is not None:
            game.move(card, "events", "N12", "helps", host=event, slot="helper", rested=True)
            game.emit(Event("helps", card.seat, card.id, event.id))


class Recall(CardAction, frozen=True):
    """N12: send a helper back to the staff room, rested."""

    en = "[returns|return] {cards} to the staff room"
    ja = "{cards}をスタッフルームに戻す"
    sample = "when played: return target helper to the staff room"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone == "events" and card.slot == "helper"

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.move(card, "staff", "N12", "returned", to_seat=card.seat, rested=True)


class Open(CardAction, frozen=True):
    """N9: turn a planned event face up. Its player gives it a leader, and with none it fails."""

    en = "[turns|turn] {cards} face up"
    ja = "{cards}を表向きにする"
    sample = "when played: turn a friendly face-down event face up"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone == "events" and card.face_down and not card.slot

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        return open_event(game_of(ctx), card.seat, Option("open", (card,)))


class Helped(Gauge, frozen=True):
    """Counts an event's helpers, whom N7 has sent to the infirmary before its trigger resolves."""

    sample = "when this succeeds: draw X, where X is the number of helpers that it succeeded with"
