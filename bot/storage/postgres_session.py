"""Runs plain functions on a PostgreSQL connection, without a thread and without holding up the event loop.

Each runs in a greenlet, which gives way to the loop while the server works. Threads would spend more on passing
Python's lock between them than on the statements.
"""

import asyncio
import selectors
import socket
import time
from collections.abc import Callable
from functools import partial
from typing import Self, TypeVar, cast

from greenlet import getcurrent, greenlet
from psycopg.waiting import Ready, Wait
from sqlalchemy import Connection, Engine

from bot.storage.postgres_connection import PostgresConnection

Value = TypeVar("Value")

NUDGE_SECONDS = 0.2
HURRY_AFTER_SECONDS, HURRY_SECONDS = 0.1, 0.005
"""A function that has run for so long waits so long for each answer before it gives way.

On a crowded loop each round trip takes a whole round, and a transaction of many would keep its locks for seconds.
"""
LONGEST_HURRY_SECONDS = 0.05
# A plan is kept for as long as its connection, and must stay good when a table that was empty has filled.
_SETTINGS = "SET enable_seqscan = off; SET jit = off; "


class Session:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.driver = cast(PostgresConnection, connection.connection.driver_connection)
        self.driver.pause = self._pause
        self.closed = self._writing = False
        self._loop = asyncio.get_running_loop()
        self._running: greenlet | None = None
        # libpq closes its own descriptor when it likes, and the number may then be another file's.
        self._socket = socket.dup(self.driver.fileno())
        self._loop.add_reader(self._socket, self._on_readable)
        self._nudging: asyncio.TimerHandle | None = None
        self._hurry_from = self._give_way_at = 0.0
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._socket, selectors.EVENT_READ)

    @classmethod
    async def open(cls, engine: Engine, settings: str = "") -> Self:
        def connect() -> Connection:
            connection = engine.connect().execution_options(isolation_level="AUTOCOMMIT")
            connection.exec_driver_sql(_SETTINGS + settings)
            return connection

        return cls(await asyncio.to_thread(connect))

    def run(self, work: Callable[[], Value]) -> asyncio.Future[Value]:
        """Begin it at once. Only one may run at a time. If it loses the connection, the session is closed."""

        def attempt() -> None:
            try:
                outcome = partial(future.set_result, work())
            except Exception as error:
                outcome = partial(future.set_exception, error)
            if not future.cancelled():
                outcome()

        future: asyncio.Future[Value] = self._loop.create_future()
        self._running, self._hurry_from = greenlet(attempt), time.monotonic() + HURRY_AFTER_SECONDS
        self._nudging = self._nudging or self._loop.call_later(NUDGE_SECONDS, self._nudge)
        self._resume()
        return future

    def close(self) -> None:
        if not self.closed:
            self.closed, self._running = True, None
            self._loop.remove_reader(self._socket)
            self._loop.remove_writer(self._socket)
            self._selector.close()
            socket.close(self._socket)
            self.connection.invalidate()
            self.connection.close()

    def _pause(self, wanted: Wait) -> Ready:
        if self._hurry_from < time.monotonic() < self._give_way_at and self._selector.select(HURRY_SECONDS):
            return Ready.R
        ready: Ready = cast(greenlet, getcurrent().parent).switch(wanted)
        return ready

    def _resume(self, *ready: Ready) -> None:
        """Never call it straight from a socket's callback.

        During those uvloop keeps pointers into the loop's stack, parts of which are moved away while a greenlet runs.
        """
        if self._running is None:
            return
        self._give_way_at = 0 if ready == (Ready.NONE,) else time.monotonic() + LONGEST_HURRY_SECONDS
        wanted = self._running.switch(*ready)
        if (writing := bool(wanted and wanted & Wait.W)) != self._writing:
            self._writing = writing
            if writing:
                self._loop.add_writer(self._socket, self._loop.call_soon, self._resume, Ready.W)
            else:
                self._loop.remove_writer(self._socket)
        if self._running.dead:
            self._running = None
            if self.driver.closed:
                self.close()

    def _on_readable(self) -> None:
        """A server that speaks unasked is hanging up. asyncio's own loop may call this for what has just been read."""
        if self._running:
            self._loop.call_soon(self._resume, Ready.R)
        elif self._selector.select(0):
            self.close()

    def _nudge(self) -> None:
        """After a stall of the loop this may come before the news of an answer, which must not be taken for late."""
        self._nudging = self._loop.call_later(NUDGE_SECONDS, self._nudge) if self._running else None
        if self._running:
            self._resume(Ready.R if self._selector.select(0) else Ready.NONE)
