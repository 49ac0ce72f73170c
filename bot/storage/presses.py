"""Queries on each person's latest press."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from bot.storage.database import Transaction
from bot.storage.prepared import Prepared
from bot.storage.schema import presses

KEPT_SECONDS = 5

_OF_PLAYER = presses.c.player_id == bindparam("player")
_LATEST = Prepared(select(presses).where(_OF_PLAYER))
_UPDATE, _INSERT = Prepared(update(presses).where(_OF_PLAYER)), Prepared(insert(presses))


class StoredPress(NamedTuple):
    player_id: int
    message: str
    """With its chat's id, since message ids repeat between chats."""
    match_id: int | None
    layout: str
    place: str
    on_cell: bool
    at: float


def latest(tx: Transaction, player_id: int) -> StoredPress | None:
    return next(map(StoredPress._make, _LATEST(tx.connection, player=player_id)), None)


def save(tx: Transaction, press: StoredPress, *, replacing: bool) -> None:
    if replacing:
        _UPDATE(tx.connection, player=press.player_id, **press._asdict())
    else:
        _INSERT(tx.connection, **press._asdict())


def followed_by_another(tx: Transaction, press: StoredPress) -> bool:
    """Whether someone else has since pressed in the same message or match."""
    there = (presses.c.message == press.message) | (presses.c.match_id == (press.match_id or 0))
    later = select(presses.c.at).where(there, presses.c.player_id != press.player_id, presses.c.at > press.at)
    return tx.connection.execute(later).first() is not None


def delete_old(tx: Transaction) -> None:
    old = select(presses.c.player_id).where(~presses.c.at.between(tx.now - KEPT_SECONDS, tx.now + KEPT_SECONDS))
    tx.connection.execute(delete(presses).where(presses.c.player_id.in_(old.with_for_update(skip_locked=True))))
