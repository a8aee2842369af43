"""Rooms, their seats, steps and remarks, the documents that matches pin, and the library."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "secret",
        sa.Column("name", sa.String, primary_key=True),
        sa.Column("value", sa.String, nullable=False),
    )
    op.create_table(
        "document",
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "room",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("status", sa.String, nullable=False, index=True),
        sa.Column("created", sa.DateTime, nullable=False, index=True),
        sa.Column("maker", sa.String, nullable=False),
        sa.Column("options", sa.JSON, nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("notes", sa.String, nullable=False),
        sa.Column("marks", sa.JSON, nullable=False),
        sa.Column("tools", sa.Boolean, nullable=False),
        sa.Column("rematch", sa.String),
        sa.Column("shelved", sa.Boolean, nullable=False),
        sa.Column("setup", sa.LargeBinary),
        sa.Column("billing", sa.LargeBinary),
        sa.Column("cards", sa.String, sa.ForeignKey("document.digest")),
        sa.Column("props", sa.String, sa.ForeignKey("document.digest")),
    )
    op.create_index("ix_room_unshelved", "room", ["status", "shelved"])
    op.create_table(
        "seat",
        sa.Column("room", sa.String, sa.ForeignKey("room.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("bot", sa.String),
        sa.Column("token", sa.String),
        sa.Column("devices", sa.JSON, nullable=False),
        sa.Column("deck", sa.String, nullable=False),
        sa.Column("deck_list", sa.String, nullable=False),
        sa.Column("picks", sa.JSON, nullable=False),
        sa.Column("loans", sa.JSON, nullable=False),
        sa.Column("ask_always", sa.Boolean, nullable=False),
    )
    op.create_table(
        "step",
        sa.Column("room", sa.String, sa.ForeignKey("room.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("request", sa.String),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "remark",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column(
            "room", sa.String, sa.ForeignKey("room.code", ondelete="CASCADE"), nullable=False, index=True
        ),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("seat", sa.Integer),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("text", sa.String, nullable=False),
        sa.Column("card", sa.String),
        sa.Column("handled", sa.Boolean, nullable=False),
    )
    op.create_table(
        "shelf",
        sa.Column("room", sa.String, sa.ForeignKey("room.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("game", sa.String, nullable=False),
        sa.Column("ended", sa.DateTime, nullable=False, index=True),
        sa.Column("teaching", sa.Boolean, nullable=False),
        sa.Column("summary", sa.LargeBinary, nullable=False),
        sa.Column("uses", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "facet",
        sa.Column("term", sa.String, primary_key=True),
        sa.Column(
            "room", sa.String, sa.ForeignKey("room.code", ondelete="CASCADE"), primary_key=True, index=True
        ),
        sa.Column("en", sa.String, nullable=False),
        sa.Column("ja", sa.String, nullable=False),
    )
