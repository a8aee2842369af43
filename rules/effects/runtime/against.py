"""Qualities that hold only against some kind of card, such as "cannot be blocked by red cards"."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.effects.runtime.use import Use
from rules.kernel.table.state import Card

UNTARGETABLE = "untargetable_by"


def given_by(key: str, seat: int) -> str:
    """Return the key that says whose step gave such a quality, since its "enemy" is that player's."""
    return f"{seat}:{key}"


def kinds_against(game: Any, card: Card, id: str) -> list[Callable[[Card], bool]]:
    """Return a test for each kind of card that is named by an `Against` with this id, which a card has."""
    if id not in game._altered or not game.has(card, id):
        return []
    lines = game._abilities.set_lines
    found: list[Callable[[Card], bool]] = []
    for key, numbers in lines.lines_of.items():
        if key.startswith(f"{id}/") and game.has(card, key):
            givers = [(ctx.seat, ctx.source) for ctx, _ in game._continuous.boosts_on(card, key)]
            givers += [(seat, card) for seat in game.seats if game.has(card, given_by(key, seat))]
            ability = lines[numbers[0]]
            uses = (Use(game, seat, source, ability, numbers[0]) for seat, source in givers)
            found += [partial(ability.body.group.describes, use) for use in uses]
    return found
