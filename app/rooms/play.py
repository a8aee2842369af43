"""What a seat does in a match: answering, passing, conceding, undoing, table tools, and stopping."""

import copy

from app.rooms import moves
from app.rooms.consent import other_people, propose
from app.rooms.moves import Action
from app.rooms.proposal import Proposal
from app.rooms.room import Room
from app.rooms.snapshot import Snapshot, snapshot
from app.rooms.talk import cleaned
from app.rooms.visitor import Visitor
from app.words import problem
from rules.kernel.errors import NotAllowed
from rules.kernel.inputs import Concede, Stop, Tool, Undo
from rules.kernel.match import Match
from rules.kernel.tools import needs_consent, toolbox_of
from rules.kernel.words import Language


async def choose(
    room: Room, visitor: Visitor, step: int, option: str, language: Language | None = None
) -> Snapshot | None:
    """With `language`, return the room as it stands right after the answer."""
    async with room.turnstile():
        seat = await room.seat_of(visitor)
        await room.advance(lambda match: moves.choose(match, seat, step, option))
        return await snapshot(room, visitor, language) if language else None


async def perform(
    room: Room, visitor: Visitor, action: Action, *, request: str | None = None, step: int | None = None
) -> None:
    """Do it, or if it needs the others' consent, ask them.

    The same `request` acts once. An action that means nothing at another `step` names the one it saw.
    """
    async with room.turnstile():
        match = await room.match()
        if action.action == "stop" and visitor.is_host and not visitor.seats(room.lobby):
            await propose(room, Proposal(Stop(None, cleaned(action.reason)), visitor, set()))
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
        wish, waiting = _wish(room, visitor, match, seat, action)
        # Where everyone acts at once, a request that names no card must not lapse at the next tap.
        patient = isinstance(wish, Tool) and not wish.cards and not match.terms.ruleset.enforced
        await propose(room, Proposal(wish, visitor, waiting, key, patient=patient))


def _wish(
    room: Room, visitor: Visitor, match: Match, seat: int, action: Action
) -> tuple[Undo | Tool | Stop, set[int]]:
    """What the action comes to, and the seats that must agree to it."""
    others = other_people(room, visitor)
    if action.action == "stop":
        # Somebody who has gone home cannot keep a match open for ever.
        waiting = set() if visitor.is_host else others - set(room.presence.away(room.lobby))
        return Stop(seat, cleaned(action.reason)), waiting
    moves.check_length(match)
    if action.action == "undo":
        return (
            (match.free_undo(seat), set())
            if action.to is None
            else (moves.undo(match, seat, action.to), others)
        )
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
    return tool, other_people(room, visitor, private=True) & toolbox_of(match.game).exposed(match.game, tool)


async def doze(room: Room, visitor: Visitor, step: int, dozing: bool) -> None:
    """Pass at every chance to respond until this turn ends, unless something is aimed at the seat."""
    async with room.turnstile():
        seat = await room.seat_of(visitor)

        def change(match: Match) -> None:
            room.dozing = {each for each in room.dozing if each[0] != seat}
            if dozing:
                moves.check_step(match, step)
                turn = match.game.state.turn
                if match.question and match.question.window and match.question.seat == seat:
                    match.answer(match.option(seat, "pass"))
                room.dozing.add((seat, turn))

        await room.advance(change)


async def ask_always(room: Room, visitor: Visitor, always: bool) -> None:
    """A seat that is asked even when it can only pass gives nothing away by passing quickly."""
    async with room.turnstile():
        await room.seat_of(visitor)
        lobby = copy.deepcopy(room.lobby)
        for seat in visitor.seats(lobby):
            lobby.chairs[seat].ask_always = always
        await room.save(lobby)
        await room.advance(lambda match: None)
