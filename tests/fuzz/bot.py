"""A real bot whose chats hold every kind of board, and which is put back as it was before each input.

It runs on Telegram's limits and on Discord's, and the computer never takes its turn.
"""

import asyncio
import logging
import sqlite3
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import count
from logging.handlers import BufferingHandler
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psycopg
from aiohttp import web
from sqlalchemy import make_url

from bot.app import App
from bot.commands.dispatcher import Dispatcher
from bot.commands.requests import Command, Press
from bot.engines.reviews import Reviews
from bot.screens.screen import DISCORD, TELEGRAM
from bot.settings import Settings
from bot.storage import boards, schema, sqlite
from bot.storage.models.chats import Section
from tests import databases
from tests.fake_clock import FakeClock
from tests.fuzz.games import play_everything
from tests.fuzz.platform import FOX, Chats

TOKEN = "1:fuzz"


class Bot(App):
    def __init__(self, database_url):
        self.clock, self.rng = FakeClock(), Random(0)
        super().__init__(Settings(_env_file=None, database_url=database_url, port=0), self.clock, self.rng)
        self.platforms = Chats("telegram", replace(TELEGRAM, mini_apps=True), 4096), Chats("discord", DISCORD, 2000)
        self.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.log, self.verdicts = BufferingHandler(1000), []
        self.log.setLevel(logging.WARNING)
        self._url, self._origins = make_url(database_url), count(1)

    def _adapters(self, dispatcher):
        self.dispatcher = dispatcher
        return web.Application(), []

    async def start(self):
        serving = asyncio.get_running_loop().create_future()
        self._running = asyncio.create_task(self.run(serving.set_result))
        await asyncio.wait([serving, self._running], return_when=asyncio.FIRST_COMPLETED)
        self.address = serving.result()
        self.database._keys = {"telegram": TOKEN.encode()}
        for topic in self.database.workers.keys() - {boards.BEHIND, boards.WEB_CHANGED, Reviews.name}:
            del self.database.workers[topic]
        for platform in self.platforms:
            await self.dispatcher.open(platform)
        await self.settle()

    async def stop(self):
        self._running.cancel()
        with suppress(asyncio.CancelledError):
            await self._running

    async def settle(self):
        """Wait for all that it has to do now, and raise whatever it has logged."""
        while busy := self.tasks.running - self.clock.sleepers.keys():
            await asyncio.wait(busy, timeout=0.05)
        logged, self.log.buffer = self.log.buffer, []
        for entry in logged:
            raise entry.exc_info[1] if entry.exc_info else AssertionError(entry.getMessage())

    def command(self, user, place, name, text="", **rest):
        return Command(**self._request(user, place), name=name, text=text, **rest)

    def press(self, user, place, message, data):
        return Press(**self._request(user, place), message=message, data=data)

    def _request(self, user, place):
        section = None if place.private or place.inline else Section("1", "https://games.test/1")
        origin = str(next(self._origins))
        return {"origin": origin, "user": user, "place": place, "section": section, "admin": user == FOX}

    async def handle(self, platform, request):
        """Whether it was carried out. If not, its sender must have been told why."""
        self.clock.time += 2  # Nothing that is asleep wakes.
        writes = platform.writes
        answer = await self.dispatcher.handle(platform, request)
        await self.settle()
        answer.text.encode()
        verdict = self.verdicts.pop()
        assert verdict == "done" or (verdict == "refused" and (answer.text or platform.writes > writes)), verdict
        return verdict == "done"

    @contextmanager
    def kept(self):
        """Copy all that `attempt` puts back."""
        tables = [each.name for each in schema.metadata.sorted_tables]
        if self._url.get_backend_name() == "postgresql":
            address = self._url.set(drivername="postgresql").render_as_string(hide_password=False)
            run = (connection := psycopg.connect(address, autocommit=True)).execute
            run("SET session_replication_role = replica")  # Foreign keys are not checked.
        else:
            run = (connection := sqlite3.connect(self._url.database)).executescript
            run("PRAGMA synchronous = OFF")
        with closing(connection):
            run("".join(f"CREATE TEMPORARY TABLE kept_{each} AS SELECT * FROM {each};" for each in tables))
            copying = "".join(f"DELETE FROM {each}; INSERT INTO {each} SELECT * FROM kept_{each};" for each in tables)
            self._restore = partial(run, f"BEGIN; {copying} COMMIT;")
            self._date, self._messages = self.clock.now(), [dict(each.messages) for each in self.platforms]
            yield

    def attempt(self, work):
        """Run a coroutine, and put everything back but the time that limits on speed are counted in."""
        try:
            return self.runner.run(work)
        finally:
            self._restore()
            self.rng.seed(0)
            self.verdicts.clear()
            self.clock.time += 100
            self.clock.error = self._date - self.clock.time
            for platform, kept in zip(self.platforms, self._messages, strict=True):
                platform.messages = dict(kept)


def _storable(text):
    assert "\0" not in text, "PostgreSQL takes no NUL"
    return text


@contextmanager
def running(*, postgres=False):
    """On SQLite, a text that PostgreSQL would refuse is a fault too."""
    attempt, configure = Dispatcher._attempt, sqlite._configure

    def configure_without_fsync(connection, record):
        configure(connection, record)
        connection.execute("PRAGMA synchronous = OFF")

    async def noting_the_verdict(*arguments):
        bot.verdicts.append(verdict := await attempt(*arguments))
        return verdict

    with ExitStack() as stack:
        enter = stack.enter_context
        bot = Bot(enter(databases.new_postgres()) if postgres else f"sqlite:///{enter(TemporaryDirectory())}/fuzz.db")
        enter(patch.object(Dispatcher, "_attempt", noting_the_verdict))
        enter(patch.object(logging.getLogger(), "handlers", [bot.log]))
        enter(patch("bot.delivery.writer.QUICK_CHANGE_SECONDS", 0))
        enter(patch("bot.engines.reviews.LONGEST_SEARCH", 0.002))
        enter(patch("bot.storage.database.Database.busy", False))
        enter(patch.object(sqlite, "_configure", configure_without_fsync))
        enter(patch.dict(sqlite3.adapters))
        sqlite3.register_adapter(str, _storable)
        run = enter(bot.runner).run
        run(bot.start())
        stack.callback(lambda: run(bot.stop()))
        bot.web_secrets = run(play_everything(bot))
        del bot.database.workers[Reviews.name]
        enter(bot.kept())
        yield bot
