"""Card sets with their versions and pictures, saved decks, and the set that a room plays."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _of_set() -> sa.Column[int]:
    return sa.Column(
        "card_set", sa.Integer, sa.ForeignKey("card_set.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.add_column("room", sa.Column("card_set", sa.Integer, nullable=False, server_default="0"))
    op.add_column("room", sa.Column("set_version", sa.Integer, nullable=False, server_default="1"))
    op.add_column("room", sa.Column("any_deck", sa.Boolean, nullable=False, server_default="0"))
    op.create_table(
        "card_set",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("newest", sa.Integer, nullable=False),
        sa.Column("matching", sa.JSON, nullable=False),
        sa.Column("watched", sa.String),
        sa.Column("watched_digest", sa.String),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "set_version",
        _of_set(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("source", sa.String, nullable=False),
        sa.Column("note", sa.String, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "picture",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "saved_deck",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("card_set", sa.Integer, nullable=False),
        sa.Column("maker", sa.String, nullable=False),
        sa.Column("deck", sa.LargeBinary, nullable=False),
        sa.Column("names", sa.JSON, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "played_version",
        sa.Column("device", sa.String, primary_key=True),
        _of_set(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("room", sa.String, nullable=False),
    )
