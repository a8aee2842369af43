"""Storing the lab's experiments. Only the lab knows what their blobs hold."""

from datetime import datetime
from typing import Literal

from sqlalchemy import delete, func, update
from sqlmodel import Field, Session, SQLModel, col, select

import app.store.tables  # noqa: F401 (a replay refers to a room)

Status = Literal["open", "checking", "done", "cancelled", "failed"]


class ExperimentRow(SQLModel, table=True):
    """One experiment. An `open` one is running or waits its turn.

    One that is `checking` has its answer, and its bots are checked whenever none is open.

    `design` is the packed experiment, and `edition` a hash of the code that played its games so far.
    """

    __tablename__ = "experiment"
    __table_args__ = {"sqlite_autoincrement": True}

    id: int | None = Field(default=None, primary_key=True)
    created: datetime
    status: str
    edition: str
    heading: bytes
    progress: bytes
    design: bytes
    totals: bytes


class LabReplayRow(SQLModel, table=True):
    """One game of an experiment that is kept for watching.

    `data` is the replay of a game that raised. `room` is where a game that was watched can be seen.
    """

    __tablename__ = "lab_replay"

    experiment: int = Field(primary_key=True, foreign_key="experiment.id", ondelete="CASCADE")
    arm: int = Field(primary_key=True)
    number: int = Field(primary_key=True)
    data: bytes | None = None
    room: str | None = Field(default=None, foreign_key="room.code", ondelete="SET NULL")


def count(session: Session) -> int:
    """Count the stored experiments."""
    return session.exec(select(func.count()).select_from(ExperimentRow)).one()


def newest(session: Session, limit: int, offset: int) -> list[tuple[int, datetime, str, bytes, bytes]]:
    """List experiments, newest first: each one's id, time, status, heading and progress."""
    row = ExperimentRow
    columns = (col(each) for each in (row.id, row.created, row.status, row.heading, row.progress))
    query = select(row).with_only_columns(*columns).order_by(col(row.id).desc()).limit(limit).offset(offset)
    return [tuple(each) for each in session.execute(query)]


def next_open(session: Session) -> ExperimentRow | None:
    """Return the oldest open experiment, or else the newest whose bots are still to be checked."""
    row, id = ExperimentRow, col(ExperimentRow.id)
    return (
        session.exec(select(row).where(row.status == "open").order_by(id).limit(1)).first()
        or session.exec(select(row).where(row.status == "checking").order_by(id.desc()).limit(1)).first()
    )


def change(session: Session, id: int, **columns: str | bytes) -> None:
    """Set some columns of an experiment."""
    session.execute(update(ExperimentRow).where(col(ExperimentRow.id) == id).values(columns))


def remove(session: Session, id: int) -> None:
    """Delete an experiment, with its kept replays."""
    session.execute(delete(ExperimentRow).where(col(ExperimentRow.id) == id))


def forget_replays(session: Session, id: int) -> None:
    """Delete an experiment's kept replays."""
    session.execute(delete(LabReplayRow).where(col(LabReplayRow.experiment) == id))


def keep_replay(session: Session, id: int, arm: int, number: int, **columns: str | bytes) -> None:
    """Store a game's replay or its room. Does nothing for an experiment that has been deleted meanwhile."""
    if session.exec(select(ExperimentRow.id).where(ExperimentRow.id == id)).first():
        row = session.get(LabReplayRow, (id, arm, number)) or LabReplayRow(
            experiment=id, arm=arm, number=number
        )
        session.add(row.sqlmodel_update(columns))
