"""Flood budgets for several workers, and an index of unfinished matches"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "budgets",
        sa.Column("platform", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("free_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("platform", "address", name=op.f("pk_budgets")),
    )
    unfinished = sa.text("status IN ('challenge', 'live')")
    op.create_index(
        "ix_matches_unfinished", "matches", ["chat_id"], sqlite_where=unfinished, postgresql_where=unfinished
    )
