"""Lets a rule record the parts of a fight that change no card and no counter, so that pages can show them."""

from typing import Literal

from rules.kernel.table.state import Card
from rules.kernel.table.table import Table


def record_combat(
    game: Table,
    what: Literal["attacked", "blocked", "won", "lost", "tied"],
    rule: str,
    card: Card,
    target: Card | int,
) -> None:
    """Record that a card has attacked or blocked a card or a seat, or how its fight with one came out.

    Call it just after the log's line that says so. It changes nothing and sets off no trigger. An attack
    or a block that is passed to `emit` with both of its cards needs no call.
    """
    if game.trace.events is not None:
        game.trace.events.combat(game, what, rule, card, target)


def record_damage(game: Table, victim: Card | int, amount: int, rule: str) -> None:
    """Record damage to a card or a seat that does not go on the counter `damage`.

    Call it just after the log's line that says so. It changes nothing and sets off no trigger.
    """
    if game.trace.events is not None:
        game.trace.events.changed(game, "damaged", victim, rule, amount=amount, after_line=True)
