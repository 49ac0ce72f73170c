"""The computer's level that each player last played, by game"""

import sqlalchemy as sa
from alembic import op

from bot.storage.batches import match_ranges

revision = "0013"
down_revision = "0012"

PLAYED = """
    SELECT players.id, players.levels, matches.game, computer.level FROM seats AS computer
    JOIN matches ON matches.id = computer.match_id AND matches.mode = 'casual'
    JOIN seats AS own ON own.match_id = computer.match_id
    JOIN players ON players.id = own.player_id AND players.platform <> ''
    WHERE computer.level IS NOT NULL AND computer.match_id BETWEEN :first AND :last
    AND matches.id BETWEEN :first AND :last AND own.match_id BETWEEN :first AND :last
    ORDER BY computer.match_id
"""


def upgrade() -> None:
    op.add_column("players", sa.Column("levels", sa.JSON(), nullable=False, server_default="{}"))
    connection, played = op.get_bind(), sa.text(PLAYED).columns(levels=sa.JSON())
    players = sa.table("players", sa.column("id"), sa.column("levels", sa.JSON()))
    update = players.update().where(players.c.id == sa.bindparam("player"))
    for batch in match_ranges(connection):
        levels: dict[int, dict[str, int]] = {}
        for player_id, earlier, game, level in connection.execute(played, batch).all():
            levels.setdefault(player_id, earlier)[game] = level
        if levels:
            connection.execute(update, [{"player": player, "levels": own} for player, own in levels.items()])
