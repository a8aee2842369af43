"""Conditions on what a player has: "12 or more cards in hand", "no counters"."""

from rules.effects import (
    ALL_PLAYERS,
    YOU,
    Amount,
    Body,
    Bound,
    Condition,
    Conditions,
    Context,
    For,
    LoseIf,
    Phrase,
    PlayerTerm,
    Term,
    WinIf,
)
from rules.kernel import NO_CARD


class CountedZone(Term, frozen=True):
    """A zone whose cards are counted. A pile on the field is one card (T19)."""

    def count(self, ctx: Context, seat: int) -> int:
        cards = ctx.game.cards(self.id, seat)
        return sum(card.host == NO_CARD for card in cards) if self.id == "field" else len(cards)


class Holding(Phrase, frozen=True):
    """Something that a player may have, such as "no counters"."""

    def held_by(self, ctx: Context, seat: int) -> bool:
        raise NotImplementedError


class _Bounded(Holding, frozen=True):
    limit: Amount
    bound: Bound

    def count(self, ctx: Context, seat: int) -> int:
        raise NotImplementedError

    def held_by(self, ctx: Context, seat: int) -> bool:
        return self.bound.admits(self.count(ctx, seat), self.limit.of(ctx))


class SomeCards(_Bounded, frozen=True):
    zone: CountedZone
    en = "{limit} {bound} cards {zone}"
    ja = "{zone}が{limit}枚{bound}"

    def count(self, ctx: Context, seat: int) -> int:
        return self.zone.count(ctx, seat)


class SomeCounters(_Bounded, frozen=True):
    en = "{limit} {bound} counters"
    ja = "カウンターが{limit}個{bound}"

    def count(self, ctx: Context, seat: int) -> int:
        return ctx.game.counter(seat, "counters")


class SomeDamage(_Bounded, frozen=True):
    en = "{limit} {bound} damage"
    ja = "ダメージが{limit}点{bound}"

    def count(self, ctx: Context, seat: int) -> int:
        return ctx.game.counter(seat, "damage")


class NoCards(Holding, frozen=True):
    zone: CountedZone
    en = "no cards {zone}"
    ja = "{zone}が0枚"

    def held_by(self, ctx: Context, seat: int) -> bool:
        return not self.zone.count(ctx, seat)


class NoCounters(Holding, frozen=True):
    en = "no counters"
    ja = "カウンターが0個"

    def held_by(self, ctx: Context, seat: int) -> bool:
        return not ctx.game.counter(seat, "counters")


class Has(Condition, frozen=True):
    player: PlayerTerm
    holding: Holding
    en = "{player} [has|have] {holding}"
    ja = "{player}の{holding}"

    def settled(self) -> Phrase | None:
        """Said of all players, it could mean each of them or any."""
        return None if self.player == ALL_PLAYERS else self

    def holds(self, ctx: Context) -> bool:
        for seat in self.player.seats(ctx):
            if self.holding.held_by(ctx, seat):
                return True
        return False


class Outcome(Term, frozen=True):
    """Winning or losing."""


class APlayerWith(Body, frozen=True):
    """A short way to write an ending. It is rewritten to say whom the rule binds (T10)."""

    holding: Holding
    outcome: Outcome
    en = "a player with {holding} {outcome}"
    ja = "{holding}のプレイヤーは{outcome}"

    def settled(self) -> Phrase | None:
        conditions = Conditions((Has(YOU, self.holding),))
        return For(ALL_PLAYERS, WinIf(conditions) if self.outcome.id == "win" else LoseIf(conditions))


CONDITIONS = (
    CountedZone("hand", "in hand", "手札"),
    CountedZone("deck", "in [the~your|] deck", "[デッキ~山札]"),
    CountedZone("field", "on the field", "場のカード"),
    CountedZone("discard", "in [the~your] discard pile", "捨て札"),
    CountedZone("aside", "aside", "脇のカード"),
    SomeCards,
    SomeCounters,
    SomeDamage,
    NoCards,
    NoCounters,
    Has,
    Outcome("lose", "[loses~loses the game]", "[敗北する~ゲームに敗北する]"),
    Outcome("win", "[wins~wins the game]", "[勝利する~ゲームに勝利する]"),
    APlayerWith,
)
