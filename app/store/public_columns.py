"""Storing which of a set's private columns the host has made public."""

from collections.abc import Iterable

from sqlalchemy import delete
from sqlmodel import Field, Session, SQLModel, col, select


class PublicColumnRow(SQLModel, table=True):
    """A column that the host has made public.

    The choice holds for every version of the set, and for its matches' replay files.
    """

    __tablename__ = "public_column"

    card_set: int = Field(primary_key=True, foreign_key="card_set.id", ondelete="CASCADE")
    name: str = Field(primary_key=True)


def public_columns(session: Session, card_set: int) -> frozenset[str]:
    """Return the columns of a set that the host has made public."""
    return frozenset(session.exec(select(PublicColumnRow.name).where(PublicColumnRow.card_set == card_set)))


def set_public_columns(session: Session, card_set: int, names: Iterable[str]) -> None:
    """Replace the list of a set's public columns."""
    session.execute(delete(PublicColumnRow).where(col(PublicColumnRow.card_set) == card_set))
    session.add_all(PublicColumnRow(card_set=card_set, name=name) for name in set(names))
