"""All that people wrote about a match: chat and flags in play, and notes and answers afterwards."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

import msgspec
from sqlalchemy import ColumnElement, delete, func, update
from sqlmodel import Session, col, select

from app.store.remarks import Remark
from app.store.tables import RemarkRow, ReplayIndexRow

ANSWERS = ("fun", "balance", "unclear")
FOR_THE_DESIGNER = ("flag", "note", "balance", "unclear")


class Note(Remark, frozen=True):
    """A stored remark. `kind` may also be `note`, or one of `ANSWERS`; the text of `fun` is 1 to 5.

    `writer` is the device that wrote a `note` here, and alone may change it. It never leaves the server.
    """

    handled: bool = False
    id: int = 0
    room: str = ""
    writer: str | None = None


def add_notes(session: Session, code: str, notes: Iterable[Note]) -> None:
    """Store notes about a match."""
    for note in notes:
        fields = msgspec.structs.asdict(note)
        fields.update(id=None, room=code)
        session.add(RemarkRow(at=datetime.now(UTC), **fields))


def _notes(session: Session, *conditions: ColumnElement[bool]) -> list[Note]:
    fields = [getattr(RemarkRow, name) for name in Note.__struct_fields__]
    query = select(*fields).where(*conditions).order_by(col(RemarkRow.step), col(RemarkRow.id))
    return [Note(*row) for row in session.exec(query)]


def notes_of(session: Session, codes: Sequence[str]) -> list[Note]:
    """Return all that people wrote about these matches, in the order of their steps."""
    return _notes(session, col(RemarkRow.room).in_(codes), col(RemarkRow.kind) != "notice")


def notes_on_card(session: Session, game: str, key: str) -> list[Note]:
    """Return the notes and flags about a card.

    Only matches in the library count: until the end, a flag may give a hidden card away.
    """
    shelved = select(ReplayIndexRow.room).where(ReplayIndexRow.game == game)
    return _notes(session, col(RemarkRow.card) == key, col(RemarkRow.room).in_(shelved))


def count_notes(session: Session, code: str) -> int:
    """Count all the remarks stored for a match."""
    return session.exec(select(func.count()).where(RemarkRow.room == code)).one()


def drop_answers(session: Session, code: str, seat: int) -> None:
    """Delete a seat's answers to the questions that follow a match."""
    answers = col(RemarkRow.kind).in_(ANSWERS)
    session.execute(
        delete(RemarkRow).where(col(RemarkRow.room) == code, col(RemarkRow.seat) == seat, answers)
    )


def find_note(session: Session, code: str, id: int) -> Note | None:
    """Return one note of a match, if it exists."""
    return next(iter(_notes(session, col(RemarkRow.room) == code, col(RemarkRow.id) == id)), None)


def rewrite_note(session: Session, id: int, text: str) -> None:
    """Change a note's text. A note that now says something else is no longer ticked off."""
    changed = update(RemarkRow).where(col(RemarkRow.id) == id, col(RemarkRow.text) != text)
    session.execute(changed.values(text=text, handled=False))


def delete_note(session: Session, id: int) -> None:
    """Delete one note."""
    session.execute(delete(RemarkRow).where(col(RemarkRow.id) == id))


def set_handled(session: Session, code: str, id: int, handled: bool) -> bool:
    """Tick a note off or untick it, and return whether there is such a note."""
    change = update(RemarkRow).where(col(RemarkRow.room) == code, col(RemarkRow.id) == id)
    return bool(session.connection().execute(change.values(handled=handled)).rowcount)
