"""A PostgreSQL server that keeps its connections open and says nothing."""

import asyncio
import threading
from contextlib import closing, suppress
from random import Random

import pytest
from sqlalchemy import make_url

from bot.clock import Clock
from bot.errors import StartError
from bot.storage import opening, people, postgres
from bot.storage.database import StorageError, UnconfirmedError
from bot.storage.models.chats import User
from tests.databases import database_at
from tests.process import playground_address, tabletap

A_JOBS_COMMIT = b"\0COMMIT\0"
"""It is a planned statement. A connection that is being opened sends a plain one, which this does not match."""


class Proxy:
    """Passes bytes to and from the server, in a thread of its own. While it hangs it keeps them for later."""

    def __init__(self, url):
        self.hang_at = None
        """It hangs when these bytes come."""
        self.holding = threading.Event()
        self._target, self._flowing, self._closing = make_url(url), asyncio.Event(), asyncio.Event()
        self._flowing.set()
        listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve(listening)))
        self._thread.start()
        listening.wait()

    def recover(self):
        self.hang_at = None
        self._loop.call_soon_threadsafe(self._flowing.set)

    def close(self):
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    async def _serve(self, listening):
        self._loop = asyncio.get_running_loop()
        async with await asyncio.start_server(self._join, "127.0.0.1", 0) as server:
            near = self._target.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1])
            self.url = near.update_query_dict({"sslmode": "disable"}).render_as_string(hide_password=False)
            listening.set()
            await self._closing.wait()

    async def _join(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection(self._target.host, self._target.port)
        with suppress(asyncio.CancelledError, ConnectionError):
            await asyncio.gather(self._pass(reader, far_writer), self._pass(far_reader, writer))

    async def _pass(self, reader, writer):
        with closing(writer):
            while data := await reader.read(65536):
                if self.hang_at is not None and self.hang_at in data:
                    self._flowing.clear()
                    self.holding.set()
                await self._flowing.wait()
                writer.write(data)


@pytest.fixture
def proxy(postgres_url, monkeypatch):
    monkeypatch.setattr("bot.storage.postgres_connection.ANSWER_SECONDS", 0.5)
    with closing(Proxy(postgres_url)) as proxy:
        yield proxy


@pytest.mark.only("telegram")
@pytest.mark.database("postgres")
async def test_a_press_is_turned_away_for_good_and_the_bot_recovers(proxy, world):
    world.database_url = proxy.url
    await world.restart()
    board = await world.fox.types("/bandera")
    proxy.hang_at = b""
    assert "nothing has changed. Please try again" in await world.fox.plays(board, "a1")
    proxy.recover()
    await world.fox.plays(board, "c3")
    assert "1 tap ·" in board.text
    assert world.sql("SELECT detail FROM events WHERE kind = 'move'") == [("c3",)]


async def test_a_commit_with_no_answer_is_not_said_to_have_changed_nothing_and_queued_jobs_are_dropped(proxy):
    database, fox, owl = opening.start_database(proxy.url, Clock(), Random(0)), User("1", "F"), User("2", "O")
    for _ in range(2):  # The start's own job comes between them.
        await database.run(people.find_player, "test", fox)
    proxy.hang_at = A_JOBS_COMMIT
    errors = await asyncio.gather(*(database.run(people.meet, "test", u) for u in (fox, owl)), return_exceptions=True)
    assert list(map(type, errors)) == [UnconfirmedError, StorageError]
    proxy.recover()
    assert await database.run(people.find_player, "test", owl) is None
    await database.close()


@pytest.mark.parametrize("use", [opening.open_database, opening.inspect])
def test_start_up_and_the_doctor_give_up(proxy, use):
    proxy.hang_at = b"pg_catalog.pg_class"
    with pytest.raises(StartError, match="did not answer within"):
        use(proxy.url)


def test_a_migration_may_take_longer_than_a_tap(proxy, monkeypatch):
    def slow(config, revision):
        config.attributes["connection"].exec_driver_sql("SELECT pg_sleep(0.8)")
        upgrade(config, revision)

    upgrade = opening.command.upgrade
    monkeypatch.setattr(opening.command, "upgrade", slow)
    opening.open_database(proxy.url).dispose()
    assert "is up to date" in opening.inspect(proxy.url)


async def test_sigterm_ends_the_process(proxy, tmp_path):
    async with tabletap(tmp_path, DATABASE_URL=proxy.url) as process:
        await playground_address(process)
        proxy.hang_at = b""
        await asyncio.to_thread(proxy.holding.wait)
        process.terminate()
        assert await process.wait() == 0


async def test_sigterm_ends_a_start_that_waits_for_another_workers_migration(proxy, postgres_url, tmp_path):
    with database_at(postgres_url) as connection:
        postgres.lock(connection, "migrations")
        proxy.hang_at = b"pg_advisory_xact_lock"
        async with tabletap(tmp_path, DATABASE_URL=proxy.url) as process:
            await asyncio.to_thread(proxy.holding.wait)
            proxy.recover()
            process.terminate()
            assert (await process.wait(), await process.stderr.read()) == (0, b"")
