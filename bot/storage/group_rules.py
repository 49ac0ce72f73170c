"""What a group's admins have decided. A Discord server is one group, with all its channels and threads."""

from dataclasses import fields

from sqlalchemy import ColumnElement, delete, insert, select, update

from bot.storage.database import Transaction
from bot.storage.models.chats import Chat, GroupRules
from bot.storage.schema import group_rules


def get(tx: Transaction, chat: Chat) -> GroupRules:
    columns = (group_rules.c[field.name] for field in fields(GroupRules))
    row = tx.connection.execute(select(*columns).where(_at(chat.platform, chat.group))).first()
    return GroupRules(*row or ())


def lock(tx: Transaction, chat: Chat) -> None:
    tx.lock("group", chat.platform, chat.group)


def save(tx: Transaction, chat: Chat, rules: GroupRules) -> None:
    tx.connection.execute(delete(group_rules).where(_at(chat.platform, chat.group)))
    tx.connection.execute(insert(group_rules), {"platform": chat.platform, "address": chat.group, **vars(rules)})


def move(tx: Transaction, platform: str, old_address: str, address: str) -> None:
    """Rules that have been set at the new address already are the later word."""
    if tx.connection.execute(select(group_rules).where(_at(platform, address))).first():
        tx.connection.execute(delete(group_rules).where(_at(platform, old_address)))
    else:
        tx.connection.execute(update(group_rules).where(_at(platform, old_address)).values(address=address))


def _at(platform: str, address: str) -> ColumnElement[bool]:
    return (group_rules.c.platform == platform) & (group_rules.c.address == address)
