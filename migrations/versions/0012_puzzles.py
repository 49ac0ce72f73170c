"""Tactics: their ratings, who has seen which, and the chances missed in reviewed games"""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "tactic_ratings",
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
    )
    op.create_table(
        "tactics_seen",
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("dealt_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "missed_chances",
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("code", sa.Text(), primary_key=True),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("found_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "unsearched_games",
        sa.Column("match_id", Id, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), primary_key=True),
    )
    op.execute(
        "INSERT INTO unsearched_games SELECT seats.match_id, seats.player_id FROM reviews "
        "JOIN seats ON seats.match_id = reviews.match_id JOIN players ON players.id = seats.player_id "
        "WHERE reviews.findings IS NOT NULL AND players.platform <> ''"
    )
