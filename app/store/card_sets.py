"""Storing card sets, their versions and pictures, and saved decks."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime

import msgspec
from sqlalchemy import JSON, Column, delete
from sqlmodel import Field, Session, SQLModel, col, select

from app.store.tables import RoomRow
from rules.kernel.cards.table_setup import SetContents, TableSetup

Rows = Sequence[Mapping[str, str]]

_WHOLE_EVERY = 100  # versions, so that reading one never goes further back than this
_PARTS = msgspec.json.Decoder(list[dict[str, str] | tuple[int, int]])


class CardSetRow(SQLModel, table=True):
    """A card set of the workshop.

    `matching` is how its sheet's columns were matched. `watched_digest` tells the last save handled.
    A designer's game may also watch the file of its rules text.
    """

    __tablename__ = "card_set"
    __table_args__ = {"sqlite_autoincrement": True}

    id: int | None = Field(default=None, primary_key=True)
    game: str
    name: str
    newest: int = 0
    matching: dict[str, str] = Field(default_factory=dict, sa_column=Column(JSON, nullable=False))
    watched: str | None = None
    watched_digest: str | None = None
    watched_rules: str | None = None
    watched_rules_digest: str | None = None


class VersionRow(SQLModel, table=True):
    """One version of a set. `source` says what made it, as in the words `workshop.source_…`.

    `data` is a compressed JSON list. Each item is a row, or the start and end of a run of rows that are
    as in the version before. `table_setup` is compressed JSON, and `digest` is of all the contents.
    """

    __tablename__ = "set_version"

    card_set: int = Field(primary_key=True, foreign_key="card_set.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    at: datetime
    source: str
    note: str
    size: int
    data: bytes
    digest: str = Field(sa_column_kwargs={"server_default": ""})
    table_setup: bytes | None = None


class PictureRow(SQLModel, table=True):
    """An uploaded picture, stored once under the digest of its bytes."""

    __tablename__ = "picture"

    digest: str = Field(primary_key=True)
    data: bytes


class DeckRow(SQLModel, table=True):
    """A deck that somebody saved.

    `deck` is JSON. `names` keeps each card's name, to tell of one that leaves the set. Only a deck that
    came with a designer's game has an `about`, in English and Japanese.
    """

    __tablename__ = "saved_deck"
    __table_args__ = {"sqlite_autoincrement": True}

    id: int | None = Field(default=None, primary_key=True)
    game: str
    card_set: int
    maker: str
    deck: bytes
    names: dict[str, list[str]] = Field(sa_column=Column(JSON, nullable=False))
    about: list[str] | None = Field(default=None, sa_column=Column(JSON))


class PlayedRow(SQLModel, table=True):
    """The room in which a device first played a version."""

    __tablename__ = "played_version"

    device: str = Field(primary_key=True)
    card_set: int = Field(primary_key=True, foreign_key="card_set.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    room: str


Version = tuple[int, datetime, str, str, int]


def _parts(rows: Rows, before: Rows) -> list[Mapping[str, str] | list[int]]:
    """Return the rows as a version stores them. A row is unchanged if it is the very one in `before`."""
    parts: list[Mapping[str, str] | list[int]] = []
    run = [-1, -1]
    places = {id(row): at for at, row in enumerate(before)}
    for row in rows:
        at = places.get(id(row))
        if at is None:
            parts.append(row)
            run = [-1, -1]
        elif at == run[1]:
            run[1] += 1
        else:
            parts.append(run := [at, at + 1])
    return parts


def add_version(
    session: Session,
    card_set: CardSetRow,
    contents: SetContents,
    before: Rows,
    digest: str,
    source: str,
    note: str,
) -> CardSetRow:
    """Store the next version of a set. `before` are the rows of its newest so far."""
    stored, (rows, table_setup) = session.merge(card_set), contents
    stored.newest += 1
    session.flush()
    parts = rows if stored.newest % _WHOLE_EVERY == 1 else _parts(rows, before)
    data = zlib.compress(msgspec.json.encode(parts), 3)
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
            digest=digest,
            table_setup=zlib.compress(msgspec.json.encode(table_setup), 3) if table_setup else None,
        )
    )
    return stored


def _stored_parts(session: Session, card_set: int, number: int) -> list[dict[str, str] | tuple[int, int]]:
    query = select(VersionRow.data).where(VersionRow.card_set == card_set, VersionRow.number == number)
    data = session.exec(query).first()
    return _PARTS.decode(zlib.decompress(data)) if data else []


def _rows_of(session: Session, card_set: int, number: int) -> list[dict[str, str]]:
    """Return a version's rows, or none if there is no such version."""
    chain = [_stored_parts(session, card_set, number)]
    while any(isinstance(part, tuple) for part in chain[-1]):
        chain.append(_stored_parts(session, card_set, number - len(chain)))
    rows: list[dict[str, str]] = []
    for parts in reversed(chain):
        before, rows = rows, []
        for part in parts:
            rows += before[part[0] : part[1]] if isinstance(part, tuple) else [part]
    return rows


def contents_at(session: Session, card_set: int, number: int) -> SetContents:
    """Return a version's rows and set-up."""
    query = select(VersionRow.table_setup).where(VersionRow.card_set == card_set, VersionRow.number == number)
    data = session.exec(query).first()
    table_setup = msgspec.json.decode(zlib.decompress(data), type=TableSetup) if data else None
    return SetContents(_rows_of(session, card_set, number), table_setup)


def rows_stored(session: Session, card_set: int, after: int, last: int) -> Iterator[dict[str, str]]:
    """Yield every row that was stored from the version after `after` to `last`, the oldest first."""
    for number in range(after + 1, last + 1):
        yield from (part for part in _stored_parts(session, card_set, number) if isinstance(part, dict))


def history(session: Session, card_set: int) -> list[Version]:
    """List a set's versions, newest first: each one's number, time, source, note and size."""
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
    """Delete a set with its versions and saved decks."""
    session.execute(delete(DeckRow).where(col(DeckRow.card_set) == card_set))
    session.execute(delete(CardSetRow).where(col(CardSetRow.id) == card_set))
