"""Storing rooms and their matches. Each function is given the session of one transaction."""

import secrets
import threading
import zlib
from collections.abc import Hashable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple, TypeVar, cast

import msgspec
from msgspec import Struct
from sqlalchemy import delete, func, insert, update
from sqlmodel import Session, col, select

from app.store.seating import Lobby, LobbySeat
from app.store.tables import Document, RoomRow, SeatRow, Secret, StepRow
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.match.record import Step
from rules.kernel.table.config import Setup
from rules.kernel.views.display_data import DisplayData, MatchInfo

T = TypeVar("T")
_decoding = threading.Lock()
_STEP = msgspec.msgpack.Decoder(Step)


class Pinned(Struct, frozen=True):
    """What a match fixes at its deal."""

    setup: Setup
    info: MatchInfo
    cards: list[dict[str, str]]
    display_data: DisplayData
    table_setup: TableSetup | None = None

    @property
    def contents(self) -> SetContents:
        """The version of the set that the match was dealt."""
        return SetContents(self.cards, self.table_setup)


class StoredMatch(Struct, frozen=True):
    """All that is stored of a match. `requests` are the ids of the actions already carried out."""

    pinned: Pinned
    steps: list[Step]
    requests: set[str]


def host_key(session: Session) -> str:
    """Return the host key. It is made once, so that the host's link outlasts a restart."""
    secret = session.get(Secret, "host_key") or Secret(name="host_key", value=secrets.token_urlsafe(18))
    session.add(secret)
    return secret.value


def save_lobby(session: Session, lobby: Lobby) -> None:
    """Store a lobby and its seats, in place of any that was stored under its code."""
    fields = msgspec.structs.asdict(lobby)
    del fields["seats"]
    row = session.get(RoomRow, lobby.code)
    session.add(RoomRow(**fields) if row is None else row.sqlmodel_update(fields))
    session.flush()
    session.execute(delete(SeatRow).where(col(SeatRow.room) == lobby.code))
    for number, lobby_seat in enumerate(lobby.seats):
        session.add(SeatRow(room=lobby.code, number=number, **msgspec.structs.asdict(lobby_seat)))


def save_proposals(session: Session, code: str, proposals: bytes) -> None:
    """Store a room's waiting proposals, which are JSON."""
    session.execute(update(RoomRow).where(col(RoomRow.code) == code).values(proposals=proposals))


def load_proposals(session: Session, code: str) -> bytes | None:
    """Return a room's waiting proposals as JSON, if any were ever stored."""
    return session.exec(select(RoomRow.proposals).where(RoomRow.code == code)).one()


def _lobbies(session: Session, rows: Sequence[RoomRow]) -> list[Lobby]:
    seats: dict[str, list[LobbySeat]] = {row.code: [] for row in rows}
    for seat in session.exec(
        select(SeatRow).where(col(SeatRow.room).in_(seats)).order_by(col(SeatRow.number))
    ):
        seats[seat.room].append(msgspec.convert(seat, LobbySeat, from_attributes=True))
    return [msgspec.convert({**row.model_dump(), "seats": seats[row.code]}, Lobby) for row in rows]


def find_lobby(session: Session, code: str) -> Lobby | None:
    """Return the lobby with this code, if there is one."""
    row = session.get(RoomRow, code)
    return None if row is None else _lobbies(session, [row])[0]


def newest_lobbies(session: Session, statuses: Sequence[str], limit: int) -> list[Lobby]:
    """Return the newest lobbies that have one of these statuses."""
    query = select(RoomRow).where(col(RoomRow.status).in_(statuses)).order_by(col(RoomRow.created).desc())
    return _lobbies(session, session.exec(query.limit(limit)).all())


def count_unfinished(session: Session) -> int:
    """Count the rooms whose matches have not ended."""
    unfinished = col(RoomRow.status).in_(["lobby", "playing"])
    return session.exec(select(func.count()).select_from(RoomRow).where(unfinished)).one()


def delete_room(session: Session, code: str) -> None:
    """Delete a room, and all that is stored for it alone."""
    session.execute(delete(RoomRow).where(col(RoomRow.code) == code))


def digest_of(document: object) -> str:
    """Return the SHA-256 of a value's JSON."""
    return sha256(msgspec.json.encode(document)).hexdigest()


def digest_of_contents(contents: SetContents) -> str:
    """Return the digest by which a version of a set is known."""
    return digest_of(contents if contents.table_setup else contents.rows)


def _save_document(session: Session, document: object) -> str:
    digest = digest_of(document)
    if session.exec(select(Document.digest).where(Document.digest == digest)).first() is None:
        session.add(Document(digest=digest, data=zlib.compress(msgspec.json.encode(document))))
        session.flush()
    return digest


def _document(session: Session, digest: str | None, kind: type[T]) -> T:
    """Return a stored document. Rooms that pin the same one share it, so nobody may change it."""
    data = session.get_one(Document, digest).data
    with _decoding:  # rooms that come back together would each decode it
        return cast(T, _decoded(data, cast(Hashable, kind)))


@lru_cache(maxsize=4)
def _decoded(data: bytes, kind: type[object]) -> object:
    return msgspec.json.decode(zlib.decompress(data), type=kind)


def pin(session: Session, code: str, pinned: Pinned) -> None:
    """Store what a match fixes at its deal."""
    columns = {
        "setup": msgspec.json.encode(pinned.setup),
        "billing": msgspec.json.encode(pinned.info),
        "cards": _save_document(session, pinned.cards),
        "props": _save_document(session, pinned.display_data),
        "table_setup": msgspec.json.encode(pinned.table_setup) if pinned.table_setup else None,
    }
    session.execute(update(RoomRow).where(col(RoomRow.code) == code).values(columns))


class _StepValues(NamedTuple):
    """In the order of `StepRow`'s columns."""

    room: str
    number: int
    at: datetime
    request: str | None
    data: bytes


def step_rows(
    code: str, steps: Sequence[Step], request: str | None, times: Sequence[datetime] = ()
) -> list[_StepValues]:
    """Encode steps as rows of the `step` table.

    `request` belongs to the first of the steps. Without `times`, all were taken just now.
    """
    now = datetime.now(UTC)
    return [
        _StepValues(
            code,
            step.number,
            times[step.number] if times else now,
            request if step is steps[0] else None,
            zlib.compress(msgspec.msgpack.encode(step), 1),
        )
        for step in steps
    ]


def add_steps(
    session: Session,
    code: str,
    steps: Sequence[Step],
    request: str | None = None,
    times: Sequence[datetime] = (),
) -> None:
    """Store a match's new steps, and mark the room as ended if the last has a result."""
    rows = [row._asdict() for row in step_rows(code, steps, request, times)]
    session.connection().execute(insert(StepRow), rows)
    if steps[-1].changes.moment.result is not None:
        session.execute(update(RoomRow).where(col(RoomRow.code) == code).values(status="ended"))


def load_match(session: Session, code: str) -> StoredMatch:
    """Return all that is stored of a match that has been dealt."""
    row = session.get_one(RoomRow, code)
    pinned = Pinned(
        msgspec.json.decode(row.setup or b"", type=Setup),
        msgspec.json.decode(row.billing or b"", type=MatchInfo),
        _document(session, row.cards, list[dict[str, str]]),
        _document(session, row.props, DisplayData),
        msgspec.json.decode(row.table_setup, type=TableSetup) if row.table_setup else None,
    )
    query = select(StepRow.request, StepRow.data).where(StepRow.room == code).order_by(col(StepRow.number))
    stored = session.exec(query).all()
    steps = [_STEP.decode(zlib.decompress(data)) for _, data in stored]
    return StoredMatch(pinned, steps, {request for request, _ in stored if request})


def step_times(session: Session, code: str) -> list[datetime]:
    """Return when each step of a match was taken."""
    return list(session.exec(select(StepRow.at).where(StepRow.room == code).order_by(col(StepRow.number))))


def last_step(session: Session, code: str) -> int:
    """Return the number of a match's last stored step."""
    return session.exec(select(func.max(StepRow.number)).where(StepRow.room == code)).one()


def display_data_of(session: Session, code: str) -> DisplayData:
    """Return what drawing a stored match needs."""
    return _document(session, session.get_one(RoomRow, code).props, DisplayData)
