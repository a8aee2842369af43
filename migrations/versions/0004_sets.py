"""Public columns, versions' digests, stored proposals, devices that lost a seat, and notes' writers."""

import zlib
from hashlib import sha256

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "public_column",
        sa.Column("card_set", sa.Integer, sa.ForeignKey("card_set.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name", sa.String, primary_key=True),
    )
    op.add_column("room", sa.Column("proposals", sa.LargeBinary))
    op.add_column("seat", sa.Column("former_devices", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("remark", sa.Column("writer", sa.String))
    # A player's note was written on their device, which is known if their seat has only one.
    op.execute("""
        UPDATE remark SET writer = (
            SELECT json_extract(devices, '$[0]') FROM seat
            WHERE seat.room = remark.room AND number = remark.seat AND json_array_length(devices) = 1
        ) WHERE kind = 'note'
    """)
    op.execute("UPDATE room SET shelved = 0")  # the library then renews each entry's names and marks
    _add_version_digests()


def _add_version_digests() -> None:
    """Until now each version stored all its rows, so its digest is that of its data."""
    op.add_column("set_version", sa.Column("digest", sa.String, nullable=False, server_default=""))
    run = op.get_bind().exec_driver_sql
    for (id,) in run("SELECT rowid FROM set_version").all():
        data = run("SELECT data FROM set_version WHERE rowid = ?", (id,)).scalar_one()
        run(
            "UPDATE set_version SET digest = ? WHERE rowid = ?",
            (sha256(zlib.decompress(data)).hexdigest(), id),
        )
