"""The computer's level that each player last played, by game"""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

LAST_PLAYED = """
    SELECT latest.player_id, latest.game, computer.level FROM (
        SELECT own.player_id, matches.game, max(matches.id) AS match_id FROM seats AS own
        JOIN players ON players.id = own.player_id AND players.platform <> ''
        JOIN matches ON matches.id = own.match_id AND matches.mode = 'casual'
        JOIN seats AS other ON other.match_id = matches.id AND other.level IS NOT NULL
        GROUP BY own.player_id, matches.game
    ) AS latest JOIN seats AS computer ON computer.match_id = latest.match_id AND computer.level IS NOT NULL
"""


def upgrade() -> None:
    op.add_column("players", sa.Column("levels", sa.JSON(), nullable=False, server_default="{}"))
    connection = op.get_bind()
    levels: dict[int, dict[str, int]] = {}
    for player_id, game, level in connection.execute(sa.text(LAST_PLAYED)):
        levels.setdefault(player_id, {})[game] = level
    players = sa.table("players", sa.column("id"), sa.column("levels", sa.JSON()))
    update = players.update().where(players.c.id == sa.bindparam("player"))
    if levels:
        connection.execute(update, [{"player": player, "levels": own} for player, own in levels.items()])
