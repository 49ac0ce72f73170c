"""The flood budgets that workers share: when each chat may next be written to."""

from sqlalchemy import Double, bindparam, delete, select, tuple_, update
from sqlalchemy.dialects.postgresql import insert

from bot.storage.coordinator import Coordinator
from bot.storage.database import Transaction
from bot.storage.prepared import Prepared
from bot.storage.schema import budgets

Key = tuple[str, str]
"""A platform, and the address there of whatever has one budget."""

_NOW, _UNTIL, _KEPT = (bindparam(name, type_=Double) for name in ("now", "until", "kept"))
_OURS = (budgets.c.platform == bindparam("on")) & (budgets.c.address == bindparam("chat"))
_RESERVE = Prepared(
    insert(budgets)
    .values(platform=bindparam("on"), address=bindparam("chat"), free_at=_UNTIL)
    .on_conflict_do_update(constraint=budgets.primary_key, set_={"free_at": _UNTIL}, where=budgets.c.free_at <= _NOW)
    .returning(budgets.c.free_at)
)
_FREE_AT = Prepared(select(budgets.c.free_at).where(_OURS))
_SET = update(budgets).where(_OURS).values(free_at=_UNTIL)
_EXTEND = Prepared(_SET.where(budgets.c.free_at == _KEPT).returning(budgets.c.free_at))
_FREE = Prepared(_SET.where((budgets.c.free_at == _KEPT) | (budgets.c.free_at < _UNTIL)))


async def reserve(workers: Coordinator, key: Key, now: float, seconds: float) -> tuple[bool, float]:
    """Keep the chat for so long, unless another has it. Returns whether it is ours, and until when it is kept."""
    if await workers.ask(_RESERVE, key, on=key[0], chat=key[1], now=now, until=now + seconds):
        return True, now + seconds
    return False, next((row.free_at for row in await workers.ask(_FREE_AT, on=key[0], chat=key[1])), now)


async def extend(workers: Coordinator, key: Key, kept_until: float, until: float) -> bool:
    """False if the reservation has run out and been lost."""
    return bool(await workers.ask(_EXTEND, key, on=key[0], chat=key[1], kept=kept_until, until=until))


def free_after(workers: Coordinator, key: Key, kept_until: float | None, moment: float) -> None:
    """A write that outlasted its reservation must not cut short the one that another worker has made since."""
    workers.tell(_FREE, key, on=key[0], chat=key[1], kept=kept_until, until=moment)


def forget_idle(tx: Transaction) -> None:
    idle = select(*budgets.primary_key).where(budgets.c.free_at < tx.now).with_for_update(skip_locked=True)
    tx.connection.execute(delete(budgets).where(tuple_(*budgets.primary_key).in_(idle)))
