"""The database's tables. A change here needs a migration in `migrations/versions/`."""

from datetime import datetime

from sqlalchemy import JSON, Column, Index
from sqlmodel import Field, SQLModel


class Secret(SQLModel, table=True):
    """A value that the server makes once and keeps, such as the host key."""

    name: str = Field(primary_key=True)
    value: str


class Document(SQLModel, table=True):
    """A card set or a match's display data, stored once however many matches pin it."""

    digest: str = Field(primary_key=True)
    data: bytes


class RoomRow(SQLModel, table=True):
    """A room, with what its match pins.

    `status` is lobby, playing or ended. The columns from `setup` on are set at the deal. An ended match is
    `shelved` once the library has its summary.
    """

    __tablename__ = "room"
    __table_args__ = (Index("ix_room_unshelved", "status", "shelved"),)

    code: str = Field(primary_key=True)
    game: str
    status: str = Field(index=True)
    created: datetime = Field(index=True)
    maker: str
    options: dict[str, int | bool | str] = Field(sa_column=Column(JSON, nullable=False))
    rules: str
    notes: str
    marks: list[str] = Field(sa_column=Column(JSON, nullable=False))
    tools: bool
    rematch: str | None
    card_set: int
    set_version: int
    any_deck: bool
    shelved: bool = False
    setup: bytes | None = None
    billing: bytes | None = None  # the match's `MatchInfo`
    cards: str | None = Field(default=None, foreign_key="document.digest")
    props: str | None = Field(default=None, foreign_key="document.digest")  # its `DisplayData`
    proposals: bytes | None = None
    table_setup: bytes | None = None


class SeatRow(SQLModel, table=True):
    """One seat of a room. Its columns are the fields of `LobbySeat`."""

    __tablename__ = "seat"

    room: str = Field(primary_key=True, foreign_key="room.code", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    name: str
    bot: str | None
    token: str | None
    devices: list[str] = Field(sa_column=Column(JSON, nullable=False))
    deck: str
    deck_list: str
    picks: list[str] = Field(sa_column=Column(JSON, nullable=False))
    loans: dict[str, int] = Field(sa_column=Column(JSON, nullable=False))
    ask_always: bool
    former_devices: list[str] = Field(sa_column=Column(JSON, nullable=False, server_default="[]"))


class StepRow(SQLModel, table=True):
    """One step of a match, both for going on and for the replay.

    `request` is the id under which a seat sent an action.
    """

    __tablename__ = "step"

    room: str = Field(primary_key=True, foreign_key="room.code", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    at: datetime
    request: str | None
    data: bytes


class RemarkRow(SQLModel, table=True):
    """A line of talk, a flag, a note or an answer. Its columns are the fields of `Note`."""

    __tablename__ = "remark"

    id: int | None = Field(default=None, primary_key=True)
    room: str = Field(foreign_key="room.code", ondelete="CASCADE", index=True)
    at: datetime
    kind: str
    step: int
    seat: int | None
    name: str
    text: str
    card: str | None
    handled: bool = False
    writer: str | None = None


class ReplayIndexRow(SQLModel, table=True):
    """An ended match in the library. `summary` and `uses` are JSON, worked out from its record."""

    __tablename__ = "shelf"

    room: str = Field(primary_key=True, foreign_key="room.code", ondelete="CASCADE")
    game: str
    ended: datetime = Field(index=True)
    teaching: bool
    summary: bytes
    uses: bytes


class FacetRow(SQLModel, table=True):
    """Something by which a match is found. `term` is `kind/game/value`, and `en` and `ja` name it."""

    __tablename__ = "facet"

    term: str = Field(primary_key=True)
    room: str = Field(primary_key=True, foreign_key="room.code", ondelete="CASCADE", index=True)
    en: str
    ja: str
