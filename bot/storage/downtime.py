"""Time in which a player could not have moved is not counted against them."""

from collections.abc import Collection

from sqlalchemy import insert, select, update

from bot.storage.database import Transaction
from bot.storage.schema import heartbeat, matches, players, seats

UNNOTICED_SECONDS = 10
"""A shorter silence is only the gap between two heartbeats, perhaps another worker's."""

_WAITING = update(matches).where(matches.c.wake_at.is_not(None))


def mark_running(tx: Transaction) -> None:
    tx.lock("heartbeat")
    if not tx.connection.execute(update(heartbeat).values(at=tx.now)).rowcount:
        tx.connection.execute(insert(heartbeat).values(id=1, at=tx.now))


def check_writable(tx: Transaction) -> None:
    """A write that changes nothing."""
    tx.connection.execute(update(heartbeat).values(at=heartbeat.c.at))


def discount(tx: Transaction) -> None:
    """Put off every deadline by the time since a worker last reached the database."""
    tx.lock("heartbeat")
    last_running = tx.connection.scalar(select(heartbeat.c.at))
    if last_running is not None and tx.now - last_running > UNNOTICED_SECONDS:
        tx.connection.execute(_WAITING.values(wake_at=matches.c.wake_at + (tx.now - last_running)))
    mark_running(tx)


def discount_outage(tx: Transaction, platforms: Collection[str], seconds: float) -> None:
    """Put off the deadlines of the matches that have a player on these platforms."""
    seated = (
        select(seats)
        .join_from(seats, players)
        .where(seats.c.match_id == matches.c.id, players.c.platform.in_(platforms))
    )
    tx.connection.execute(_WAITING.where(seated.exists()).values(wake_at=matches.c.wake_at + seconds))
