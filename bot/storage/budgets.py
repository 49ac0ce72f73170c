"""The flood budgets that workers share: when each chat may next be written to."""

from sqlalchemy import ColumnElement, delete, insert, select, tuple_, update

from bot.storage.database import Transaction
from bot.storage.models import Place
from bot.storage.schema import budgets


def _of(place: Place) -> ColumnElement[bool]:
    return (budgets.c.platform == place.platform) & (budgets.c.address == place.chat)


def reserve(tx: Transaction, place: Place, seconds: float) -> float:
    """Keep the chat for so long and return 0; or else return how long it is kept by another."""
    tx.lock("budget", place.platform, place.chat)
    free_at: float | None = tx.connection.scalar(select(budgets.c.free_at).where(_of(place)).with_for_update())
    if free_at is None:
        row = {"platform": place.platform, "address": place.chat, "free_at": tx.now + seconds}
        tx.connection.execute(insert(budgets), row)
    elif free_at > tx.now:
        return free_at - tx.now
    else:
        free_after(tx, place, tx.now + seconds)
    return 0


def free_after(tx: Transaction, place: Place, moment: float) -> None:
    tx.connection.execute(update(budgets).where(_of(place)).values(free_at=moment))


def forget_idle(tx: Transaction) -> None:
    idle = select(*budgets.primary_key).where(budgets.c.free_at < tx.now).with_for_update(skip_locked=True)
    tx.connection.execute(delete(budgets).where(tuple_(*budgets.primary_key).in_(idle)))
