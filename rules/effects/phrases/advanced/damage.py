"""Dealing damage, preventing it and healing it. A game lists those of these words that it can use."""

from rules.effects.phrases.advanced.bases import Announced, Tracked
from rules.effects.phrases.advanced.choices import ask_for_target
from rules.effects.phrases.advanced.events import TrackedDeed, TrackedHappening
from rules.effects.phrases.advanced.qualities import BoostAnd, Both, Direction
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import is_untargetable
from rules.effects.phrases.lines import Resolves
from rules.effects.phrases.nouns import Duration, Fate
from rules.effects.phrases.players import Players, Side
from rules.effects.phrases.statics import Flag, Quality, Rule
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.damage import IMMUNE, LESS_DAMAGE, MORE_DAMAGE, SHIELD, Damage, Victim, deal_damage
from rules.effects.syntax.parser import Entry
from rules.effects.syntax.phrase import in_words
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card, Event


def damage_of(ctx: Context) -> Damage:
    """Return what damage does in an effect's game."""
    damage: Damage = ctx.game.terms.ruleset.damage
    return damage


class DamageCards(CardAction, frozen=True):
    count: Amount
    en = "[deals|deal] {count} damage to {cards}"
    ja = "{cards}に{count}[~点の|点]ダメージを与える"

    def fits(self, ctx: Context, card: Card) -> bool:
        return damage_of(ctx).can_hurt(ctx.game, card)

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        yield from deal_damage(ctx.game, card, self.count.of(ctx), ctx.rule, ctx.source)


class DamagePlayers(Action, frozen=True):
    count: Amount
    players: Players
    en = "[deals|deal] {count} damage to {players}"
    ja = "{players}に{count}[~点の|点]ダメージを与える"

    def run(self, ctx: Context) -> Flow[bool]:
        dealt, count = 0, self.count.of(ctx)
        for seat in (yield from self.players.pick(ctx)):
            dealt += yield from deal_damage(ctx.game, seat, count, ctx.rule, ctx.source)
        return dealt > 0


class DamageAnyTarget(Action, Announced, frozen=True):
    """Deals damage to one card or one player, perhaps of one side."""

    count: Amount
    side: Side | None
    en = "[deals|deal] {count} damage to any {side!1} target"
    ja = "{side}[任意の対象~好きな対象]に{count}[~点の|点]ダメージを与える"

    def victims(self, ctx: Context) -> list[Victim]:
        """Return all that it could target, or once that is chosen, the target if it still fits."""
        game, side = ctx.game, self.side
        cards = (card for card in game.cards_in(*game.play_zones) if damage_of(ctx).can_hurt(game, card))
        found: list[Victim] = [
            c for c in cards if (not side or side.has(ctx, c.seat)) and not is_untargetable(ctx, c)
        ]
        found += [seat for seat in game.in_turn_order() if not side or side.has(ctx, seat)]
        chosen = ctx.recall(ctx.ability.slot(self))
        return [each for each in found if chosen in (None, each.id if isinstance(each, Card) else ~each)]

    def announce(self, ctx: Context) -> Flow[bool]:
        victim = yield from ask_for_target(ctx, self, lambda: self.victims(ctx))
        if victim is not None:
            self.suppose(ctx, victim)
            ctx.picks[id(self)] = [victim] if isinstance(victim, Card) else []
        return victim is not None

    def suppose(self, ctx: Context, answer: Victim) -> None:
        ctx.remember(ctx.ability.slot(self), answer.id if isinstance(answer, Card) else ~answer)

    def declare(self, ctx: Context) -> None:
        if (chosen := ctx.recall(ctx.ability.slot(self))) is not None and chosen < 0:
            ctx.game.note(ctx.rule, "targets_player", seat=~chosen)

    def run(self, ctx: Context) -> Flow[bool]:
        for victim in self.victims(ctx)[:1]:
            if isinstance(victim, Card):
                ctx.that = [victim]
            else:
                ctx.that, ctx.player = [], victim
            return (yield from deal_damage(ctx.game, victim, self.count.of(ctx), ctx.rule, ctx.source)) > 0
        return False


class Heal(CardAction, frozen=True):
    en = "[heals|heal] {cards}"
    ja = "{cards}のダメージをすべて回復する"

    def fits(self, ctx: Context, card: Card) -> bool:
        return "damage" in card.counters

    def amount(self, ctx: Context, card: Card) -> int:
        """Return how much damage it would take off a card."""
        return card.counters.get("damage", 0)

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.add_counters(card, "damage", -self.amount(ctx, card), ctx.rule, "card_healed")


class HealSome(Heal, frozen=True):
    count: Amount
    en = "[heals|heal] {count} damage from {cards}"
    ja = "{cards}のダメージを{count}[~点]回復する"

    def amount(self, ctx: Context, card: Card) -> int:
        return min(self.count.of(ctx), super().amount(ctx, card))


def _protect(ctx: Context, victim: Victim, count: Amount | None, duration: Duration) -> None:
    card = victim if isinstance(victim, Card) else None
    amount = 1 if count is None else count.of(ctx)
    if amount:
        key, until = IMMUNE if count is None else SHIELD, duration.until(ctx, card)
        ctx.game.modify(victim, key, amount, until, ctx.rule, ctx.source)
        line = ("immune" if count is None else "shielded") + ("" if card else "_player")
        seat = card.seat if card else victim
        ctx.game.note(ctx.rule, line, card=card, seat=seat, count=amount, duration=in_words(duration))


class ProtectCards(CardAction, Tracked, frozen=True):
    duration: Duration
    en = "[prevents|prevent] all damage [that would be dealt~|dealt] to {cards} {duration}"
    ja = "{duration}、{cards}が受けるダメージをすべて[軽減する~防ぐ]"

    def apply(self, ctx: Context, card: Card) -> None:
        _protect(ctx, card, getattr(self, "count", None), self.duration)


class ShieldCards(ProtectCards, frozen=True):
    count: Amount
    en = "[prevents|prevent] the next {count} damage [that would be dealt~|dealt] to {cards} {duration}"
    ja = "{duration}、{cards}が次に受けるダメージを{count}[~点][軽減する~防ぐ]"


class ProtectPlayers(Action, Tracked, frozen=True):
    players: Players
    duration: Duration
    en = "[prevents|prevent] all damage [that would be dealt~|dealt] to {players} {duration}"
    ja = "{duration}、{players}が受けるダメージをすべて[軽減する~防ぐ]"

    def run(self, ctx: Context) -> Flow[bool]:
        seats = yield from self.players.pick(ctx)
        for seat in seats:
            _protect(ctx, seat, getattr(self, "count", None), self.duration)
        return bool(seats)


class ShieldPlayers(ProtectPlayers, frozen=True):
    count: Amount
    en = "[prevents|prevent] the next {count} damage [that would be dealt~|dealt] to {players} {duration}"
    ja = "{duration}、{players}が次に受けるダメージを{count}[~点][軽減する~防ぐ]"


class TakesLess(Quality, Tracked, frozen=True):
    """The quality of taking less damage, or more, each time."""

    count: Amount
    direction: Direction
    en = "[takes|take] {count} {direction} damage"
    ja = "が受けるダメージは{count}{direction}"

    def keys(self) -> list[str]:
        return [LESS_DAMAGE]

    def amount(self, ctx: Context, key: str) -> int:
        return -self.direction.sign * self.count.of(ctx)


class DealsMore(TakesLess, frozen=True):
    """The quality of dealing more damage, or less, each time. It needs `DEALS_DAMAGE` to work."""

    en = "[deals|deal] {count} {direction} damage"
    ja = "が与えるダメージは{count}{direction}"

    def keys(self) -> list[str]:
        return [MORE_DAMAGE]

    def amount(self, ctx: Context, key: str) -> int:
        return -super().amount(ctx, key)


class DamageAnd(Both, frozen=True):
    first: TakesLess
    en, ja = BoostAnd.en, BoostAnd.ja


class TakeLess(Rule, Tracked, frozen=True):
    """The rule by which a player takes less damage, or more, each time."""

    count: Amount
    direction: Direction
    en = "[you~] take {count} {direction} damage"
    ja = "受けるダメージは{count}{direction}"

    def less(self, ctx: Context) -> int:
        """Return how much less."""
        return -self.direction.sign * self.count.of(ctx)


class InsteadOfDamage(Resolves, Tracked, frozen=True):
    """An effect that replaces damage to a player, in a game that uses `replaceable_damage`."""

    players: Players
    en = "if {players} would take damage, instead: {effect!m}"
    ja = "{players}がダメージを受ける場合、代わりに：{effect}"

    def keys(self) -> list[str]:
        return ["would:player_damaged"]

    def answers(self, ctx: Context, event: Event) -> bool:
        return event.seat in self.players.seats(ctx)


class _TrackedFlag(Flag, Tracked, frozen=True):
    pass


class _TrackedFate(Fate, Tracked, frozen=True):
    pass


CARD_DAMAGE: tuple[Entry, ...] = (
    *(ProtectCards, ShieldCards, TakesLess),
    _TrackedFlag(IMMUNE, "[cannot be damaged~takes no damage|take no damage]", "はダメージを受けない"),
    TrackedHappening("card_damaged", "[takes|take~is dealt|are dealt] damage", "がダメージを受けた"),
)
"""The words for a game that passes damage to cards through `incoming_damage`."""

PLAYER_DAMAGE: tuple[Entry, ...] = (
    *(ProtectPlayers, ShieldPlayers, TakeLess),
    TrackedDeed("player_damaged", "[takes|take~is dealt|are dealt] damage", "がダメージを受けた"),
    TrackedHappening("damages_player", "[deals|deal] damage to a player", "がプレイヤーにダメージを与えた"),
)
"""The words for a game that passes damage to players through `incoming_damage`."""

DEALS_DAMAGE = TrackedHappening("deals_damage", "[deals|deal] damage", "がダメージを与えた")
"""The event of a card that deals damage, in a game that tells `incoming_damage` which card that is."""

WOULD_BE_DAMAGED = _TrackedFate("card_damaged", "[take~be dealt] damage", "がダメージを受ける")
"""The word for replacing damage, in a game that uses `damage_card`."""


def damage_words(damage: Damage) -> tuple[Entry, ...]:
    """Return all the words for a game whose ruleset has this `damage`."""
    words: tuple[Entry, ...] = (DEALS_DAMAGE, DealsMore)
    if damage.health:
        words += (DamageCards, Heal, HealSome, WOULD_BE_DAMAGED, *CARD_DAMAGE)
    if damage.life:
        words += (DamagePlayers, InsteadOfDamage, *PLAYER_DAMAGE)
    return (*words, DamageAnyTarget) if damage.health and damage.life else words
