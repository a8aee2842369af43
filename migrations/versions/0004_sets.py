"""Public columns, sets' digests and set-ups, proposals, devices that lost a seat, and notes' writers."""

import json
import zlib
from hashlib import sha256

import msgspec
import sqlalchemy as sa
from alembic import op

from rules.kernel.cards.table_setup import TableSetup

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
    op.add_column("saved_deck", sa.Column("about", sa.JSON))
    op.add_column("card_set", sa.Column("watched_rules", sa.String))
    op.add_column("card_set", sa.Column("watched_rules_digest", sa.String))
    _upgrade_versions()
    _upgrade_pinned_sets()


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _split(data: bytes) -> tuple[bytes, bytes | None]:
    """Return stored rows, and the free table's set-up that was in a cell of the first, both as JSON."""
    text = zlib.decompress(data)
    rows = json.loads(text)
    try:
        setup = json.loads(rows[0].pop("_table"))
        # An imported replay may hold anything here, and what it shows does not depend on it.
        msgspec.convert(setup, TableSetup)
    except (LookupError, ValueError, msgspec.ValidationError, RecursionError):
        return text, None
    optional = ("id", "columns", "section_column", "open_lists")  # these are left out when empty
    return _json(rows), _json({key: value for key, value in setup.items() if value or key not in optional})


def _upgrade_versions() -> None:
    """Give each version its digest and its set-up. Until now each stored all its rows."""
    op.add_column("set_version", sa.Column("digest", sa.String, nullable=False, server_default=""))
    op.add_column("set_version", sa.Column("table_setup", sa.LargeBinary))
    run = op.get_bind().exec_driver_sql
    for (id,) in run("SELECT rowid FROM set_version").all():
        rows, setup = _split(run("SELECT data FROM set_version WHERE rowid = ?", (id,)).scalar_one())
        digest = sha256(b"[%b,%b]" % (rows, setup) if setup else rows).hexdigest()
        run("UPDATE set_version SET digest = ? WHERE rowid = ?", (digest, id))
        if setup:
            values = zlib.compress(rows), zlib.compress(setup), id
            run("UPDATE set_version SET data = ?, table_setup = ? WHERE rowid = ?", values)


def _upgrade_pinned_sets() -> None:
    op.add_column("room", sa.Column("table_setup", sa.LargeBinary))
    run = op.get_bind().exec_driver_sql
    for (old,) in run("SELECT DISTINCT cards FROM room WHERE game = 'freeform' AND cards IS NOT NULL").all():
        rows, setup = _split(run("SELECT data FROM document WHERE digest = ?", (old,)).scalar_one())
        if setup:
            new = sha256(rows).hexdigest()
            run("INSERT OR IGNORE INTO document (digest, data) VALUES (?, ?)", (new, zlib.compress(rows)))
            run("UPDATE room SET cards = ?, table_setup = ? WHERE cards = ?", (new, setup, old))
            run("DELETE FROM document WHERE digest = ?", (old,))
