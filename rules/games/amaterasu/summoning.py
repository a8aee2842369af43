"""Rolling for the right to summon, and using it. A16 and A17."""

from rules.games.amaterasu.game import MAX_DICE, Amaterasu
from rules.kernel import Move, Option


def roll_for_rights(game: Amaterasu, seat: int, count: int) -> list[int]:
    """A16: roll dice, and return them. Each number that is new in this turn gives a right."""
    turn = game.state.turn_state
    dice = game.roll(seat, "summon", min(count, MAX_DICE - len(turn.dice)))
    turn.rights += [die for die in dict.fromkeys(dice) if die not in turn.dice]
    turn.dice += dice
    game.note("A16", "rolls" if dice else "rolls_none", seat=seat, dice=dice)
    return dice


def _summon(game: Amaterasu, seat: int, option: Option) -> None:
    """A17: a card with no number uses a right that no card in hand needs, if there is one."""
    rights, needed = game.state.turn_state.rights, {game.die_of(card) for card in game.cards("hand", seat)}
    rights.remove(game.die_of(option.card) or min(rights, key=lambda die: die in needed))
    game.summon(option.card, "A17", "summoned")


SUMMON = Move[Amaterasu](
    "summon",
    "A17",
    _summon,
    cards=lambda game, seat: game.summonable(),
    barred=lambda game, seat: (
        (card, "A17" if game.die_of(card) in game.state.turn_state.dice else "A16")
        for card in game.cards("hand", seat)
    ),
)
