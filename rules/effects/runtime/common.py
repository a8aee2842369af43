"""Moves and rules that most games with effects have, ready to put in a declared turn."""

from collections.abc import Callable
from typing import Any

from rules.effects.runtime.damage import replaceable_damage
from rules.effects.runtime.game import ChainGame
from rules.kernel.flow.moves import Move
from rules.kernel.flow.questions import Flow
from rules.kernel.table.combat_events import record_damage
from rules.kernel.table.state import Card, Event
from rules.kernel.words import say

ACTIVATE: Move[Any] = Move(
    "activate",
    "",
    lambda game, seat, option: game.activate(seat, option),
    options=lambda game, seat: game.activations(seat),
)
"""The move of using an activated ability."""


def casting(verb: str, rule: str, type: str, line: str = "played", **more: Any) -> Move[Any]:
    """Return the move of playing a card of one `type` from the hand, for its effect alone.

    `line` is the log's sentence. Any other argument, such as a `cost`, is passed on to `Move`.
    """
    usual: dict[str, Any] = {
        "zone": "hand",
        "types": (type,),
        "modes": lambda game, seat, card: game.casts(seat, card, verb),
        "choices": lambda game, seat, option: game.aim_cast(seat, option),
    }
    return Move(verb, rule, lambda game, seat, option, link: game.cast(link, rule, line), **usual | more)


def occasion(name: str) -> Callable[[ChainGame, int], Flow[None] | None]:
    """Return what marks a point of the turn, such as `turn_start`, and resolves its triggers at once."""

    def mark(game: ChainGame, seat: int) -> Flow[None] | None:
        game.emit(Event(name, seat))
        return game.settle() if game.state.pending else None

    return mark


def answer_play(game: ChainGame, seat: int, card: Card) -> Flow[None]:
    """Resolve the triggers of a card that a seat has just put into play, and let the others respond.

    The prompt is `ask.card_played`. The seat's own chance is the open choice that follows.
    """
    yield from game.settle()
    prompt = say("ask.card_played", seat=seat, card=card)
    yield from game.window(game.others_first(seat), prompt, passed=1, about=[card])


def discard_down(game: ChainGame, seat: int, rule: str) -> Flow[None]:
    """Have a seat discard down to its setting `hand_limit`. The prompt is `ask.discard`."""
    hand = game.cards("hand", seat)
    while len(hand) > (limit := game.setting(seat, "hand_limit")) and seat not in game.state.out:
        card = yield from game.choose(
            seat, rule, say("ask.discard", limit=limit), lambda: hand, verb="discard"
        )
        if card is not None:
            game.move(card, game.discard_zone(card), rule, "discarded")


def damage_card(game: ChainGame, card: Card, amount: int, health: int, rule: str) -> Flow[bool]:
    """Damage a card that has so much `health` left, and return whether it was destroyed.

    Less is put on it as the counter `damage`. An effect may save it from more. The log's line is `hit`.
    """
    if game._abilities.tracks:
        amount = yield from replaceable_damage(game, card, amount, rule)
    if amount <= 0:
        return False
    if amount < health:
        game.add_counters(card, "damage", amount, rule, "hit")
        return False
    game.note(rule, "hit", card=card, count=amount)
    record_damage(game, card, amount, rule)
    return (yield from game.destroy(card, rule))
