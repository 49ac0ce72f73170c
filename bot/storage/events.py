"""Queries on the append-only log of each match."""

from sqlalchemy import bindparam, insert, select

from bot.storage.database import AnyRow, Transaction
from bot.storage.models import Event, Kind, Match
from bot.storage.schema import events

_OF_MATCH = select(events).where(events.c.match_id == bindparam("match"))
_ONE = _OF_MATCH.where(events.c.sequence == bindparam("sequence"))
_AFTER = _OF_MATCH.where(events.c.sequence > bindparam("sequence")).order_by(events.c.sequence)
_BY_ORIGIN = select(events.c.sequence).where(events.c.origin == bindparam("origin"))
_INSERT = insert(events)


def _from_row(row: AnyRow) -> Event:
    return Event(Kind(row.kind), row.seat, row.detail, row.position, row.parent)


def append(tx: Transaction, match: Match, event: Event) -> None:
    """Log `event` as the one that gave `match` its version."""
    row = {**vars(event), "match_id": match.id, "sequence": match.version, "origin": tx.origin, "at": tx.now}
    tx.connection.execute(_INSERT, row)
    tx.origin = None


def get(tx: Transaction, match: Match, sequence: int) -> Event:
    return _from_row(tx.connection.execute(_ONE, {"match": match.id, "sequence": sequence}).one())


def after(tx: Transaction, match: Match, sequence: int) -> list[Event]:
    return [_from_row(row) for row in tx.connection.execute(_AFTER, {"match": match.id, "sequence": sequence})]


def already_handled(tx: Transaction, origin: str) -> bool:
    return tx.connection.execute(_BY_ORIGIN, {"origin": origin}).first() is not None
