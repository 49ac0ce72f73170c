"""Group rules, blocks, bans and daily reminders"""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "group_rules",
        sa.Column("platform", sa.Text(), primary_key=True),
        sa.Column("address", sa.Text(), primary_key=True),
        sa.Column("home", sa.Text()),
        sa.Column("home_link", sa.Text()),
        sa.Column("admins_open_tournaments", sa.Boolean(), nullable=False),
        sa.Column("tidy", sa.Boolean(), nullable=False),
    )
    op.create_table(
        "removals",
        sa.Column("board_id", Id, sa.ForeignKey("boards.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("turns", sa.Integer(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False, index=True),
    )
    op.create_table(
        "blocks",
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("blocked_id", Id, sa.ForeignKey("players.id"), primary_key=True, index=True),
        sa.Column("digest", sa.Text(), index=True),
    )
    op.create_table(
        "bans",
        sa.Column("kind", sa.Text(), primary_key=True),
        sa.Column("platform", sa.Text(), primary_key=True),
        sa.Column("address", sa.Text(), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.create_table(
        "daily_reminders",
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("at", sa.Double(), nullable=False, index=True),
    )
    op.create_index("ix_chats_server", "chats", ["server"])
    op.create_index("ix_daily_attempts_game_day_size_taps", "daily_attempts", ["game", "day", "size", "taps"])
    closed = sa.text("status = 'closed'")
    op.create_index("ix_matches_closed", "matches", ["id"], sqlite_where=closed, postgresql_where=closed)
