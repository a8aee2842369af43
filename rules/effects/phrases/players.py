"""Phrases that name players."""

from typing import ClassVar

from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import MANY, ONE, Phrase, Term
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.words import say


def _others(id: str, ctx: Context) -> list[int]:
    game = ctx.game
    if id == "enemy":
        return game.enemies(ctx.seat)
    if id == "that":
        if ctx.player is not None:
            return [ctx.player]
        return [] if ctx.event is None else [ctx.event.seat]
    return game.in_turn_order()


class Players(Phrase, frozen=True):
    """A phrase that names one player or several."""

    def seats(self, ctx: Context) -> list[int]:
        """Everyone whom the phrase could mean."""
        raise NotImplementedError

    def includes(self, ctx: Context, seat: int) -> bool:
        return seat in self.seats(ctx)

    def pick(self, ctx: Context) -> Flow[list[int]]:
        """Those whom it does mean, asking if need be."""
        yield from ()
        return self.seats(ctx)


class PlayerTerm(Term, Players, frozen=True):
    """A word for players whom nobody has to choose, such as "you" or "all players"."""

    plural: bool = False

    def number(self) -> int:
        return MANY if self.plural else ONE

    def seats(self, ctx: Context) -> list[int]:
        return [ctx.seat] if self.id == "you" else _others(self.id, ctx)


class OneOpponent(Players, frozen=True):
    """An opponent whom the effect's player chooses. For games of more than two players."""

    en = "an opponent"
    ja = "相手1人"

    def number(self) -> int:
        return ONE

    def seats(self, ctx: Context) -> list[int]:
        return ctx.game.enemies(ctx.seat)

    def pick(self, ctx: Context) -> Flow[list[int]]:
        def options() -> list[Option]:
            return [Option("player", (), seat, say("option.player", seat=seat)) for seat in self.seats(ctx)]

        prompt = say("ask.player", card=ctx.game.origin(ctx))
        option = yield from ctx.game.ask(ctx.seat, ctx.rule, prompt, options, public=True)
        return [option.value] if option is not None and isinstance(option.value, int) else []


class Whose(Term, frozen=True):
    """Whose zone, turn or counter."""

    def seats(self, ctx: Context) -> list[int]:
        return [ctx.seat] if self.id == "you" else _others(self.id, ctx)


class Side(Term, frozen=True):
    """Whose card: `you`, `enemy`, `ally` (a team-mate's) or `team` (yours or a team-mate's).

    A subclass may say that it `is_positional`, as a `Detail` does.
    """

    is_positional: ClassVar[bool] = False

    def has(self, ctx: Context, seat: int) -> bool:
        if self.id == "you":
            return seat == ctx.seat
        same_team = ctx.game.teams[seat] == ctx.game.teams[ctx.seat]
        return not same_team if self.id == "enemy" else same_team and (self.id == "team" or seat != ctx.seat)


YOU = PlayerTerm("you", "you", "自分", plural=True)
ALL_PLAYERS = PlayerTerm("all", "[all players~each player|any player]", "すべてのプレイヤー", plural=True)
OPPONENTS = Whose("enemy", "your opponent's", "相手の")
ENEMY = Side("enemy", "enemy", "相手の")

WORDS = (
    YOU,
    PlayerTerm("enemy", "your opponent", "相手"),
    ALL_PLAYERS,
    PlayerTerm("that", "that player", "そのプレイヤー"),
    Whose("you", "your", "自分の"),
    OPPONENTS,
    Whose("all", "any player's", "いずれかのプレイヤーの"),
    Side("you", "[friendly|your|friendly]", "自分の"),
    ENEMY,
)
