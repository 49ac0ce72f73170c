"""Who has played in which chat. Nobody else is named in its tables."""

from collections.abc import Iterable

from sqlalchemy import Select, delete, func, insert, select

from bot.match.model import Player
from bot.storage import people
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.schema import chats, members, players


def chats_of(chat: Chat) -> Select[int]:
    """A query of the ids of the chats that share their tables with this one: itself, and the rest of its server."""
    together = (chats.c.server == chat.server) & (chats.c.platform == chat.platform)
    return select(chats.c.id).where(together if chat.server else chats.c.id == chat.id)


def is_in_group(tx: Transaction, chat_id: int | None, chat: Chat) -> bool:
    return tx.connection.scalar(chats_of(chat).where(chats.c.id == chat_id)) is not None


def of_chat(chat: Chat) -> Select[int]:
    """A query of their ids, for use in others. It covers all of a server."""
    return select(members.c.player_id).where(members.c.chat_id.in_(chats_of(chat)))


def find(tx: Transaction, chat: Chat, *, user_id: str | None, username: str | None) -> Player | None:
    """The member with that id on the platform, or else with that username."""
    named = players.c.user_id == user_id if user_id else func.lower(players.c.username) == username
    row = tx.connection.execute(select(players).where(players.c.id.in_(of_chat(chat)), named)).first()
    return people.player_from(row) if row else None


def admit(tx: Transaction, chat_id: int, player_ids: Iterable[int]) -> None:
    for player_id in player_ids:
        tx.lock("members", chat_id)
        known = select(members).where(members.c.chat_id == chat_id, members.c.player_id == player_id)
        if tx.connection.execute(known).first() is None:
            tx.connection.execute(insert(members), {"chat_id": chat_id, "player_id": player_id})


def transfer(tx: Transaction, old_chat_id: int, chat_id: int) -> None:
    leaving = delete(members).where(members.c.chat_id == old_chat_id).returning(members.c.player_id)
    admit(tx, chat_id, tx.connection.scalars(leaving).all())
