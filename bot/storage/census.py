"""Counting players, chats and games for the metrics."""

from contextlib import suppress

from sqlalchemy import ColumnElement, Table, TextClause, func, select, text

from bot import metrics
from bot.clock import Clock
from bot.match.model import Status
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.schema import UNFINISHED, chats, matches, players

FRESH_SECONDS = 60


class Census:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._next_at = clock.monotonic()

    async def refresh(self) -> None:
        """At most once a minute, in three transactions with taps between them. An outage keeps the last counts."""
        if self._clock.monotonic() < self._next_at:
            return
        self._next_at = self._clock.monotonic() + FRESH_SECONDS
        with suppress(StorageError):
            metrics.PLAYERS.set(await self._database.run(count_players))
            metrics.CHATS.set(await self._database.run(_count, chats))
            for status, count in (await self._database.run(count_games)).items():
                metrics.GAMES.labels(status).set(count)


def count_players(tx: Transaction) -> int:
    """Not those whose data has been deleted."""
    return _count(tx, players) - _count(tx, players, players.c.platform == "")


def count_games(tx: Transaction) -> dict[Status, int]:
    both = select(func.count(), func.count().filter(matches.c.status == Status.LIVE)).select_from(matches)
    unfinished, live = tx.connection.execute(both.where(text(UNFINISHED))).one()
    counts = {Status.CHALLENGE: unfinished - live, Status.LIVE: live}
    counts[Status.CLOSED] = _count(tx, matches, text("status = 'closed'"))
    return counts | {Status.FINISHED: _count(tx, matches) - sum(counts.values())}


def _count(tx: Transaction, table: Table, *conditions: ColumnElement[bool] | TextClause) -> int:
    """SQLite counts a whole table by the page, and a part by the row. So large parts are found by subtracting."""
    return tx.connection.execute(select(func.count()).select_from(table).where(*conditions)).scalar_one()
