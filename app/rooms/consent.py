"""Asking the other players, and carrying out what they agree to. Bots agree to everything."""

import copy
import secrets

from app.rooms.proposal import Proposal, Reclaim
from app.rooms.room import Room
from app.rooms.talk import notice
from app.rooms.visitor import Visitor
from app.words import Unavailable, problem
from rules.kernel.errors import NotAllowed, OutOfDate
from rules.kernel.inputs import Stop, Tool, Undo

MAX_PROPOSALS = 12


def other_people(room: Room, visitor: Visitor, private: bool = False) -> set[int]:
    """The seats of people other than this visitor, who so can never agree with themselves.

    A bot that stands in for somebody agrees for them to anything but what is `private` to them.
    """
    held, chairs = visitor.seats(room.lobby), enumerate(room.lobby.chairs)
    return {seat for seat, chair in chairs if chair.token and seat not in held and (private or not chair.bot)}


async def propose(room: Room, proposal: Proposal) -> None:
    """Call it inside the turnstile. It replaces what the same person asked for before."""
    if (await room.match()).result is not None:
        raise OutOfDate.because("match_over")
    if not proposal.waiting and not proposal.host_decides:
        await _carry_out(room, proposal)
        return
    others = [each for each in room.proposals if not each.is_from(proposal.by)]
    if isinstance(proposal.wish, Reclaim) and len(others) >= MAX_PROPOSALS:
        raise Unavailable(problem("too_many_proposals"))
    room.proposals = [*others, proposal]
    room.presence.tell_everyone()


async def vote(room: Room, visitor: Visitor, id: str, agree: bool) -> None:
    """Whoever asked may also say no, which withdraws it."""
    async with room.turnstile():
        held = visitor.seats(room.lobby)
        proposal = next((each for each in room.proposals if each.id == id), None)
        if proposal is None:
            raise OutOfDate(problem("no_such_proposal"))
        withdrawn = proposal.is_from(visitor) and not agree
        if not withdrawn and not proposal.is_put_to(visitor, held):
            raise NotAllowed(problem("not_your_decision"))
        proposal.waiting -= set(held)
        room.presence.tell_everyone()
        if agree and proposal.waiting and not isinstance(proposal.wish, Reclaim):
            return
        room.proposals.remove(proposal)
        if agree:
            await _carry_out(room, proposal)
        elif not withdrawn:
            await room.save(remark=await notice(room, "declined", held[0] if held else None))


async def _carry_out(room: Room, proposal: Proposal) -> None:
    wish = proposal.wish
    if isinstance(wish, Undo | Tool | Stop):
        if isinstance(wish, Undo):
            room.dozing.clear()  # or the room would at once pass again where a player wants to act
        await room.advance(lambda match: match.submit(wish), proposal.request)
        return
    lobby = copy.deepcopy(room.lobby)
    chair = lobby.chairs[wish.seat]
    chair.bot, chair.token, chair.devices = None, secrets.token_urlsafe(18), [wish.device]
    await room.save(lobby, await notice(room, "reclaimed", wish.seat))
    # What the seat's old holder asked for, and other claims to it, lapse with the old token.
    room.proposals = [each for each in room.proposals if each.wish.seat != wish.seat]


async def reclaim(room: Room, visitor: Visitor, seat: int) -> None:
    """Ask for a seat after the deal. Any one player may grant it, and with no other, the host."""
    async with room.turnstile():
        lobby = room.lobby
        if seat not in range(len(lobby.chairs)) or visitor.device is None:
            raise OutOfDate(problem("no_such_seat"))
        if seat in visitor.seats(lobby):
            return
        people = other_people(room, visitor, private=True)
        alone = not people - {seat}
        # A player's own word is never enough for a second seat, unless all the rest are bots.
        left_empty = visitor.is_host and not visitor.seats(lobby) and seat in room.presence.away(lobby)
        at_once = alone and (left_empty or (not people and bool(visitor.is_host or visitor.seats(lobby))))
        waiting = set() if at_once else people
        await propose(
            room, Proposal(Reclaim(seat, visitor.device), visitor, waiting, None, alone and not at_once)
        )
