"""Finding the continuous effect to blame for a move that failed while no effect was resolving."""

from collections import Counter
from math import inf
from typing import Any

from rules.effects.runtime.use import Ability
from rules.kernel.errors import RuleError
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import NO_CARD, Card
from rules.kernel.table.table import MAX_WORK

_MAX_WORK_OF_TRIALS = 4 * MAX_WORK


def is_continuous(ability: Ability) -> bool:
    """Return whether a line holds for as long as it is in play: `always`, or a rule change."""
    return any(key.startswith(("value:", "setting:", "rule:")) for key in ability.keys)


def continuous_at_fault(game: Any, error: Exception) -> list[tuple[int, int]]:
    """Return the card and line, for each copy, of the continuous effect that fails or costs most.

    Each line is tried on the cards in play, so the game must be one that is about to be thrown away. Cost
    counts only if the `error` is about the work of the move, and then all of a card's lines count together.
    """
    copies: dict[tuple[str, int], list[tuple[Card | None, Ability, int]]] = {}
    for listeners in game._abilities.active.values():
        for card, ability, line in listeners:
            is_public = card is None or card.seen == EVERYONE
            if is_public and is_continuous(ability) and not game._continuous.is_skipped(card, line):
                name = card.face.key if card else f"{NO_CARD}/{line}"
                copies.setdefault((name, line), []).append((card, ability, line))
    costs, effects, spent = Counter[str](), dict[str, list[tuple[int, int]]](), 0.0
    for (name, line), listeners in copies.items():
        effects.setdefault(name, [(card.id if card else NO_CARD, line) for card, _, _ in listeners])
        cost = _cost_of(game, listeners[0]) if spent < _MAX_WORK_OF_TRIALS else 0
        if cost == inf:
            return effects[name]
        spent += cost
        costs[name] += int(cost + 1) * len(listeners)
    return effects[costs.most_common(1)[0][0]] if costs and isinstance(error, RuleError) else []


def _cost_of(game: Any, listener: tuple[Card | None, Ability, int]) -> float:
    """Return the work of applying one line to every card in play, or infinity if that fails."""
    ability = listener[1]
    game._limit_work(MAX_WORK)
    try:
        for card in game.cards_in(*game.play_zones) if ability.alters else ():
            for use in game._continuous.in_force([listener], card, card.seat):
                for name, _ in ability.alters:
                    use.ability.amount(use, name)
    except Exception:
        return inf
    return float(MAX_WORK - game._limit_work(inf))
