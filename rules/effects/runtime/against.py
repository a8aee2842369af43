"""Qualities that hold only against some kind of card, such as "cannot be blocked by red cards"."""

from collections.abc import Callable
from functools import partial
from typing import Any

from rules.effects.runtime.use import Use
from rules.kernel.table.state import Card

UNTARGETABLE = "untargetable_by"


def kinds_against(game: Any, card: Card, id: str) -> list[Callable[[Card], bool]]:
    """Return a test for each kind of card that is named by an `Against` with this id, which a card has."""
    if id not in game._altered or not game.has(card, id):
        return []
    lines = game._abilities.set_lines
    had = (
        each[0] for key, each in lines.lines_of.items() if key.startswith(f"{id}/") and game.has(card, key)
    )
    return [
        partial(lines[line].body.group.describes, Use(game, card.seat, card, lines[line], line))
        for line in had
    ]
