"""Chat, and flags for the designer."""

from app.rooms.lobbies.editing import MAX_NAME, one_line
from app.rooms.moves import acting_seat
from app.rooms.presence import REMARK_SECONDS, REMARKS_AT_ONCE
from app.rooms.room import Room
from app.rooms.visitor import Visitor
from app.store.remarks import Remark
from app.words import TooMany, problem
from rules.kernel.errors import NotAllowed, Refusal

MAX_TEXT = 1_000
MAX_REMARKS_EACH = 700  # six seats and the spectators stay within what a replay file may hold


def cleaned(text: str) -> str:
    """Return a remark's text as one line. Raises `Refusal` if it is too long."""
    return one_line(text, MAX_TEXT)


async def about_seat(room: Room, kind: str, seat: int | None, text: str = "") -> Remark:
    """Make a remark in which the room itself tells everyone about a seat, or with None about the host."""
    step = 0 if room.lobby.status == "lobby" else (await room.match()).step
    return Remark(kind, step, seat, "" if seat is None else room.lobby.seats[seat].name, text)


async def remark(
    room: Room, visitor: Visitor, kind: str, text: str, name: str, card: str | None = None
) -> None:
    """Save a line of `chat`, or a `flag` on this moment or on a card in sight. `name` is a spectator's."""
    async with room.locked():
        match, text = await room.match(), cleaned(text)
        seat, key = acting_seat(match, visitor.seats(room.lobby)), None
        # Spectators count as one, since a browser can be a new spectator as often as it likes.
        if room.presence.talk.is_exhausted(seat):
            raise TooMany(problem("too_much_talk", limit=REMARKS_AT_ONCE, seconds=REMARK_SECONDS))
        if (
            sum(each.seat == seat and each.kind in ("chat", "flag") for each in room.remarks)
            >= MAX_REMARKS_EACH
        ):
            raise Refusal(problem("too_many_own_remarks", limit=MAX_REMARKS_EACH))
        if card:
            if seat is None:
                raise NotAllowed(problem("spectator"))
            flagged = match.game.by_id[match.card_id(seat, card)]
            key = flagged.face.key if flagged.seen >> seat & 1 else None
        name = one_line(name[:MAX_NAME], MAX_NAME) if seat is None else room.lobby.seats[seat].name
        if text or kind == "flag":
            room.presence.talk.use(seat)
            await room.save(remark=Remark(kind, match.step, seat, name, text, key))
