"""Connecting to PostgreSQL, and the advisory locks by which workers keep out of each other's way."""

from hashlib import blake2b
from typing import Any

from sqlalchemy import URL, BigInteger, Connection, Engine, bindparam, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

SILENT_SECONDS = 30
"""A worker speaks every second. The server hangs up on one that has been silent for so long, which frees its locks."""
_CLIENT = {"connect_timeout": "2", "tcp_user_timeout": "5000", "keepalives_idle": "5", "keepalives_interval": "1"}
_DEADLOCK = "40P01"

_KEY = bindparam("key", type_=BigInteger)
_LOCK = select(func.pg_advisory_xact_lock(_KEY))
_CLAIM = select(func.pg_try_advisory_lock(_KEY))
_RELEASE = select(func.pg_advisory_unlock(_KEY))


def connect(url: URL, lock_seconds: float) -> Engine:
    """One connection, since a claim belongs to the connection that made it."""

    def configure(connection: Any, _record: object) -> None:
        connection.execute(f"SET lock_timeout = {max(1, round(1000 * lock_seconds))}")
        for state in ("session", "in_transaction_session"):
            connection.execute(f"SET idle_{state}_timeout = '{SILENT_SECONDS}s'")
        connection.commit()

    complete = url.set(drivername="postgresql+psycopg", query={**_CLIENT, **url.query})
    engine = create_engine(
        complete, pool_size=1, max_overflow=0, isolation_level="READ COMMITTED", hide_parameters=True
    )
    event.listen(engine, "connect", configure)
    return engine


def lock(connection: Connection, name: str) -> None:
    """Wait for it, and hold it until the transaction ends."""
    connection.execute(_LOCK, _key(name))


def claim(connection: Connection, name: str) -> bool:
    """Take it if it is free, and hold it until it is released or the connection ends."""
    return bool(connection.scalar(_CLAIM, _key(name)))


def release(connection: Connection, name: str) -> None:
    connection.execute(_RELEASE, _key(name))


def worth_repeating(error: Exception) -> bool:
    """After a deadlock, or on finding that the server has hung up."""
    return isinstance(error, DBAPIError) and (
        error.connection_invalidated or getattr(error.orig, "sqlstate", None) == _DEADLOCK
    )


def _key(name: str) -> dict[str, int]:
    return {"key": int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)}
