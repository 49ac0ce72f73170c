"""The little that outlasts /forget, for some hours and in a form that cannot be read.

A tombstone is filed under a keyed digest of the person's id and a subject. The key is not in the database, so a copy of
the database does not tell whose it is, even to someone who tries every id.
"""

import hmac

from sqlalchemy import delete, insert, select

from bot.storage.database import Transaction
from bot.storage.schema import tombstones


def leave(tx: Transaction, platform: str, user_id: str, subject: str, *, until: float, value: int = 0) -> None:
    digest = digest_of(tx, platform, user_id, subject)
    tx.connection.execute(delete(tombstones).where(tombstones.c.digest == digest))
    tx.connection.execute(insert(tombstones), {"digest": digest, "value": value, "until": until})


def find(tx: Transaction, platform: str, user_id: str, subject: str) -> int | None:
    """The tombstone's value, if there is one."""
    query = select(tombstones.c.value).where(tombstones.c.digest == digest_of(tx, platform, user_id, subject))
    return next(iter(tx.connection.scalars(query)), None)


def are_there_any(tx: Transaction) -> bool:
    return tx.connection.scalar(select(tombstones.c.digest).limit(1)) is not None


def delete_expired(tx: Transaction) -> None:
    tx.connection.execute(delete(tombstones).where(tombstones.c.until <= tx.now))


def digest_of(tx: Transaction, platform: str, user_id: str, subject: str) -> str:
    return hmac.new(tx.keys.get(platform, b""), f"{platform} {user_id} {subject}".encode(), "sha256").hexdigest()
