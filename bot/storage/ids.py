"""Buttons in chats name boards and matches by id, so no id may be given out twice, even after a restore."""

from sqlalchemy import text

from bot.storage.database import Transaction
from bot.storage.schema import boards, heartbeat, matches, pairings, players, tournaments

IDS_A_SECOND = 1000
"""More than any table is given on average."""

_SQLITE = (
    "INSERT INTO sqlite_sequence SELECT :table, 0 WHERE :table NOT IN (SELECT name FROM sqlite_sequence)",
    "UPDATE sqlite_sequence SET seq = max(seq, :floor) WHERE name = :table",
)
_POSTGRES = (
    "SELECT setval(numbers, :floor) FROM pg_get_serial_sequence(:table, 'id') AS numbers "
    "WHERE coalesce(pg_sequence_last_value(numbers), 0) < :floor",
)


def skip_past_lost(tx: Transaction) -> None:
    """Make new ids start from the time in milliseconds, unless the bot has never run on this database.

    Any database may be a restored copy that lacks the newest rows. Ids grow more slowly than that time, so it is above
    all that were given out before, whichever copy gave them.
    """
    tx.lock("heartbeat")
    if tx.connection.execute(heartbeat.select()).first() is None:
        return
    # SQLite keeps no sequence for players.
    for table in (matches, boards, tournaments, pairings, *[players] * tx.shared):
        for statement in _POSTGRES if tx.shared else _SQLITE:
            tx.connection.execute(text(statement), {"table": table.name, "floor": int(tx.now * IDS_A_SECOND)})
