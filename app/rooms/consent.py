"""Asking the other players, and carrying out what they agree to.

A person who is there decides for themselves. Who is there can change while a proposal waits, so who
must agree is worked out each time. A seat that only a bot has ever held agrees to everything.
"""

import copy
import secrets

from msgspec.structs import replace

from app.rooms.proposal import Proposal, Reclaim
from app.rooms.room import Room
from app.rooms.talk import about_seat
from app.rooms.visitor import Visitor
from app.words import Unavailable, problem
from rules.kernel.errors import NotAllowed, OutOfDate
from rules.kernel.flow.inputs import Stop, Undo

MAX_PROPOSALS = 12
_MAX_FORMER_DEVICES = 40


def other_people(room: Room, visitor: Visitor) -> set[int]:
    """The seats of people other than this visitor, who so can never agree with themselves."""
    held = visitor.seats(room.lobby)
    return {seat for seat, chair in enumerate(room.lobby.chairs) if chair.token and seat not in held}


def is_present(room: Room, seat: int) -> bool:
    """Whether the seat is a person's who is not away."""
    return room.lobby.chairs[seat].token is not None and seat not in room.presence.away(room.lobby)


def deciders(room: Room, proposal: Proposal) -> set[int]:
    """The seats that must still agree. For a `Reclaim`, any one of them is enough."""
    wish, waiting = proposal.wish, proposal.waiting
    away = set(room.presence.away(room.lobby))
    if isinstance(wish, Reclaim):
        return {wish.seat} if is_present(room, wish.seat) else waiting - {wish.seat}
    if isinstance(wish, Stop):  # somebody who has gone home cannot keep a match open for ever
        return waiting - away
    if isinstance(wish, Undo):  # which is all that a stand-in agrees to
        return waiting - {seat for seat in away if room.lobby.chairs[seat].bot}
    return waiting


def is_put_to(room: Room, proposal: Proposal, visitor: Visitor) -> bool:
    """Whether the visitor may agree. If no seat is left to ask, its maker may, or for a seat the host."""
    if seats := deciders(room, proposal):
        return not seats.isdisjoint(visitor.seats(room.lobby)) and not proposal.is_from(visitor)
    if isinstance(proposal.wish, Reclaim):
        # A player's own word is never enough for another person's seat, even if they are the host.
        is_own_word = proposal.is_from(visitor) and bool(visitor.seats(room.lobby))
        return visitor.is_host and not is_own_word
    return proposal.is_from(visitor)


async def propose(room: Room, proposal: Proposal) -> None:
    """Carry a wish out, or ask for it in place of the same person's last. Call it inside the turnstile."""
    if (await room.match()).result is not None:
        raise OutOfDate.because("match_over")
    others = [each for each in room.proposals if not each.is_from(proposal.by)]
    if not deciders(room, proposal) and is_put_to(room, proposal, proposal.by):
        await _carry_out(room, proposal, None)
    elif isinstance(proposal.wish, Reclaim) and len(others) >= MAX_PROPOSALS:
        raise Unavailable(problem("too_many_proposals"))
    else:
        await room.save(proposals=[*others, proposal])


async def vote(room: Room, visitor: Visitor, id: str, agree: bool) -> None:
    """Agree to a proposal or decline it. Whoever asked may also say no, which withdraws it."""
    async with room.turnstile():
        await room.match()  # with which the proposals are loaded
        proposal = next((each for each in room.proposals if each.id == id), None)
        if proposal is None:
            raise OutOfDate(problem("no_such_proposal"))
        withdrawn = proposal.is_from(visitor) and not agree
        if not withdrawn and not is_put_to(room, proposal, visitor):
            raise NotAllowed(problem("not_your_decision"))
        held = visitor.seats(room.lobby)
        voter = min(deciders(room, proposal).intersection(held), default=None)
        agreed = replace(proposal, waiting=proposal.waiting - set(held))
        if agree and not isinstance(proposal.wish, Reclaim) and deciders(room, agreed):
            await room.save(proposals=[agreed if each is proposal else each for each in room.proposals])
            return
        declined = None if agree or withdrawn else await about_seat(room, "notice", voter, "declined")
        await room.save(remark=declined, proposals=[each for each in room.proposals if each is not proposal])
        if agree:
            await _carry_out(room, proposal, voter)


async def _carry_out(room: Room, proposal: Proposal, voter: int | None) -> None:
    wish = proposal.wish
    if isinstance(wish, Reclaim):
        await _give_seat(room, wish, voter)
    else:
        await room.advance(lambda match: match.submit(wish), proposal.request)


async def _give_seat(room: Room, wish: Reclaim, voter: int | None) -> None:
    """`voter` is the seat that agreed, or None for the host."""
    lobby = copy.deepcopy(room.lobby)
    chair = lobby.chairs[wish.seat]
    chair.former_devices = [*chair.former_devices, *chair.devices][-_MAX_FORMER_DEVICES:]
    chair.bot, chair.token, chair.devices = None, secrets.token_urlsafe(18), [wish.device]
    remark = await about_seat(
        room, "seat_moved", wish.seat, "" if voter is None else lobby.chairs[voter].name
    )
    # What the seat's old holder asked for, and other claims to it, lapse with the old token.
    await room.save(lobby, remark, [each for each in room.proposals if each.wish.seat != wish.seat])
    room.presence.heard_from(Visitor(wish.device))


async def reclaim(room: Room, visitor: Visitor, seat: int) -> None:
    """Ask for a seat after the deal.

    While its holder is there, only they can give it. Otherwise any one player can, and with no other,
    the host. Somebody who plays against bots alone may take a bot's seat unasked.
    """
    async with room.turnstile():
        match, held = await room.match(), visitor.seats(room.lobby)
        if seat not in range(len(room.lobby.chairs)) or visitor.device is None:
            raise OutOfDate(problem("no_such_seat"))
        if seat in held:
            return
        wish, people = Reclaim(seat, visitor.device), other_people(room, visitor)
        if held and not people and match.result is None:
            await _give_seat(room, wish, held[0])
        else:
            await propose(room, Proposal(wish, visitor, people, match.step))
