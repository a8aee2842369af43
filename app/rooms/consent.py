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
    """Return the seats of people other than this visitor, so that nobody agrees with themselves."""
    held = visitor.seats(room.lobby)
    return {seat for seat, lobby_seat in enumerate(room.lobby.seats) if lobby_seat.token and seat not in held}


def is_present(room: Room, seat: int) -> bool:
    """Whether the seat is a person's who is not away."""
    return room.lobby.seats[seat].token is not None and seat not in room.presence.away(room.lobby)


def deciders(room: Room, proposal: Proposal) -> set[int]:
    """The seats that must still agree. For a `Reclaim`, any one of them is enough."""
    proposed, waiting = proposal.proposed, proposal.waiting
    away = set(room.presence.away(room.lobby))
    if isinstance(proposed, Reclaim):
        return {proposed.seat} if is_present(room, proposed.seat) else waiting - {proposed.seat}
    if isinstance(proposed, Stop):  # somebody who has gone home cannot keep a match open for ever
        return waiting - away
    if isinstance(proposed, Undo):  # which is all that a stand-in agrees to
        return waiting - {seat for seat in away if room.lobby.seats[seat].bot}
    return waiting


def is_put_to(room: Room, proposal: Proposal, visitor: Visitor) -> bool:
    """Whether the visitor may agree. If no seat is left to ask, its maker may, or for a seat the host."""
    if seats := deciders(room, proposal):
        return not seats.isdisjoint(visitor.seats(room.lobby)) and not proposal.is_from(visitor)
    if isinstance(proposal.proposed, Reclaim):
        # A player's own word is never enough for another person's seat, even if they are the host.
        is_own_word = proposal.is_from(visitor) and bool(visitor.seats(room.lobby))
        return visitor.is_host and not is_own_word
    return proposal.is_from(visitor)


async def propose(room: Room, proposal: Proposal) -> None:
    """Carry out a proposal, or put it to the others in place of the same person's last one.

    Call it with the room locked.
    """
    if room.lobby.status != "lobby" and (await room.match()).result is not None:
        raise OutOfDate.because("match_over")
    others = [each for each in room.proposals if not each.is_from(proposal.by)]
    if not deciders(room, proposal) and is_put_to(room, proposal, proposal.by):
        await _carry_out(room, proposal, None)
    elif isinstance(proposal.proposed, Reclaim) and len(others) >= MAX_PROPOSALS:
        raise Unavailable(problem("too_many_proposals"))
    else:
        await room.save(proposals=[*others, proposal])


async def vote(room: Room, visitor: Visitor, id: str, agree: bool) -> None:
    """Agree to a proposal or decline it. Whoever asked may also say no, which withdraws it."""
    async with room.locked():
        await room.step()  # which brings the proposals up to date
        proposal = next((each for each in room.proposals if each.id == id), None)
        if proposal is None:
            raise OutOfDate(problem("no_such_proposal"))
        withdrawn = proposal.is_from(visitor) and not agree
        if not withdrawn and not is_put_to(room, proposal, visitor):
            raise NotAllowed(problem("not_your_decision"))
        held = visitor.seats(room.lobby)
        voter = min(deciders(room, proposal).intersection(held), default=None)
        agreed = replace(proposal, waiting=proposal.waiting - set(held))
        if agree and not isinstance(proposal.proposed, Reclaim) and deciders(room, agreed):
            await room.save(proposals=[agreed if each is proposal else each for each in room.proposals])
            return
        declined = None if agree or withdrawn else await about_seat(room, "notice", voter, "declined")
        await room.save(remark=declined, proposals=[each for each in room.proposals if each is not proposal])
        if agree:
            await _carry_out(room, proposal, voter)


async def _carry_out(room: Room, proposal: Proposal, voter: int | None) -> None:
    proposed = proposal.proposed
    if isinstance(proposed, Reclaim):
        await _give_seat(room, proposed, voter)
    else:
        await room.advance(lambda match: match.submit(proposed), proposal.request)


async def _give_seat(room: Room, proposed: Reclaim, voter: int | None) -> None:
    """`voter` is the seat that agreed, or None for the host."""
    lobby = copy.deepcopy(room.lobby)
    lobby_seat = lobby.seats[proposed.seat]
    if lobby.maker in lobby_seat.devices:
        lobby.maker = proposed.device
    lobby_seat.former_devices = [*lobby_seat.former_devices, *lobby_seat.devices][-_MAX_FORMER_DEVICES:]
    lobby_seat.bot, lobby_seat.token, lobby_seat.devices = None, secrets.token_urlsafe(18), [proposed.device]
    remark = await about_seat(
        room, "seat_moved", proposed.seat, "" if voter is None else lobby.seats[voter].name
    )
    # What the seat's old holder asked for, and other claims to it, lapse with the old token.
    await room.save(lobby, remark, [each for each in room.proposals if each.proposed.seat != proposed.seat])
    room.presence.heard_from(Visitor(proposed.device))


async def reclaim(room: Room, visitor: Visitor, seat: int) -> None:
    """Ask for a seat that is taken, before the deal or after it.

    While its holder is there, only they can give it. Otherwise any one player can, and with no other,
    the host. Somebody who plays against bots alone may take a bot's seat unasked.
    """
    async with room.locked():
        step, held = await room.step(), visitor.seats(room.lobby)
        taken = [at for at, lobby_seat in enumerate(room.lobby.seats) if lobby_seat.taken]
        if (seat not in taken and room.lobby.status != "ended") or visitor.device is None:
            raise OutOfDate(problem("no_such_seat"))
        if seat in held:
            return
        proposed, people = Reclaim(seat, visitor.device), other_people(room, visitor)
        if held and not people and room.lobby.status != "ended":
            await _give_seat(room, proposed, held[0])
        else:
            await propose(room, Proposal(proposed, visitor, people, step))
