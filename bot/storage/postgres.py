"""Connecting to PostgreSQL, the locks that keep workers apart, and the notifications that wake them."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from typing import Any, cast

import psycopg
from psycopg import sql
from sqlalchemy import URL, BigInteger, Connection, Engine, NullPool, bindparam, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

from bot.storage.postgres_connection import PostgresConnection
from bot.storage.prepared import Prepared

SILENT_SECONDS = 30
"""The server hangs up on a connection that has been silent for so long, which frees the locks of a lost worker."""
_CLIENT = {"connect_timeout": "2", "tcp_user_timeout": "5000", "keepalives_idle": "5", "keepalives_interval": "1"}
_DEADLOCK, _LOCKED = "40P01", "55P03"
_FULL_OR_DAMAGED = ("53100", "58030", "58P01", "XX001", "XX002")

_KEY = bindparam("key", type_=BigInteger)
_LOCK = Prepared(select(func.pg_advisory_xact_lock(_KEY)))
CLAIM = Prepared(select(func.pg_try_advisory_lock(_KEY).label("ours")))
"""Takes a lock if it is free, and holds it until it is released or the connection ends."""
RELEASE = Prepared(select(func.pg_advisory_unlock(_KEY)))
_NOTIFY = Prepared(select(func.pg_notify(bindparam("channel"), bindparam("payload"))))


def connect(url: URL, lock_seconds: float) -> Engine:
    """It keeps no connections. psycopg plans no statements on them, as it would drop those planned by `Prepared`."""

    def configure(connection: Any, _record: object) -> None:
        connection.prepare_threshold = None
        connection.execute(f"SET lock_timeout = {max(1, round(1000 * lock_seconds))}")
        for state in ("session", "in_transaction_session"):
            connection.execute(f"SET idle_{state}_timeout = '{SILENT_SECONDS}s'")
        connection.commit()

    complete = url.set(drivername="postgresql+psycopg", query={**_CLIENT, **url.query})
    engine = create_engine(complete, poolclass=NullPool, isolation_level="READ COMMITTED", hide_parameters=True)
    event.listen(
        engine, "do_connect", lambda _dialect, _record, given, named: PostgresConnection.connect(*given, **named)
    )
    event.listen(engine, "connect", configure)
    return engine


@contextmanager
def patience(connection: Connection) -> Iterator[None]:
    """Let statements take any time, so long as the server says that it is working on them. SQLite's always may."""
    driver = connection.connection.driver_connection
    if not isinstance(driver, PostgresConnection):
        yield
        return
    driver.slow_process = connection.scalar(select(func.pg_backend_pid()))
    try:
        yield
    finally:
        driver.slow_process = None


def rewrite(engine: Engine, tables: Iterable[str]) -> bool:
    """Move tables to new files without their deleted rows, and sample them anew. False if one is in use."""
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection, patience(connection):
        # Taps queue behind this while it waits for its lock.
        connection.exec_driver_sql("SET lock_timeout = 100")
        try:
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")
        except DBAPIError as error:
            if _state(error) not in (_LOCKED, _DEADLOCK):
                raise
            return False
    return True


def lock(connection: Connection, name: str) -> None:
    """Wait for it, and hold it until the transaction ends."""
    connection.execute(select(func.pg_advisory_xact_lock(_KEY)), {"key": key_of(name)})


def queue_lock(connection: Connection, taking: Prepared = _LOCK, /, **values: object) -> None:
    """As `lock`, with no round trip of its own: it is taken before the next statement. `taking` finds its number."""
    cast(PostgresConnection, connection.connection.driver_connection).read_ahead.clear()
    taking.later(connection, **values)


def notify(connection: Connection, channel: str, payloads: list[str]) -> None:
    """They are sent when the transaction commits."""
    for payload in payloads:
        _NOTIFY.later(connection, channel=channel, payload=payload)


async def listen(engine: Engine, channel: str, on_listening: Callable[[], None]) -> AsyncIterator[str]:
    """The channel's payloads, over a connection of its own."""
    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    async with await psycopg.AsyncConnection.connect(address, autocommit=True) as connection:
        await connection.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
        on_listening()
        async for notification in connection.notifies():
            yield notification.payload


def is_deadlock(error: Exception) -> bool:
    return _state(error) == _DEADLOCK


def is_full_or_damaged(error: Exception) -> bool:
    return _state(error) in _FULL_OR_DAMAGED


def _state(error: Exception) -> str | None:
    return getattr(getattr(error, "orig", error), "sqlstate", None)


def key_of(name: str) -> int:
    """The number of an advisory lock."""
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)
