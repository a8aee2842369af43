"""What effects leave behind in `state.lasting`: tokens, copies, attachments, and changes to the turns."""

from typing import Any

from rules.kernel.flow.checks import Check
from rules.kernel.layout import REMOVED
from rules.kernel.table.state import NO_SEAT, Card, Lasting, State
from rules.kernel.table.table import Table
from rules.kernel.words import say

COPY = "copy"  # the key of the modifier that says how long a card is a copy


def lasting_of(state: State) -> Lasting:
    """Return `state.lasting`, which is made when it is first needed."""
    if state.lasting is None:
        state.lasting = Lasting()
    return state.lasting


def while_in_play(card: int) -> str:
    """Return the `until` of a change that ends when the card with this id leaves play."""
    return f"while/{card}"


def change_face(game: Any, card: Card, key: str) -> None:
    """Give a card in play another face of the same type."""
    card.face = game.terms.cards[key]
    game._observer.faces_changed([card])
    game.trace.changes += 1


def turn_goes_to(game: Any, seat: int, rule: str) -> int:
    """Return whose turn begins when it would be the seat's, given the extra and skipped turns."""
    state, lasting = game.state, game.state.lasting
    while lasting.extra_turns:
        if (extra := lasting.extra_turns.pop()) not in state.out:
            lasting.resume = seat if lasting.resume == NO_SEAT else lasting.resume
            game.note(rule, "extra_turn", seat=extra)
            return int(extra)
    if lasting.resume != NO_SEAT:
        seat, lasting.resume = lasting.resume, NO_SEAT
        seat = game.next_seat(seat) if seat in state.out else seat
    while seat in lasting.skipped_turns:
        lasting.skipped_turns.remove(seat)
        game.note(rule, "skips_turn", seat=seat)
        seat = game.next_seat(seat)
    return seat


def _clear_up(game: Any) -> None:
    """End what hung on a card that has left play, or on a time that is up."""
    lasting, by_id = game.state.lasting, game.by_id
    if lasting is None or not (lasting.attached or lasting.sources or lasting.tokens or lasting.copies):
        return
    for id, host in list(lasting.attached.items()):
        if not (game.in_play(by_id[id]) and game.in_play(by_id[host])):
            del lasting.attached[id]
            if game.in_play(card := by_id[id]):
                game.send(card, game.discard_zone(card), _rule(game, card), "moved")
    for id in [id for id in lasting.sources if not game.in_play(by_id[id])]:
        lasting.sources.remove(id)
        game.expire(while_in_play(id))
    for id in [id for id in lasting.tokens if not game.in_play(by_id[id])]:
        lasting.tokens.remove(id)
        lasting.set_aside.pop(id, None)
        if (card := by_id[id]).zone != REMOVED:
            game.note(_rule(game, card), "token_gone", card=say("named_card", name=card.face.name))
            Table.remove(game, card, None, None)
    for id in list(lasting.copies):
        if not any(each.card == id and each.key == COPY for each in game.state.modifiers):
            change_face(game, by_id[id], lasting.copies.pop(id))
            game.note(_rule(game, by_id[id]), "copy_ends", card=by_id[id])


def _rule(game: Any, card: Card) -> str:
    rule: str = game.rule_of(card, game._abilities.set_lines.any_line)
    return rule


CLEAR_UP: Check[Any] = Check(_clear_up)
