"""The dice and the rights that they give: A16 and A17."""

from collections.abc import Iterator

from rules.games.amaterasu.characters import DIE_FACES
from rules.games.amaterasu.duel import Duel
from rules.kernel import Card, Event, Option

MAX_DICE = 24

_RIGHTS = {die: f"right/{die}" for die in (None, *range(1, DIE_FACES + 1))}  # keys of the turn's memo


def dice_rolled(game: Duel) -> list[int]:
    """This turn's, in the order that they fell."""
    memo = game.state.turn_memo
    return [memo[f"die/{at}"] for at in range(memo.get("dice", 0))]


def has_right(game: Duel, die: int | None) -> bool:
    return bool(game.state.turn_memo.get(_RIGHTS[die]))


def dice_to_roll(game: Duel, seat: int) -> int:
    return min(MAX_DICE, game.setting(seat, "technique", game.counter(seat, "technique")))


def roll_for_rights(game: Duel, seat: int, count: int) -> list[int]:
    """A16."""
    memo, before = game.state.turn_memo, len(dice_rolled(game))
    dice = game.roll(seat, "summon", min(count, MAX_DICE - before))
    memo["dice"] = before + len(dice)
    for at, die in enumerate(dice, start=before):
        memo[f"die/{at}"] = die
        memo.setdefault(_RIGHTS[die], 1)  # once spent, it stays at 0
    game.note("A16", "rolls" if dice else "rolls_none", seat=seat, dice=dice)
    return dice


def roll_at_start(game: Duel, seat: int) -> None:
    dice = roll_for_rights(game, seat, dice_to_roll(game, seat))
    if len(set(dice)) < len(dice):
        game.emit(Event("doubles", seat))


def can_summon(game: Duel, card: Card) -> bool:
    """A17."""
    in_hand = card.zone == "hand" and card.owner == card.seat == game.state.turn_seat
    return in_hand and game.state.phase != "battle" and has_right(game, game.die_of(card))


def summon_options(game: Duel, seat: int) -> list[Option]:
    """For the turn player before the battle, in the order of the die's faces."""
    dice, memo, rolled = game.dice_of(seat), game.state.turn_memo, []
    for card in game.cards("hand", seat):
        if memo.get(_RIGHTS[dice.get(card.face.key)]) and card.owner == card.seat == seat:
            rolled.append(card)
    if len(rolled) > 1:
        rolled.sort(key=lambda card: dice[card.face.key])
    return [Option("summon", (card,)) for card in rolled]


def barred_summons(game: Duel, seat: int) -> Iterator[tuple[Card, str]]:
    for card in game.cards("hand", seat):
        yield card, "A17" if game.die_of(card) in dice_rolled(game) else "A16"


def summon_by_right(game: Duel, card: Card) -> None:
    game.state.turn_memo[_RIGHTS[game.die_of(card)]] = 0
    game.summon(card, "A17", "summoned")
