"""Queries on the append-only log of each match."""

from sqlalchemy import bindparam, insert, select

from bot.storage.database import AnyRow, Transaction
from bot.storage.models import Event, Kind, Match
from bot.storage.prepared import Prepared
from bot.storage.schema import events

_OF_MATCH = select(events).where(events.c.match_id == bindparam("match"))
_ONE = Prepared(_OF_MATCH.where(events.c.sequence == bindparam("sequence")))
_AFTER = Prepared(_OF_MATCH.where(events.c.sequence > bindparam("sequence")).order_by(events.c.sequence))
_BY_ORIGIN = Prepared(select(events.c.sequence).where(events.c.origin == bindparam("origin")))
_INSERT = Prepared(insert(events))


def _from_row(row: AnyRow) -> Event:
    return Event(Kind(row.kind), row.seat, row.detail, row.position, row.parent)


def append(tx: Transaction, match: Match, event: Event) -> None:
    """Log `event` as the one that gave `match` its version."""
    _INSERT(tx.connection, **vars(event), match_id=match.id, sequence=match.version, origin=tx.origin, at=tx.now)
    tx.origin = None


def get(tx: Transaction, match: Match, sequence: int) -> Event:
    return _from_row(_ONE(tx.connection, match=match.id, sequence=sequence)[0])


def after(tx: Transaction, match: Match, sequence: int) -> list[Event]:
    return [_from_row(row) for row in _AFTER(tx.connection, match=match.id, sequence=sequence)]


def already_handled(tx: Transaction, origin: str) -> bool:
    return bool(_BY_ORIGIN(tx.connection, origin=origin))
