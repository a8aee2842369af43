"""Cyberpunk's own verbs in the effect language, and its wordings of the common ones."""

from rules import effects
from rules.effects import Action, Amount, CardAction, Context, Instant, Signed, Term
from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.kinds import GEAR
from rules.games.cyberpunk.money import Bill, can_pay, choose_payers, settle_bill
from rules.games.cyberpunk.reconstruction.fight import to_hurt, wound
from rules.games.cyberpunk.reconstruction.roles import arrest, is_saved
from rules.kernel import Card, Flow, say


def city(ctx: Context) -> City:
    return ctx.game  # type: ignore[return-value]


class Destroy(effects.Destroy, frozen=True):
    en = "[trashes|trash~destroy|destroys] {cards}"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.in_play(card) and not city(ctx).is_fixed(card)

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        """C38. A card that is trashed as a cost cannot be saved."""
        is_cost = any(cost is self for cost in ctx.ability.costs)
        if is_cost or card.face.type not in GEAR or not (yield from is_saved(city(ctx), card)):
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


class DealDamage(CardAction, frozen=True):
    """C28."""

    damage: Amount
    en = "[deals|deal] {damage} damage to {cards}"
    ja = "{cards}に{damage}ダメージを与える"

    def fits(self, ctx: Context, card: Card) -> bool:
        return city(ctx).stands(card, "runner")

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        game, damage = city(ctx), self.damage.of(ctx)
        hurts = damage >= to_hurt(game, card)
        game.note("C28", "hit" if hurts else "unhurt", card=card, count=damage)
        if hurts:
            yield from wound(game, [card])


class Arrest(CardAction, frozen=True):
    """C7, C31: it takes a cop, even when an effect does it."""

    en = "[arrests|arrest] {cards}"
    ja = "{cards}を逮捕する"

    def _cops(self, ctx: Context) -> list[Card]:
        game = city(ctx)
        return [card for card in game.standing(ctx.seat, "runner") if game.has_role(card, "cop")]

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.seat != ctx.seat and city(ctx).stands(card, "runner") and bool(self._cops(ctx))

    def apply(self, ctx: Context, card: Card) -> None:
        cops = self._cops(ctx)
        arrest(city(ctx), ctx.seat, card, ctx.source if ctx.source in cops else cops[0])


class Pay(Action, frozen=True):
    """C9. A card does not pay for its own ability."""

    cost: Amount
    en = "[pays|pay] {cost} [EB~eurobucks]"
    ja = "{cost}[EB~ユーロバックス]を支払う"

    def _bill(self, ctx: Context) -> Bill:
        return Bill(ctx.seat, self.cost.of(ctx), ctx.game.origin(ctx), busy=[*filter(None, [ctx.source])])

    def possible(self, ctx: Context) -> bool:
        return can_pay(city(ctx), self._bill(ctx))

    def prepare(self, ctx: Context) -> Flow[bool]:
        payers = yield from choose_payers(city(ctx), self._bill(ctx))
        if payers is not None:
            ctx.picks[id(self)] = payers
        return payers is not None

    def run(self, ctx: Context) -> Flow[bool]:
        chosen = id(self) in ctx.picks or (yield from self.prepare(ctx))
        return chosen and settle_bill(city(ctx), self._bill(ctx), ctx.picks.pop(id(self)))


class Security(Term, frozen=True):
    """One of a target's two."""


class ShiftSecurity(Instant, frozen=True):
    """Unlike a change to a card, this works on a stash too."""

    security: Security
    by: Signed
    en = "[shifts|shift] this run's {security} by {by}"
    ja = "この派遣の{security}を{by}する"

    def possible(self, ctx: Context) -> bool:
        return city(ctx).run is not None

    def apply(self, ctx: Context) -> bool:
        run, key, change = city(ctx).run, self.security.id, self.by.of(ctx)
        if run is None or not run.has_target():
            return False
        run.shifts[key] += change
        value, card = say(f"column.{key}"), ctx.game.origin(ctx)
        ctx.game.note(ctx.rule, "security", card=card, value=value, change=change, total=run.security(key))
        return True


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
)
