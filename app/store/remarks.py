"""What is said at a table, beside the match."""

from datetime import UTC, datetime

import msgspec
from msgspec import Struct
from sqlmodel import Session, col, select

from app.store.tables import RemarkRow

OF_SEATS = ("hint", "stands_in", "stood_down", "new_device", "seat_moved")
"""A seat asked for a hint, a bot began or ceased to play for it, its link was opened on another device,
or it was given to one. Only the last has a text: the name of the player who agreed, or "" for the host.
"""


class Remark(Struct, frozen=True):
    """One line of a room's talk.

    `kind` is `chat`, `flag`, one of `OF_SEATS`, or `notice`, whose text is the key of a sentence. `seat` is
    None for a spectator, and `card` is the key of a flagged card.
    """

    kind: str
    step: int
    seat: int | None
    name: str
    text: str
    card: str | None = None


def add_remark(session: Session, code: str, remark: Remark) -> None:
    """Store a remark made in a room."""
    session.add(RemarkRow(room=code, at=datetime.now(UTC), **msgspec.structs.asdict(remark)))


def remarks_of(session: Session, code: str) -> list[Remark]:
    """Return what was said in a room during play, oldest first."""
    said_in_play = col(RemarkRow.kind).in_(["chat", "flag", "notice", *OF_SEATS])
    rows = session.exec(
        select(RemarkRow).where(RemarkRow.room == code, said_in_play).order_by(col(RemarkRow.id))
    )
    return [msgspec.convert(row, Remark, from_attributes=True) for row in rows]
