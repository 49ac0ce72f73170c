"""Tournaments"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tournaments",
        sa.Column("id", Id, primary_key=True),
        sa.Column("message_id", Id, sa.ForeignKey("boards.id"), nullable=False, unique=True),
        sa.Column("organiser_id", Id, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("origin", sa.Text(), unique=True),
        sa.Column("terms", sa.Text(), nullable=False),
        sa.Column("own_boards", sa.Boolean(), nullable=False),
        sa.Column("opened_at", sa.Double(), nullable=False),
        sa.Column("deadline", sa.Double()),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("stale", sa.Boolean(), nullable=False),
        sa.Column("drawn_at", sa.Double(), nullable=False),
        sa.Column("look_at", sa.Double()),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "entrants",
        sa.Column("tournament_id", Id, sa.ForeignKey("tournaments.id"), primary_key=True),
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), primary_key=True, index=True),
        sa.Column("presence", sa.Text(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=False),
        sa.Column("free_at", sa.Double(), nullable=False),
        sa.Column("note_id", Id, index=True),
    )
    op.create_table(
        "pairings",
        sa.Column("id", Id, primary_key=True),
        sa.Column("tournament_id", Id, sa.ForeignKey("tournaments.id"), nullable=False, index=True),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("first", Id, sa.ForeignKey("players.id"), nullable=False),
        sa.Column("second", Id, sa.ForeignKey("players.id")),
        sa.Column("match_id", Id, sa.ForeignKey("matches.id"), unique=True),
        sa.Column("verdict", sa.Text()),
        sa.Column("corrected", sa.Boolean(), nullable=False),
        sa.Column("settled", sa.Boolean(), nullable=False),
        sa.Column("lag", sa.Double(), nullable=False),
        sa.Column("time_left", sa.Double(), nullable=False),
        sqlite_autoincrement=True,
    )
    for name, table, column, where in (
        ("ix_tournaments_unfinished", "tournaments", "look_at", sa.text("look_at IS NOT NULL")),
        ("ix_pairings_unsettled", "pairings", "tournament_id", sa.text("NOT settled")),
    ):
        op.create_index(name, table, [column], sqlite_where=where, postgresql_where=where)
