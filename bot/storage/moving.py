"""A chat that gets a new address, as a Telegram group does when it becomes a supergroup."""

from dataclasses import replace

from sqlalchemy import delete, update

from bot.storage import boards, group_rules, members, people, records, schema
from bot.storage.database import Transaction
from bot.storage.models.chats import BanKind, Chat, Place


def move_chat(tx: Transaction, place: Place, address: str) -> None:
    """Its games and records follow it, and its unfinished games are posted again."""
    chat = people.find_chat(tx, place.platform, place.chat)
    _move_ban(tx, place, address)
    if chat is None or address == place.chat:
        return
    boards.forget_messages(tx, chat)
    boards.redraw_chat(tx, chat)
    if used_early := people.find_chat(tx, place.platform, address):
        _absorb(tx, chat, used_early)
    group_rules.move(tx, place.platform, place.chat, address)
    people.save_chat(tx, replace(chat, address=address))


def _move_ban(tx: Transaction, place: Place, address: str) -> None:
    bans = schema.bans
    there = bans.c.kind == BanKind.CHAT, bans.c.platform == place.platform
    if tx.connection.execute(bans.select().where(*there, bans.c.address == address)).first() is None:
        tx.connection.execute(update(bans).where(*there, bans.c.address == place.chat).values(address=address))


def _absorb(tx: Transaction, chat: Chat, other: Chat) -> None:
    """Give `chat` all that belongs to `other`, and delete that."""
    for table in (schema.matches, schema.archive, schema.boards):
        tx.connection.execute(update(table).where(table.c.chat_id == other.id).values(chat_id=chat.id))
    records.transfer(tx, other.id, chat.id)
    members.transfer(tx, other.id, chat.id)
    tx.connection.execute(delete(schema.chats).where(schema.chats.c.id == other.id))
