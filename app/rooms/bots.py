"""What people ask of bots in a room: a hint, or to stand in for somebody."""

import copy

from app.bots.players import USUAL_BOT, coach_for
from app.bots.portable import portable_config
from app.bots.service import Ranking
from app.rooms import moves
from app.rooms.consent import other_people
from app.rooms.lobbies.editing import HINTS, must_take_bots
from app.rooms.room import Room
from app.rooms.talk import about_seat
from app.rooms.visitor import Visitor
from app.store.remarks import Remark
from app.words import problem
from rules.kernel.chance import seed_from
from rules.kernel.errors import NotAllowed, OutOfDate
from rules.kernel.match.preview import Preview, Previews
from rules.kernel.views.view import OptionView
from rules.kernel.words import Language

_EXPLAINED = 3


async def hint(
    room: Room, visitor: Visitor, step: int, language: Language
) -> tuple[list[OptionView], Ranking, dict[int, Preview]]:
    """Rank the asked seat's options for it, as the search bot would, and preview the best few by place.

    Everyone is told that the seat had a hint, and the replay shows it.
    """
    async with room.locked():
        match, seat = await room.match(), await room.seat_of(visitor)
        if HINTS not in room.lobby.marks:
            raise NotAllowed(problem("hints_off"))
        moves.check_step(match, step)
        question = match.view(seat, language).question
        if question is None or not question.options:
            raise NotAllowed.because("not_your_question")
        told = Remark("hint", step, seat, room.lobby.seats[seat].name, "")
        if told not in room.remarks:
            await room.save(remark=told)
        portable, position = portable_config(match.terms), match.position
        room.bot_service.learning.start(match.terms, room.presence.tell_everyone)
        policy = room.bot_service.learning.policy(match.terms)
        previews, coach = Previews(match, language), coach_for(match.terms, policy)
    ranking = await room.bot_service.rank(portable, position, seed_from("advice", step), policy)
    best = [each.place for each in ranking.best_first[:_EXPLAINED]]
    return question.options, ranking, {place: previews.of(place, coach) for place in best}


def may_switch_hints(room: Room, visitor: Visitor) -> bool:
    """Whether the visitor decides on hints: they run the room, or are the only person at the table."""
    is_alone = bool(visitor.seats(room.lobby)) and not other_people(room, visitor)
    return is_alone or visitor.runs(room.lobby)


async def allow_hints(room: Room, visitor: Visitor) -> None:
    """Allow hints for the rest of a match, to every seat alike. Everyone is told."""
    async with room.locked():
        match, lobby = await room.match(), copy.deepcopy(room.lobby)
        if match.result is not None:
            raise OutOfDate.because("match_over")
        if not may_switch_hints(room, visitor):
            raise NotAllowed(problem("makers_only"))
        must_take_bots(match.terms.ruleset)
        if HINTS not in lobby.marks:
            lobby.marks.append(HINTS)
            seat = min(visitor.seats(lobby), default=None)
            await room.save(lobby, await about_seat(room, "notice", seat, "hints_allowed"))


async def stand_in(room: Room, visitor: Visitor, seat: int, wanted: bool) -> None:
    """Let a bot play a person's seat, or end that. The seat stays theirs, and so do its secrets.

    Anyone at the table may ask it for somebody who is away, since they can take it back at any time.
    """
    async with room.locked():
        match, lobby = await room.match(), copy.deepcopy(room.lobby)
        if seat not in range(len(lobby.seats)) or lobby.seats[seat].token is None:
            raise OutOfDate(problem("no_such_seat"))
        if match.result is not None:
            raise OutOfDate.because("match_over")
        if not match.terms.ruleset.enforced:
            raise NotAllowed(problem("no_stand_in"))
        held = visitor.seats(lobby)
        for_the_absent = (held or visitor.is_host) and seat in room.presence.away(lobby)
        if seat not in held and not for_the_absent:
            raise NotAllowed(problem("seat_in_use"))
        if wanted != (lobby.seats[seat].bot is not None):
            lobby.seats[seat].bot = USUAL_BOT if wanted else None
            lobby.note_bots()
            kind = "stands_in" if wanted else "stood_down"
            await room.save(lobby, Remark(kind, match.step, seat, lobby.seats[seat].name, ""))
            await room.advance(lambda _: None)
