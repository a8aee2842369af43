"""Storing card sets, their versions and pictures, and saved decks."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

import msgspec
from sqlalchemy import JSON, Column, delete
from sqlmodel import Field, Session, SQLModel, col, select

from app.store.tables import RoomRow

Rows = Sequence[Mapping[str, str]]


class CardSetRow(SQLModel, table=True):
    """`matching` is how its sheet's columns were matched. `watched_digest` tells the last save handled."""

    __tablename__ = "card_set"
    __table_args__ = {"sqlite_autoincrement": True}

    id: int | None = Field(default=None, primary_key=True)
    game: str
    name: str
    newest: int = 0
    matching: dict[str, str] = Field(default_factory=dict, sa_column=Column(JSON, nullable=False))
    watched: str | None = None
    watched_digest: str | None = None


class VersionRow(SQLModel, table=True):
    """`source` is `sheet`, `browser`, `art` or `restore`."""

    __tablename__ = "set_version"

    card_set: int = Field(primary_key=True, foreign_key="card_set.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    at: datetime
    source: str
    note: str
    size: int
    data: bytes


class PictureRow(SQLModel, table=True):
    __tablename__ = "picture"

    digest: str = Field(primary_key=True)
    data: bytes


class DeckRow(SQLModel, table=True):
    """`deck` is JSON. `names` keeps each card's name, to tell of one that leaves the set."""

    __tablename__ = "saved_deck"
    __table_args__ = {"sqlite_autoincrement": True}

    id: int | None = Field(default=None, primary_key=True)
    game: str
    card_set: int
    maker: str
    deck: bytes
    names: dict[str, list[str]] = Field(sa_column=Column(JSON, nullable=False))


class PlayedRow(SQLModel, table=True):
    """The room in which a device first played a version."""

    __tablename__ = "played_version"

    device: str = Field(primary_key=True)
    card_set: int = Field(primary_key=True, foreign_key="card_set.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    room: str


Version = tuple[int, datetime, str, str, int]


def add_version(session: Session, card_set: CardSetRow, rows: Rows, source: str, note: str) -> CardSetRow:
    stored = session.merge(card_set)
    stored.newest += 1
    session.flush()
    data = zlib.compress(msgspec.json.encode(rows), 3)
    now = datetime.now(UTC)
    session.add(
        VersionRow(
            card_set=stored.id or 0,
            number=stored.newest,
            at=now,
            source=source,
            note=note,
            size=len(rows),
            data=data,
        )
    )
    return stored


def rows_of(session: Session, card_set: int, number: int) -> list[dict[str, str]] | None:
    version = session.get(VersionRow, (card_set, number))
    return version and msgspec.json.decode(zlib.decompress(version.data), type=list[dict[str, str]])  # type: ignore[return-value]


def rows_stored(session: Session, card_set: int, after: int, last: int) -> Iterator[dict[str, str]]:
    """Yield every row that was stored from the version after `after` to `last`, the oldest first."""
    for number in range(after + 1, last + 1):
        yield from rows_of(session, card_set, number) or ()


def history(session: Session, card_set: int) -> list[Version]:
    """Newest first: each version's number, time, source, note and size."""
    query = select(VersionRow).where(VersionRow.card_set == card_set).order_by(col(VersionRow.number).desc())
    columns = (
        col(each)
        for each in (VersionRow.number, VersionRow.at, VersionRow.source, VersionRow.note, VersionRow.size)
    )
    return [tuple(row) for row in session.execute(query.with_only_columns(*columns))]


def played_in(session: Session, code: str) -> tuple[str, int] | None:
    """The name and version of a room's set, unless that is the starter set or has been deleted."""
    query = select(CardSetRow.name, RoomRow.set_version).where(
        RoomRow.code == code, RoomRow.card_set == CardSetRow.id
    )
    return session.exec(query).first()


def delete_set(session: Session, card_set: int) -> None:
    session.execute(delete(DeckRow).where(col(DeckRow.card_set) == card_set))
    session.execute(delete(CardSetRow).where(col(CardSetRow.id) == card_set))
