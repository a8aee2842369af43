"""What the board shows beside the cards themselves."""

from typing import Any

from rules.games.doctor_who.combat import is_new, loser_of
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.fronts import STATS, Fronts, is_a
from rules.games.doctor_who.preparation import PLAYED_HERE, has_extra_play, plays_left
from rules.kernel import Card, Text, say

_FLAGS = ("no_attack", "no_block", "no_support", "no_stand")


def badges_of(game: Fronts, card: Card) -> list[Text]:
    if is_a(card, "episode"):
        return [say("badge.working" if game.is_working(card) else "badge.waiting")]
    if not is_a(card, "creature"):
        return []
    ids, on_turn = [], card.seat == game.state.turn_seat
    if card is game.combatant(card.seat):
        ids.append("attacker" if on_turn else "defender")
    elif on_turn and is_new(game, card):
        ids.append("new")
    return [say(f"badge.{id}") for id in ids + [flag for flag in _FLAGS if game.value(card, flag)]]


def panels_of(game: Fronts) -> dict[str, Any]:
    """`sides` is by seat. `plays` and `combat` are None outside their part of the turn."""
    return {
        "zone": game.turn_zone,
        "bonus": game.is_bonus_turn,
        "sides": [_side(game, seat) for seat in game.seats],
        "plays": _plays(game, game.state.turn_seat) if game.state.stage == "play" else None,
        "combat": _combat(game, game.state.turn_seat),
    }


def _side(game: Fronts, seat: int) -> dict[str, Any]:
    zones = {
        zone: {"count": game.places_taken(seat, zone), "limit": game.limit(seat, "zone_limit", zone)}
        for zone in ERAS
    }
    white = {"count": game.whites(seat), "limit": game.limit(seat, "white_limit", game.turn_zone)}
    return {**zones, "white": white}


def _plays(game: Fronts, seat: int) -> dict[str, int]:
    return {type: plays_left(game, seat, type) for type in PLAYED_HERE} | {"extra": int(has_extra_play(game))}


def _combat(game: Fronts, seat: int) -> dict[str, Any] | None:
    attacker, defender = game.combatant(seat), game.combatant(1 - seat)
    if attacker is None:
        return None
    loser = loser_of(game, attacker, defender) if defender else None

    def corner(card: Card) -> dict[str, Any]:
        return {"card": card, "loses": card is loser, **{stat: game.value(card, stat) for stat in STATS}}

    return {"attacker": corner(attacker), "defender": corner(defender) if defender else None}
