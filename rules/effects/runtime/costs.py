"""What effects make of the cost of playing a card."""

from collections.abc import Iterator
from typing import Any

from rules.effects.runtime.use import Use
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card

COST = "cost"
TO_PLAY = "to_play"  # the key of a line that is an additional cost


def cost_change(game: Any, card: Card) -> int:
    """Return how much effects raise a card's cost, in a game that lists `COST_WORDS`."""
    return int(game._continuous.change(card, COST)) if COST in game._altered else 0


def _additional_costs(game: Any, seat: int, card: Card) -> Iterator[Use]:
    for line, ability in enumerate(card.face.abilities):
        if TO_PLAY in ability.keys and ability.holds(ctx := Use(game, seat, card, ability, line)):
            yield ctx


def can_pay_additional(game: Any, seat: int, card: Card) -> bool:
    """Return whether a seat can pay a card's additional costs."""
    return all(ctx.ability.body.is_affordable(ctx) for ctx in _additional_costs(game, seat, card))


def pay_additional(game: Any, seat: int, card: Card) -> Flow[bool]:
    """Pay the additional costs of a card that is used once. A card that stays pays them as a trigger."""
    for ctx in _additional_costs(game, seat, card):
        for cost in (each.step for each in ctx.ability.effect.sentences):
            if not (cost.affordable(ctx) and (yield from cost.run(ctx))):
                game.note(ctx.rule, "unpaid", card=card)
                return False
    return True
