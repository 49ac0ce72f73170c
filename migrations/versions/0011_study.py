"""Each player's list of games, and whose review a message is"""

import sqlalchemy as sa
from alembic import op

from bot.storage.batches import match_ranges

revision = "0011"
down_revision = "0010"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# With a bare column in `max`, PostgreSQL may walk the index of all seats for each match.
_PLAYED = """
INSERT INTO archive (player_id, match_id, game, chat_id, opponent_id, live)
SELECT own.player_id, matches.id, game, chat_id,
    coalesce(
        (SELECT max(player_id + 0) FROM seats WHERE match_id = matches.id AND seat != own.seat),
        (SELECT max(player_id + 0) FROM seats WHERE match_id = matches.twin_id),
        0
    ),
    status = 'live'
FROM matches JOIN seats AS own ON own.match_id = matches.id JOIN players ON players.id = own.player_id
WHERE matches.id BETWEEN :first AND :last AND own.match_id BETWEEN :first AND :last
AND status IN ('live', 'finished') AND players.platform != '' AND (
    details NOT LIKE '%"abandoned"%'
    OR EXISTS (
        SELECT 1 FROM events JOIN seats ON seats.match_id = events.match_id AND seats.seat = events.seat
        WHERE events.match_id = matches.id AND kind = 'move' AND seats.player_id IS NOT NULL
        AND events.match_id BETWEEN :first AND :last AND seats.match_id BETWEEN :first AND :last
    )
)
"""
_HOSTED = """
INSERT INTO archive (player_id, match_id, game, chat_id, opponent_id, live)
SELECT host_id, id, game, chat_id, 0, status = 'live' FROM matches WHERE host_id IS NOT NULL
"""


def upgrade() -> None:
    op.create_table(
        "archive",
        sa.Column("player_id", Id, sa.ForeignKey("players.id"), primary_key=True),
        sa.Column("match_id", Id, sa.ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True, index=True),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("chat_id", Id),
        sa.Column("opponent_id", Id, nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
    )
    for batch in match_ranges(op.get_bind()):
        op.get_bind().execute(sa.text(_PLAYED), batch)
    op.execute(_HOSTED)
    for name, columns in {
        "game": ["player_id", "game"],
        "opponent": ["player_id", "opponent_id"],
        "opponent_and_game": ["player_id", "opponent_id", "game"],
        "chat": ["chat_id", "player_id"],
        "chat_and_game": ["chat_id", "player_id", "game"],
    }.items():
        op.create_index(f"ix_archive_by_{name}", "archive", [*columns, "match_id"])
    live, read = sa.text("live"), sa.text("reader_id IS NOT NULL")
    op.create_index("ix_archive_live", "archive", ["player_id"], sqlite_where=live, postgresql_where=live)
    op.add_column("boards", sa.Column("reader_id", Id))
    op.create_index("ix_boards_read", "boards", ["reader_id"], sqlite_where=read, postgresql_where=read)
