"""Clocks, where each player plays, and the queue for an opponent"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.add_column("matches", sa.Column("allowed", sa.Double()))
    op.add_column("matches", sa.Column("queued", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("seats", sa.Column("touched_in", Id))
    op.add_column("seats", sa.Column("on_web", sa.Boolean(), nullable=False, server_default=sa.false()))
    for name, column, where in (("clocked", "wake_at", "allowed IS NOT NULL"), ("queued", "id", "queued")):
        partial = sa.text(where)
        op.create_index(f"ix_matches_{name}", "matches", [column], sqlite_where=partial, postgresql_where=partial)
