"""Counting players, chats and games for the metrics."""

import asyncio
import logging
import sqlite3

import psycopg
from sqlalchemy.exc import DBAPIError

from bot import metrics
from bot.clock import Clock
from bot.match.model import Status
from bot.storage import opening, postgres
from bot.storage.database import cause
from bot.storage.schema import UNFINISHED

logger = logging.getLogger(__name__)

FRESH_SECONDS = 60

# SQLite counts a whole table by the page, and a part by the row. So large parts are found by subtracting.
_COUNTS = f"""SELECT
    (SELECT count(*) FROM players) - (SELECT count(*) FROM players WHERE platform = ''),
    (SELECT count(*) FROM chats),
    (SELECT count(*) FROM matches),
    (SELECT count(*) FROM matches WHERE status = 'closed'),
    count(*),
    count(*) FILTER (WHERE status = 'live')
FROM matches WHERE {UNFINISHED}
"""


class Census:
    """Counting takes longer the more is stored, so it has a thread and a connection of its own, and holds up no tap."""

    def __init__(self, database_url: str, clock: Clock) -> None:
        self._url = database_url
        self._clock = clock
        self._next_at = clock.monotonic()

    async def refresh(self) -> None:
        """At most once a minute. An outage keeps the last counts."""
        if self._clock.monotonic() >= self._next_at:
            self._next_at = self._clock.monotonic() + FRESH_SECONDS
            await asyncio.to_thread(self._count)

    def _count(self) -> None:
        engine = opening.connect(self._url)
        try:
            with engine.connect() as connection, postgres.patience(connection):
                # Straight on the driver, since a transaction of ours would take SQLite's write lock.
                (cursor := connection.connection.cursor()).execute(_COUNTS)
                ((players, chats, games, closed, unfinished, live),) = cursor.fetchall()
        except (DBAPIError, sqlite3.Error, psycopg.Error) as error:
            logger.debug("The census must wait for the database: %s", cause(error))
            return
        finally:
            engine.dispose()
        metrics.PLAYERS.set(players)
        metrics.CHATS.set(chats)
        metrics.GAMES.labels(Status.CHALLENGE).set(unfinished - live)
        metrics.GAMES.labels(Status.LIVE).set(live)
        metrics.GAMES.labels(Status.CLOSED).set(closed)
        metrics.GAMES.labels(Status.FINISHED).set(games - unfinished - closed)
