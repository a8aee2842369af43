"""Effects that borrow a yokai, single out one opponent, or ask what a yokai has done."""

from rules.effects import ChooseOpponent, Context, Fact, Flag, TakeControl, Whose


def _held_back(ctx: Context) -> bool:
    return ctx.source is not None and f"attacks/{ctx.source.id}" not in ctx.game.state.turn_memo


WORDS = (
    TakeControl,
    ChooseOpponent,
    Flag("sheltered", "cannot be attacked", "は攻撃されない"),
    Whose("that", "that player's", "[その対戦者の~そのプレイヤーの]"),
    Fact("held_back", "this did not attack this turn", "このカードがこのターンに攻撃していない", _held_back),
)
