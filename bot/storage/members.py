"""Who has played in which chat. Nobody else is named in its tables."""

from collections.abc import Iterable

from sqlalchemy import Select, delete, insert, select

from bot.storage.database import Transaction
from bot.storage.schema import members


def of_chat(chat_id: int) -> Select[int]:
    """A query of their ids, for use in others."""
    return select(members.c.player_id).where(members.c.chat_id == chat_id)


def admit(tx: Transaction, chat_id: int, player_ids: Iterable[int]) -> None:
    for player_id in player_ids:
        tx.lock("members", chat_id)
        if tx.connection.scalar(of_chat(chat_id).where(members.c.player_id == player_id)) is None:
            tx.connection.execute(insert(members), {"chat_id": chat_id, "player_id": player_id})


def transfer(tx: Transaction, old_chat_id: int, chat_id: int) -> None:
    leaving = delete(members).where(members.c.chat_id == old_chat_id).returning(members.c.player_id)
    admit(tx, chat_id, tx.connection.scalars(leaving).all())
