"""Ways to take the database from the bot. Each gives the bot its `url`, and has an `outage` that ends by itself."""

import asyncio
import multiprocessing
import sqlite3
from contextlib import asynccontextmanager, closing
from itertools import cycle

from sqlalchemy import make_url

from bot.storage.opening import LOCK_SECONDS, sqlite_file
from bot.storage.postgres_connection import ANSWER_SECONDS
from tests.process import free_port


class WriteLock:
    """Another process holds SQLite's write lock for longer than the bot waits."""

    def __init__(self, url):
        self.url = url

    @asynccontextmanager
    async def outage(self):
        """Yields its name, and how many real seconds it should last."""
        options = {"timeout": 0, "isolation_level": None}
        with closing(sqlite3.connect(sqlite_file(self.url), **options)) as connection:
            while not _takes_the_lock(connection):  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            yield "the write lock was held", LOCK_SECONDS + 0.5

    def close(self):
        pass


def _takes_the_lock(connection):
    try:
        connection.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        return False
    return True


class Proxy:
    """Stands between the workers and PostgreSQL, in a process of its own, and drops or hangs all their connections."""

    def __init__(self, url):
        server, port, context = make_url(url), free_port(), multiprocessing.get_context("spawn")
        near = server.set(host="127.0.0.1", port=port).update_query_dict({"sslmode": "disable"})
        self.url = near.render_as_string(hide_password=False)
        self._orders, theirs = context.Pipe()
        self._kinds = cycle([("drop", 1.5), ("hang", ANSWER_SECONDS + 0.5)])
        self._process = context.Process(target=_run_proxy, args=(port, server.host, server.port, theirs), daemon=True)
        self._process.start()
        self._orders.recv()

    @asynccontextmanager
    async def outage(self):
        kind, seconds = next(self._kinds)
        await self._order(kind)
        try:
            yield f"connections were made to {kind}", seconds
        finally:
            self._orders.send("flow")

    async def _order(self, kind):
        self._orders.send(kind)
        await asyncio.to_thread(self._orders.recv)

    def close(self):
        self._process.kill()
        self._process.join()


def _run_proxy(*arguments):
    asyncio.run(_proxy(*arguments))


async def _proxy(port, server_host, server_port, orders):
    loop, ends, state = asyncio.get_running_loop(), set(), "flow"

    class End(asyncio.Protocol):
        """One side of a connection. It reads only while it has a peer, and the proxy does not hang."""

        def __init__(self, peer=None):
            self.peer = peer

        def connection_made(self, transport):
            self.transport = transport
            ends.add(self)
            if self.peer is None:
                self.joining = loop.create_task(self.join())
            self.obey()

        async def join(self):
            _transport, self.peer = await loop.create_connection(lambda: End(self), server_host, server_port)
            self.peer.transport.close() if self.transport.is_closing() else self.obey()

        def obey(self):
            if state == "drop":
                self.transport.abort()
            elif state == "hang" or self.peer is None:
                self.transport.pause_reading()
            else:
                self.transport.resume_reading()

        def data_received(self, data):
            self.peer.transport.write(data)

        def connection_lost(self, error):
            ends.discard(self)
            if self.peer:
                self.peer.transport.close()

    async with await loop.create_server(End, "127.0.0.1", port):
        orders.send("listening")
        while True:
            state = await asyncio.to_thread(orders.recv)
            for end in list(ends):
                end.obey()
            if state != "flow":
                orders.send("done")
