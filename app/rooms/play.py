"""What a seat does in a match: answering, holding, conceding, undoing, table tools, and stopping."""

import copy

from app.rooms import moves
from app.rooms.consent import other_people, propose
from app.rooms.moves import Action
from app.rooms.proposal import Proposal
from app.rooms.room import Room
from app.rooms.room_view import RoomView, build_room_view
from app.rooms.talk import cleaned
from app.rooms.visitor import Visitor
from app.words import problem
from rules.kernel.errors import NotAllowed
from rules.kernel.flow.inputs import Concede, Stop, Tool, Undo
from rules.kernel.flow.tools import needs_consent, toolbox_of
from rules.kernel.match.match import Match
from rules.kernel.words import Language


async def choose(
    room: Room, visitor: Visitor, step: int, option: str, language: Language | None = None
) -> RoomView | None:
    """Answer the open question. The API gives its `language`, and gets the room as it then stands."""
    async with room.locked():
        seat = await room.seat_of(visitor)
        if language and not (room.lobby.seats[seat].holds or room.lobby.seats[seat].bot):
            await _save_hold(room, visitor, True)  # a program has no Hold to press
        await room.advance(lambda match: moves.choose(match, seat, step, option))
        return await build_room_view(room, visitor, language) if language else None


async def perform(
    room: Room, visitor: Visitor, action: Action, *, request: str | None = None, step: int | None = None
) -> None:
    """Carry out an action, or ask the others if it needs their consent.

    The same `request` acts once. An action that means nothing at another `step` names the one it saw.
    """
    async with room.locked():
        match = await room.match()
        if action.action == "stop" and visitor.is_host and not visitor.seats(room.lobby):
            await propose(room, Proposal(Stop(None, cleaned(action.reason)), visitor, set(), match.step))
            return
        seat = await room.seat_of(visitor)
        key = None if request is None else f"{seat}/{request}"
        if key is not None and (key in room.requests or any(each.request == key for each in room.proposals)):
            return
        if step is not None:
            moves.check_step(match, step)
        if action.action == "concede":
            await room.advance(lambda now: now.submit(Concede(seat, action.what)), key)
            return
        proposed, waiting = _proposed_input(room, visitor, match, seat, action)
        # Where everyone acts at once, a request that names no card must not lapse at the next tap.
        persists = isinstance(proposed, Tool) and not proposed.cards and not match.terms.ruleset.enforced
        await propose(room, Proposal(proposed, visitor, waiting, match.step, key, persists))


def _proposed_input(
    room: Room, visitor: Visitor, match: Match, seat: int, action: Action
) -> tuple[Undo | Tool | Stop, set[int]]:
    """What the action comes to, and the seats that must agree to it."""
    others = other_people(room, visitor)
    if action.action == "stop":
        return Stop(seat, cleaned(action.reason)), set() if visitor.is_host else others
    moves.check_length(match)
    if action.action == "undo" and action.to is None:
        return match.free_undo(seat), set()
    if action.action == "undo" and action.to is not None:
        return moves.undo(match, seat, action.to), others
    tool = moves.tool(match, seat, action)
    if not room.lobby.tools:
        raise NotAllowed(problem("tools_off"))
    if tool.action == "act_as":
        if tool.holder is None or tool.holder not in visitor.seats(room.lobby):
            raise NotAllowed(problem("not_your_seat"))
        return Tool(tool.holder, tool.action), set()
    if not needs_consent(match.game, tool):
        return tool, set()
    if tool.action == "win":
        return tool, others
    return tool, others & toolbox_of(match.game).exposed(match.game, tool)


async def hold(room: Room, visitor: Visitor, holds: bool) -> None:
    """Have the visitor's seats asked at every chance to respond, or let those chances pass by themselves."""
    async with room.locked():
        await room.seat_of(visitor)
        await _save_hold(room, visitor, holds)
        await room.advance(lambda match: None)


async def _save_hold(room: Room, visitor: Visitor, holds: bool) -> None:
    lobby = copy.deepcopy(room.lobby)
    for seat in visitor.seats(lobby):
        lobby.seats[seat].ask_always = holds
    await room.save(lobby)
