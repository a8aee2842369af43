"""Cyberpunk's own verbs in the effect language, and its wordings of the common ones."""

from rules import effects
from rules.effects import (
    Action,
    Amount,
    CannotPlay,
    CardAction,
    ChooseOpponent,
    Context,
    Flag,
    Gauge,
    Happening,
    Instant,
    Signed,
    TakeControl,
    Term,
    Whose,
)
from rules.games.cyberpunk.card_types import DECKS, GEAR, ZONE_OF
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import has_role, is_fixed, is_taken, standing, stands
from rules.games.cyberpunk.money import PAYMENT, Bill
from rules.games.cyberpunk.runs.fight import wound
from rules.games.cyberpunk.runs.roles import arrest, is_saved
from rules.games.cyberpunk.runs.run import to_hurt
from rules.kernel import Card, Flow, say


def game_of(ctx: Context) -> Cyberpunk:
    """Return the game in which an effect is used, with its own type."""
    return ctx.game  # type: ignore[return-value]


class Destroy(effects.Destroy, frozen=True):
    en = "[trashes|trash~destroy|destroys] {cards}"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.in_play(card) and not is_fixed(ctx.game, card)

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        """Trash a card. C38: a techie may save gear, unless it is trashed as a cost."""
        is_cost = any(cost is self for cost in ctx.ability.costs)
        if is_cost or card.face.type not in GEAR or not (yield from is_saved(game_of(ctx), card)):
            yield from super().affect(ctx, card)


class Rest(effects.Rest, frozen=True):
    ja = "{cards}を使用済みにする"


class Ready(effects.Ready, frozen=True):
    ja = "{cards}を未使用にする"


class ReturnToDeck(effects.ReturnToDeck, frozen=True):
    ja = "{cards}をデッキに戻して切り直す"

    def apply(self, ctx: Context, card: Card) -> None:
        deck = ctx.game.discard_zone(card).replace("trash", "deck")
        ctx.game.send(card, deck, ctx.rule, "to_deck")
        ctx.game.shuffle(deck, card.owner, ctx.rule)


class PutIntoPlay(effects.PutIntoPlay, frozen=True):
    """C14: put a runner, a location or an operation into its zone. Gear needs a place, and so is played."""

    sample = "when played: put a runner in your hand into play"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.face.type in DECKS["runs"] and not is_taken(ctx.game, card) and super().fits(ctx, card)

    def apply(self, ctx: Context, card: Card) -> None:
        self.enter(ctx, card, ZONE_OF[card.face.type])


class DealDamage(CardAction, frozen=True):
    """C28: damage from an effect, which is compared with a runner's defense at once."""

    damage: Amount
    en = "[deals|deal] {damage} damage to {cards}"
    ja = "{cards}に{damage}ダメージを与える"

    def fits(self, ctx: Context, card: Card) -> bool:
        return stands(card, "runner")

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        game = game_of(ctx)
        damage = effects.incoming_damage(game, card, self.damage.of(ctx), "C28")
        hurts = damage >= to_hurt(game, card)
        game.note("C28", "hit" if hurts else "unhurt", card=card, count=damage)
        if hurts:
            yield from wound(game, [card])


class Arrest(CardAction, frozen=True):
    """C7, C31: an arrest by an effect. It still takes a cop."""

    en = "[arrests|arrest] {cards}"
    ja = "{cards}を逮捕する"

    def _cops(self, ctx: Context) -> list[Card]:
        game = game_of(ctx)
        return [card for card in standing(game, ctx.seat, "runner") if has_role(game, card, "cop")]

    def fits(self, ctx: Context, card: Card) -> bool:
        is_suspect = card.seat != ctx.seat and stands(card, "runner") and not ctx.game.has(card, "no_arrest")
        return is_suspect and bool(self._cops(ctx))

    def apply(self, ctx: Context, card: Card) -> None:
        cops = self._cops(ctx)
        arrest(game_of(ctx), ctx.seat, card, [ctx.source if ctx.source in cops else cops[0]])


class Pay(Action, frozen=True):
    """C9: paying as a step or a cost. A card does not pay for its own ability."""

    cost: Amount
    is_payment = True
    en = "[pays|pay] {cost} [EB~eurobucks]"
    ja = "{cost}[EB~ユーロバックス]を支払う"

    def _bill(self, ctx: Context) -> Bill:
        return Bill(self.cost.of(ctx), ctx.game.origin(ctx), busy=[*filter(None, [ctx.source])])

    def possible(self, ctx: Context) -> bool:
        return PAYMENT.is_affordable(ctx.game, ctx.seat, self._bill(ctx))

    def prepare(self, ctx: Context) -> Flow[bool]:
        payers = yield from PAYMENT.choose(ctx.game, ctx.seat, self._bill(ctx))
        if payers is not None:
            ctx.picks[id(self)] = payers
        return payers is not None

    def run(self, ctx: Context) -> Flow[bool]:
        chosen = id(self) in ctx.picks or (yield from self.prepare(ctx))
        return chosen and PAYMENT.pay(ctx.game, ctx.seat, self._bill(ctx), ctx.picks.pop(id(self)))


class Security(Term, frozen=True):
    """M-Sec or E-Sec."""


class ShiftSecurity(Instant, frozen=True):
    """Changes a security for the run under way. Unlike a change to a card, it works on a stash too."""

    security: Security
    by: Signed
    en = "[shifts|shift] this run's {security} by {by}"
    ja = "この派遣の{security}を{by}する"

    def possible(self, ctx: Context) -> bool:
        return game_of(ctx).run is not None

    def apply(self, ctx: Context) -> bool:
        run, key, change = game_of(ctx).run, self.security.id, self.by.of(ctx)
        if run is None or not run.has_target():
            return False
        run.shifts[key] += change
        value, card = say(f"column.{key}"), ctx.game.origin(ctx)
        ctx.game.note(ctx.rule, "security", card=card, value=value, change=change, total=run.security(key))
        return True


class EndFight(effects.EndFight, frozen=True):
    """End a run, so that it scores nothing. The runners still come home."""

    en = "[ends|end~negate|negates|stop|stops] [the~this|that] [run~attack]"
    ja = "[その~この|][派遣~攻撃]を[終了する~終了させる|無効にする|中止する]"

    def possible(self, ctx: Context) -> bool:
        run = game_of(ctx).run
        return run is not None and run.is_on() and run.step != "home"

    def call_off(self, ctx: Context) -> None:
        if run := game_of(ctx).run:
            run.is_called_off = True


def _security_gauge(key: str, english: str, japanese: str) -> Gauge:
    return Gauge(
        f"run_{key}",
        f"this run's {english}",
        f"この派遣の{japanese}",
        lambda ctx: run.security(key) if (run := game_of(ctx).run) and run.has_target() else 0,
    )


WORDS = (
    Destroy,
    Rest,
    Ready,
    ReturnToDeck,
    DealDamage,
    Arrest,
    Pay,
    Security("m_sec", "M-Sec", "物理セキュリティ"),
    Security("e_sec", "E-Sec", "電子セキュリティ"),
    ShiftSecurity,
    EndFight,
    effects.DEALS_DAMAGE,
    TakeControl,
    PutIntoPlay,
    *effects.CARD_DAMAGE,
    CannotPlay,
    Flag("no_ready", "[stays|stay] used in the ready phase", "はレディフェイズに未使用に戻らない"),
    Flag("no_arrest", "cannot be arrested", "は逮捕されない"),
    Flag("no_send", "cannot be sent", "は派遣できない"),
    Flag("no_defend", "cannot defend", "は防衛できない"),
    Happening("prevails", "[wins|win] an attack", "が攻撃に成功した"),
    ChooseOpponent,
    Whose("that", "that player's", "そのプレイヤーの"),
    _security_gauge("m_sec", "M-Sec", "物理セキュリティ"),
    _security_gauge("e_sec", "E-Sec", "電子セキュリティ"),
)
