"""The flood budgets that workers share: when each chat may next be written to."""

from sqlalchemy import ColumnElement, delete, insert, select, tuple_, update

from bot.storage.database import Transaction
from bot.storage.models.chats import Place
from bot.storage.schema import budgets


def _of(place: Place) -> ColumnElement[bool]:
    return (budgets.c.platform == place.platform) & (budgets.c.address == place.channel)


def reserve(tx: Transaction, place: Place, seconds: float) -> tuple[bool, float]:
    """Keep the chat for so long, unless another has it. Returns whether it is ours, and until when it is kept."""
    tx.lock("budget", place.platform, place.channel)
    free_at: float | None = tx.connection.scalar(select(budgets.c.free_at).where(_of(place)).with_for_update())
    if free_at is not None and free_at > tx.now:
        return False, free_at
    row = {"platform": place.platform, "address": place.channel, "free_at": tx.now + seconds}
    tx.connection.execute(insert(budgets) if free_at is None else update(budgets).where(_of(place)), row)
    return True, tx.now + seconds


def extend(tx: Transaction, place: Place, kept_until: float, seconds: float) -> float | None:
    """Keep it for so long from now and return until when, unless the reservation has run out and been lost."""
    ours = update(budgets).where(_of(place), budgets.c.free_at == kept_until)
    return tx.now + seconds if tx.connection.execute(ours, {"free_at": tx.now + seconds}).rowcount else None


def free_after(tx: Transaction, place: Place, kept_until: float | None, moment: float) -> None:
    """A write that outlasted its reservation must not cut short the one that another worker has made since."""
    ours = (budgets.c.free_at == kept_until) | (budgets.c.free_at < moment)
    tx.connection.execute(update(budgets).where(_of(place), ours).values(free_at=moment))


def forget_idle(tx: Transaction) -> None:
    idle = select(*budgets.primary_key).where(budgets.c.free_at < tx.now).with_for_update(skip_locked=True)
    tx.connection.execute(delete(budgets).where(tuple_(*budgets.primary_key).in_(idle)))
