"""More conditions: about players, zones and moves, and about any two numbers."""

from typing import ClassVar

from rules.effects.phrases import conditions as common
from rules.effects.phrases.arithmetic import Comparison
from rules.effects.phrases.cards import That
from rules.effects.phrases.conditions import Condition, Conditions, Fact, Measure, Operand, Quantity
from rules.effects.phrases.groups import Place
from rules.effects.phrases.players import OneOpponent, Players
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase
from rules.kernel.table.state import Card
from rules.written.phrases.measures import CountsCards
from rules.written.phrases.names import MoveName, ThePlace
from rules.written.phrases.players import SomeOf, Standing
from rules.written.play.game import game_of


class ThereIs(common.ThereIs, CountsCards, frozen=True):
    def settled(self) -> Phrase | None:
        return self

    def holds(self, ctx: Context) -> bool:
        return bool(self.cards(ctx)) if self.peeks else self.group.any(ctx)


class ThereIsNo(common.ThereIsNo, CountsCards, frozen=True):
    def settled(self) -> Phrase | None:
        return self

    def holds(self, ctx: Context) -> bool:
        return not (self.cards(ctx) if self.peeks else self.group.any(ctx))


class IsEmpty(Condition, frozen=True):
    place: Place
    en = "{place} [is~are] empty"
    ja = "{place}が空"

    def holds(self, ctx: Context) -> bool:
        return not any(ctx.game.cards(self.place.pile.id, seat) for seat in self.place.whose.seats(ctx))


class IsNotEmpty(IsEmpty, frozen=True):
    en = "{place} [is~are] not empty"
    ja = "{place}が空でない"

    def holds(self, ctx: Context) -> bool:
        return not super().holds(ctx)


class Have(Condition, frozen=True):
    """Holds if it is true of all the players named, or of any one where the phrase leaves a choice."""

    players: Players
    standing: Standing
    binds_you: ClassVar[bool] = True
    en = "{players} [has|have] {standing}"
    ja = "{players}の{standing}"

    def settled(self) -> Phrase | None:
        """In 相手の手札にあるカードがある, the hand is the opponent's, as `ThereIs` reads it."""
        is_placed = any(isinstance(each, ThePlace) and each.is_owners for each in self.standing.walk())
        return None if is_placed and isinstance(self.standing, SomeOf) else self

    def holds(self, ctx: Context) -> bool:
        seats, having = self.players.seats(ctx), self.standing.among(ctx, ctx.game.in_turn_order())
        if isinstance(self.players, OneOpponent):
            return any(seat in having for seat in seats)
        return bool(seats) and all(seat in having for seat in seats)


class YouAre(Condition, frozen=True):
    players: Players
    en = "[you are~they are] {players}"
    ja = "自分が{players}"

    def holds(self, ctx: Context) -> bool:
        return ctx.seat in self.players.seats(ctx)


class YouAreNot(YouAre, frozen=True):
    en = "[you are~they are] not {players}"
    ja = "自分が{players}でない"

    def holds(self, ctx: Context) -> bool:
        return not super().holds(ctx)


class Compared(Condition, frozen=True):
    """Compares any two numbers. With no comparison, they must be equal."""

    first: Quantity
    comparison: Comparison | None
    second: Quantity
    en = "{first} [is~are] {comparison} {second}"
    ja = "{first}が{second}{comparison}"

    def settled(self) -> Phrase | None:
        is_common = self.comparison and isinstance(self.first, Measure) and isinstance(self.second, Operand)
        return None if is_common else self

    def holds(self, ctx: Context) -> bool:
        lead = self.first.of(ctx) - self.second.of(ctx)
        return (lead > 0) - (lead < 0) in (self.comparison.signs if self.comparison else (0,))


class IsMultiple(Condition, frozen=True):
    measure: Measure
    divisor: Amount
    en = "{measure} is a multiple of {divisor}"
    ja = "{measure}が{divisor}の倍数"

    def holds(self, ctx: Context) -> bool:
        divisor = self.divisor.of(ctx)
        return divisor > 0 and self.measure.of(ctx) % divisor == 0


class IsNoMultiple(IsMultiple, frozen=True):
    en = "{measure} is not a multiple of {divisor}"
    ja = "{measure}が{divisor}の倍数でない"

    def holds(self, ctx: Context) -> bool:
        return not super().holds(ctx)


class OneOf(Condition, frozen=True):
    first: Conditions
    second: Condition
    en = "either {first} or {second}"
    ja = "（{first}、または{second}）"

    def holds(self, ctx: Context) -> bool:
        return self.first.hold(ctx) or self.second.holds(ctx)


class CannotMove(Condition, frozen=True):
    """Holds if the player has no way to make any move, whatever the phase."""

    en = "you cannot [move~make a move|make any move]"
    ja = "どの行動もできない"

    def asks_about(self, move: str) -> bool:
        """Return whether it asks if the move with this id can be made."""
        return True

    def card(self, ctx: Context) -> Card | None:
        """Return the card with which the move would have to be made, if there is one."""
        return None

    def holds(self, ctx: Context) -> bool:
        game, card = game_of(ctx), self.card(ctx)
        moves = (move for move in game.lines.moves if self.asks_about(move.id))
        options = (option for move in moves for option in move.options(game, ctx.seat))
        return not any(card is None or card in option.cards for option in options)


class Cannot(CannotMove, frozen=True):
    move: MoveName
    en = "you cannot {move!m}"
    ja = "{move}できない"

    def asks_about(self, move: str) -> bool:
        return move == self.move.id


class CannotWithIt(Cannot, frozen=True):
    that: That = That()
    en = "you cannot {move!m} with it"
    ja = "そのカードで{move}できない"

    def card(self, ctx: Context) -> Card | None:
        return next(iter(self.that.every(ctx)), None)


def _opens_round(ctx: Context) -> bool:
    return not ctx.game.state.match_state.had_turn


WORDS = (
    *(ThereIs, ThereIsNo, IsEmpty, IsNotEmpty, Have, YouAre, YouAreNot, IsMultiple, IsNoMultiple, OneOf),
    Comparison("other", "[other than~not|not equal to]", "[と違う~でない|以外]", (-1, 1)),
    Fact("opens_round", "[it~this] is the first turn of the round", "ラウンドの最初のターン", _opens_round),
    Fact(
        "in_round",
        "[it~this] is not the first turn of the round",
        "ラウンドの最初のターンでない",
        lambda ctx: not _opens_round(ctx),
    ),
)
RULE_WORDS = (Compared, CannotMove, Cannot, CannotWithIt)
