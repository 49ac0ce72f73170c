"""Nicknames by server, tombstones, the bot's own ids, and who asked for a review

A Discord player's stored name may be one server's nickname, so their username stands in until they next play. The id of
a typed Telegram command held its chat's id, and is dropped. A reminder that could not be delivered left its game with
no deadline, and is sent again. So is a review that was stored empty because its engine had failed.
"""

import json

import sqlalchemy as sa
from alembic import op

from bot.storage.batches import match_ranges

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("players", sa.Column("nicknames", sa.JSON(), nullable=False, server_default="{}"))
    op.add_column("chats", sa.Column("server", sa.Text()))
    op.add_column("reviews", sa.Column("asker_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite")))
    op.create_index("ix_boards_message", "boards", ["message"])
    op.create_table(
        "tombstones",
        sa.Column("digest", sa.Text(), primary_key=True),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.Column("until", sa.Double(), nullable=False),
    )
    op.create_table(
        "bots", sa.Column("platform", sa.Text(), primary_key=True), sa.Column("identity", sa.Text(), nullable=False)
    )

    op.execute("UPDATE players SET name = username WHERE platform = 'discord' AND username IS NOT NULL")
    op.execute("""UPDATE reviews SET findings = NULL WHERE findings = '{"chances":[],"mistakes":[]}'""")
    connection = op.get_bind()
    typed = sa.text("UPDATE events SET origin = NULL WHERE match_id BETWEEN :first AND :last AND origin LIKE :typed")
    stalled = sa.text(
        "SELECT id, details FROM matches WHERE id BETWEEN :first AND :last AND status = 'live' AND wake_at IS NULL"
    )
    remind = sa.text("UPDATE matches SET details = :details, wake_at = updated_at WHERE id = :id")
    for batch in match_ranges(connection):
        connection.execute(typed, batch | {"typed": "telegram:%:%"})
        for row in connection.execute(stalled, batch).all():
            if (details := json.loads(row.details)).get("wait") == "reminding":
                silent = json.dumps(details | {"wait": "silent"}, separators=(",", ":"))
                connection.execute(remind, {"id": row.id, "details": silent})
