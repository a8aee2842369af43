"""Cards on the field: which of them stand, which have red text, and what piles add up to."""

from functools import lru_cache

from rules.effects import ChainGame
from rules.games.trino.corners import CORNERS
from rules.kernel import NO_CARD, Bonus, Card, Face, Values

RED_TEXT = "rule"


def has_red_text(card: Card) -> bool:
    """T9: return whether a card adds a rule to the game."""
    return _is_red(card.face)


@lru_cache(maxsize=4096)
def _is_red(face: Face) -> bool:
    return any(ability.column == RED_TEXT for ability in face.abilities)


def stands(card: Card) -> bool:
    """Return whether a card is on the field in its own right: not stacked (T19), nor turned over by hand."""
    return card.zone == "field" and card.host == NO_CARD and not card.face_down


def must_wait(game: ChainGame, card: Card) -> bool:
    """T8: return whether a house rule keeps a card from attacking because it has just arrived."""
    is_new = not game.options["attack_on_arrival"] and card.arrived == game.state.turn
    return is_new and not game.has(card, "swift")


def _with_pile(game: ChainGame, card: Card, corner: str, total: int) -> int:
    """T19: add to a corner that of each card which is stacked on this one, and is not marked to add none."""
    for upper in game.face_up("field", card.seat, "", card.id) if card.zone == "field" else ():
        if not upper.marks.get(corner):
            total += game.value(upper, corner)
    return total


def _shares_of_pile(game: ChainGame, card: Card) -> list[Bonus]:
    return [
        Bonus(corner, amount, upper.face.key)
        for corner in CORNERS
        for upper in game.face_up("field", card.seat, "", card.id)
        if not upper.marks.get(corner) and (amount := game.value(upper, corner))
    ]


VALUES = Values(floor=0, totals=dict.fromkeys(CORNERS, _with_pile), bonuses=_shares_of_pile)
