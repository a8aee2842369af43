"""The columns of a card set that the host has made public."""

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
