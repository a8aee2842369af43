"""Public columns of card sets, proposals that outlast a restart, and the devices that have lost a seat."""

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
