"""Connecting to PostgreSQL, the locks that keep workers apart, and the notifications that wake them."""

import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import Any, TypeVar

import psycopg
from psycopg import sql
from psycopg.abc import PQGen
from sqlalchemy import URL, BigInteger, Connection, Engine, bindparam, create_engine, event, func, select
from sqlalchemy.exc import DBAPIError

Value = TypeVar("Value")

ANSWER_SECONDS = 4.0
"""How long the server has to answer a statement. It is more than the wait for a lock."""
SILENT_SECONDS = 30
"""A worker speaks every second. The server hangs up on one that has been silent for so long, which frees its locks."""
_CLIENT = {"connect_timeout": "2", "tcp_user_timeout": "5000", "keepalives_idle": "5", "keepalives_interval": "1"}
_DEADLOCK, _LOCKED = "40P01", "55P03"
_FULL_OR_DAMAGED = ("53100", "58030", "58P01", "XX001", "XX002")

_KEY = bindparam("key", type_=BigInteger)
_LOCK = select(func.pg_advisory_xact_lock(_KEY))
_CLAIM = select(func.pg_try_advisory_lock(_KEY))
_RELEASE = select(func.pg_advisory_unlock(_KEY))


class NoAnswerError(psycopg.OperationalError):
    """The server, or something on the way to it, hangs."""


class _WatchedConnection(psycopg.Connection[Any]):
    """Hangs up on a server that does not answer. TCP's time-outs miss one whose machine still takes packets."""

    slow_process: int | None = None
    """While slow statements are expected, the id of the server's process that runs them."""

    def wait(self, gen: PQGen[Value], *args: Any, **kwargs: Any) -> Value:
        return super().wait(self._watch(gen), *args, **kwargs)

    def _watch(self, exchange: PQGen[Value]) -> PQGen[Value]:
        """Pass an exchange's steps on. psycopg resumes it ten times a second, even if nothing has come."""
        deadline = time.monotonic() + ANSWER_SECONDS
        try:
            wanted = next(exchange)
            while True:
                if not (ready := (yield wanted)) and time.monotonic() > deadline:
                    if not self._still_working():
                        self.pgconn.finish()
                        raise NoAnswerError(f"the server did not answer within {ANSWER_SECONDS:g} seconds")
                    deadline = time.monotonic() + ANSWER_SECONDS
                wanted = exchange.send(ready)
        except StopIteration as end:
            value: Value = end.value
            return value

    def _still_working(self) -> bool:
        """Ask over a second connection. A statement that has only just ended counts, as its answer is on the way."""
        if self.slow_process is None:
            return False
        working = "SELECT 1 FROM pg_stat_activity WHERE pid = %s AND (state = 'active' OR now() - state_change < '1s')"
        with (
            suppress(psycopg.OperationalError),
            _WatchedConnection.connect(self.info.dsn, password=self.info.password, autocommit=True) as second,
        ):
            return bool(second.execute(working, [self.slow_process]).fetchall())
        return False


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
    event.listen(
        engine, "do_connect", lambda _dialect, _record, given, named: _WatchedConnection.connect(*given, **named)
    )
    event.listen(engine, "connect", configure)
    return engine


@contextmanager
def patience(connection: Connection) -> Iterator[None]:
    """Let statements take any time, so long as the server says that it is working on them. SQLite's always may."""
    driver = connection.connection.driver_connection
    if not isinstance(driver, _WatchedConnection):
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
        usual = connection.scalar(select(func.current_setting("lock_timeout")))
        # Other workers' taps queue behind this while it waits for its lock.
        connection.exec_driver_sql("SET lock_timeout = 100")
        try:
            connection.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")
        except DBAPIError as error:
            if _state(error) not in (_LOCKED, _DEADLOCK):
                raise
            return False
        finally:
            if not connection.invalidated:
                connection.execute(select(func.set_config("lock_timeout", usual, False)))
    return True


def lock(connection: Connection, name: str) -> None:
    """Wait for it, and hold it until the transaction ends."""
    connection.execute(_LOCK, _key(name))


def claim(connection: Connection, name: str) -> bool:
    """Take it if it is free, and hold it until it is released or the connection ends."""
    return bool(connection.scalar(_CLAIM, _key(name)))


def release(connection: Connection, name: str) -> None:
    connection.execute(_RELEASE, _key(name))


def notify(connection: Connection, channel: str, payloads: list[str]) -> None:
    """They are sent when the transaction commits."""
    connection.exec_driver_sql("SELECT pg_notify(%s, each) FROM unnest(%s::text[]) each", (channel, payloads))


async def listen(engine: Engine, channel: str, on_listening: Callable[[], None]) -> AsyncIterator[str]:
    """The channel's payloads, over a connection of its own."""
    address = engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
    async with await psycopg.AsyncConnection.connect(address, autocommit=True) as connection:
        await connection.execute(sql.SQL("LISTEN {}").format(sql.Identifier(channel)))
        on_listening()
        async for notification in connection.notifies():
            yield notification.payload


def worth_repeating(error: Exception) -> bool:
    """After a deadlock, or on finding that the server has hung up."""
    if not isinstance(error, DBAPIError) or isinstance(error.orig, NoAnswerError):
        return False
    return error.connection_invalidated or _state(error) == _DEADLOCK


def is_full_or_damaged(error: Exception) -> bool:
    return _state(error) in _FULL_OR_DAMAGED


def _state(error: Exception) -> str | None:
    return getattr(getattr(error, "orig", None), "sqlstate", None)


def _key(name: str) -> dict[str, int]:
    return {"key": int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)}
