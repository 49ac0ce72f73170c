"""Queries on chats."""

from sqlalchemy import bindparam, delete, insert, select, update

from bot.storage import members, records
from bot.storage.database import AnyRow, Transaction
from bot.storage.models import Chat, Place, Player, Style
from bot.storage.prepared import Prepared
from bot.storage.schema import boards, chats, matches

_BY_ADDRESS = Prepared(
    select(chats).where(chats.c.platform == bindparam("platform"), chats.c.address == bindparam("address"))
)


def from_row(row: AnyRow, chat_id: int) -> Chat:
    traits = row.private, row.language, Style(row.style), row.inline, row.owner_id, row.server
    return Chat(chat_id, row.platform, row.address, *traits)


def find(tx: Transaction, platform: str, address: str) -> Chat | None:
    """It stays locked, so one chat's requests are handled one at a time."""
    tx.lock("chat", platform, address)
    rows = _BY_ADDRESS(tx.connection, platform=platform, address=address)
    return from_row(rows[0], rows[0].id) if rows else None


def owned_by(tx: Transaction, player: Player) -> Chat | None:
    """The player's private chat with the bot, if they have ever used it."""
    row = tx.connection.execute(select(chats).where(chats.c.owner_id == player.id).order_by(chats.c.id.desc())).first()
    return from_row(row, row.id) if row else None


def add(tx: Transaction, place: Place, language: str) -> Chat:
    traits = {"private": place.private, "inline": place.inline, "server": place.server, "language": language}
    adding = insert(chats).values(platform=place.platform, address=place.chat, **traits)
    row = tx.connection.execute(adding.returning(chats)).one()
    return from_row(row, row.id)


def save(tx: Transaction, chat: Chat) -> Chat:
    values = {name: value for name, value in vars(chat).items() if name != "id"}
    tx.connection.execute(update(chats).where(chats.c.id == chat.id).values(values))
    return chat


def absorb(tx: Transaction, chat: Chat, other: Chat) -> None:
    """Give `chat` all that belongs to `other`, and delete that."""
    for table in (matches, boards):
        tx.connection.execute(update(table).where(table.c.chat_id == other.id).values(chat_id=chat.id))
    records.transfer(tx, other.id, chat.id)
    members.transfer(tx, other.id, chat.id)
    tx.connection.execute(delete(chats).where(chats.c.id == other.id))
