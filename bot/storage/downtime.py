"""Time in which a player could not have moved is not counted against them."""

from collections.abc import Collection

from sqlalchemy import insert, select, update

from bot.storage.database import Transaction
from bot.storage.schema import budgets, heartbeat, matches, players, seats

UNNOTICED_SECONDS = 10
"""A shorter silence is only the gap between two heartbeats, perhaps another worker's."""

_WAITING = update(matches).where(matches.c.wake_at.is_not(None))


def discount(tx: Transaction) -> None:
    """Move every deadline by any gap in the heartbeat: a stop, an outage, a suspend, or a step of the system clock."""
    tx.lock("heartbeat")
    gap = tx.now - (tx.connection.scalar(select(heartbeat.c.at)) or tx.now)
    if gap > UNNOTICED_SECONDS:
        tx.connection.execute(_WAITING.values(wake_at=matches.c.wake_at + gap))
    elif gap < -UNNOTICED_SECONDS:
        set_before_the_step = ~matches.c.updated_at.between(tx.now - UNNOTICED_SECONDS, tx.now)
        tx.connection.execute(_WAITING.where(set_before_the_step).values(wake_at=matches.c.wake_at + gap))
        tx.connection.execute(update(budgets).values(free_at=budgets.c.free_at + gap))
    if not tx.connection.execute(update(heartbeat).values(at=tx.now)).rowcount:
        tx.connection.execute(insert(heartbeat).values(id=1, at=tx.now))


def discount_outage(tx: Transaction, platforms: Collection[str], seconds: float) -> None:
    """Put off the deadlines of the matches that have a player on these platforms."""
    seated = (
        select(seats)
        .join_from(seats, players)
        .where(seats.c.match_id == matches.c.id, players.c.platform.in_(platforms))
    )
    tx.connection.execute(_WAITING.where(seated.exists()).values(wake_at=matches.c.wake_at + seconds))
