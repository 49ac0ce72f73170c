"""The latest presses, the shards being received, and an index of the challenges to each person"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "presses",
        sa.Column("player_id", Id, primary_key=True),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("match_id", Id),
        sa.Column("layout", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("on_cell", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.create_table(
        "receivers",
        sa.Column("platform", sa.Text(), primary_key=True),
        sa.Column("shard", sa.Integer(), primary_key=True),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    named = sa.text("invitee_id IS NOT NULL")
    op.create_index("ix_matches_challenged", "matches", ["invitee_id"], sqlite_where=named, postgresql_where=named)
