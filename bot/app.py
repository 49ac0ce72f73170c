"""Wires the parts together, starts them and stops them."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from itertools import compress
from random import Random, SystemRandom
from typing import Protocol
from urllib.parse import urlsplit

from aiohttp import web

from bot import listening, metrics
from bot.adapters.web.site import site as web_site
from bot.adapters.web.sockets import Sockets
from bot.clock import Clock
from bot.club import pestering, queue, scoring, tactics
from bot.club.tournaments import director, games
from bot.commands.dispatcher import Dispatcher
from bot.delivery import board_updates, notices, tidying, tournaments
from bot.delivery.daily_reminders import DailyReminders
from bot.delivery.drawing import Owner
from bot.delivery.writer import BoardWriter
from bot.engines.analyst import Analyst
from bot.engines.computer import Computer
from bot.engines.loading import Engines
from bot.engines.pars import Pars
from bot.engines.reviews import Reviews
from bot.engines.tactics import MissedChances
from bot.errors import StartError
from bot.referee import timekeeper
from bot.screens.screen import Limits
from bot.settings import Settings
from bot.storage import boards, downtime, expiring, ids, matches, postgres
from bot.storage.census import Census
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.downtime import Share
from bot.storage.health import Health
from bot.storage.models.messages import Purpose
from bot.storage.opening import sqlite_file, start_database
from bot.storage.sweeper import sweep
from bot.tasks import Tasks

OWNERS: dict[Purpose, Owner] = {
    Purpose.PLAY: board_updates,
    Purpose.MENU: board_updates,
    Purpose.REVIEW: board_updates,
    Purpose.REPLAY: board_updates,
    Purpose.NOTICE: notices,
    Purpose.SPENT: tidying,
    Purpose.TOURNAMENT: tournaments,
    Purpose.TOURNAMENT_NOTE: tournaments,
}
"""Who draws the stored messages of each purpose."""
PLAYGROUND_BOARD = "/board/"
ANSWER_SECONDS = 2
FINISHING_SECONDS = 6
"""How long a stop waits for the work in hand. What is left is in the database, and is taken up at the next start."""


class Adapter(Protocol):
    name: str
    limits: Limits

    async def run(self) -> None:
        """Receive until cancelled."""

    async def is_connected(self) -> bool: ...

    async def answers(self) -> bool:
        """Ask the platform now whether presses are getting through. A dead connection can look well for a minute."""


class App:
    database: Database
    """There once `run` has opened it."""

    def __init__(self, settings: Settings, clock: Clock | None = None, rng: Random | None = None) -> None:
        self.tasks = Tasks()
        self.stopping = asyncio.Event()
        """Set it to stop gently."""
        self._settings = settings
        self._clock = clock or Clock()
        self._rng = rng or SystemRandom()

    async def run(self, announce_playground: Callable[[str], None]) -> None:
        """Serve until stopped or cancelled. Raises `StartError` if the operator must mend something."""
        settings = self._settings
        tokens = {"telegram": settings.telegram_token, "discord": settings.discord_token}
        keys = {platform: token.get_secret_value().encode() for platform, token in tokens.items() if token}
        database = self.database = start_database(settings.database_url, self._clock, self._rng, keys)
        database.on_change.append(board_updates.on_change)
        database.on_result.append(scoring.on_result)
        database.on_result.append(tactics.on_result)
        database.on_slow_turn.append(games.on_slow_turn)
        database.on_result.append(games.on_result)
        database.on_result += [pestering.on_result, tidying.on_result]
        engines = Engines(self._clock)
        computer = Computer(database, engines, settings.thinking_seconds, self._clock, self.tasks)
        jobs = (
            Pars(database, engines, lambda: database.busy or computer.thinking > 1, self._clock, self.tasks),
            MissedChances(database, engines, lambda: database.busy or computer.thinking > 0, self._clock, self.tasks),
            Reviews(database, engines, lambda: database.busy or computer.thinking > 0, self._clock, self.tasks),
        )
        writer = BoardWriter(database, OWNERS, self._clock, self.tasks)
        writer.pages.others_answer_too = settings.telegram_webhook_url is not None
        dispatcher = Dispatcher(database, writer, self._clock)
        reminders = DailyReminders(database, writer, self.tasks, self.stopping.is_set)
        queues = {
            "database": lambda: database.waiting,
            "boards": lambda: writer.behind,
            "computer": lambda: computer.thinking,
        }
        for name, depth in queues.items():
            metrics.QUEUE_DEPTH.labels(name).set_function(depth)
        site, adapters = self._adapters(dispatcher)
        analyst = Analyst(engines, lambda: database.busy or computer.thinking > 0, self._clock)
        sockets = Sockets(database, dispatcher, analyst, self._clock)
        metrics.WEB_SOCKETS.set_function(lambda: sockets.count)
        if not settings.secrets:
            site.add_subapp(PLAYGROUND_BOARD, web_site(sockets))
        connected = {adapter.name: adapter.is_connected for adapter in adapters}
        health = Health(database, sqlite_file(settings.database_url), self._clock, self.tasks)
        census = Census(settings.database_url, self._clock)
        checks = {"database": health.is_well, **connected}
        heard = partial(self._receiving, adapters, dispatcher, health)
        host = settings.listen_host if settings.secrets else listening.LOOPBACK
        try:
            await database.run(_resume)
            async with (
                listening.listen(site, host, settings.port, checks, census.refresh) as port,
                self._serve_web_board(sockets, host),
                asyncio.TaskGroup() as group,
            ):
                endless = [
                    self.tasks.spawn(engines.warm_up()),
                    self.tasks.spawn(
                        timekeeper.keep_time(database, self._clock, heard, partial(_each_tick, reminders))
                    ),
                    self.tasks.spawn(director.direct(database, self._clock)),
                    self.tasks.spawn(sweep(database, self._clock, boards.behind, writer.take_up)),
                    self.tasks.spawn(sweep(database, self._clock, matches.awaiting_computer, computer.take_up)),
                    *(self.tasks.spawn(sweep(database, self._clock, each.outstanding, each.wake)) for each in jobs),
                ]
                await computer.start()
                for job in jobs:
                    job.wake()
                receiving = [group.create_task(adapter.run()) for adapter in adapters]
                if settings.web_url:
                    receiving.append(group.create_task(sockets.run()))
                if not settings.secrets:
                    announce_playground(f"http://{host}:{port}/")
                try:
                    await self.stopping.wait()
                    dispatcher.closed = True
                    computer.stop()
                    for job in jobs:
                        job.stop()
                    for task in endless:
                        task.cancel()
                    await self.tasks.finish(FINISHING_SECONDS)
                finally:
                    # Nothing may be left to write to a platform once its connection closes.
                    database.workers.clear()
                    for task in self.tasks.running:
                        task.cancel()
                for task in receiving:
                    task.cancel()
        except* StartError as errors:
            raise errors.exceptions[0] from None
        except* StorageError as errors:
            raise StartError(f"Cannot use the database: {errors.exceptions[0]}.") from None
        finally:
            computer.stop()
            await self.tasks.cancel()
            await database.close()

    def _serve_web_board(self, sockets: Sockets, host: str) -> AbstractAsyncContextManager[object]:
        if (url := self._settings.web_url) is None:
            return nullcontext()
        return listening.serve(web_site(sockets, urlsplit(url).path), host, self._settings.web_port, "WEB_PORT")

    async def _receiving(
        self, adapters: list[Adapter], dispatcher: Dispatcher, health: Health, make_sure: bool
    ) -> list[Share]:
        """The requests that this worker both receives and can store. The database is probed only when in doubt."""
        if dispatcher.has_failed and not await health.is_well():
            return []
        dispatcher.has_failed = False
        count, ours = self._settings.discord_shard_count, self._settings.discord_shards
        sharded = {"discord": Share("discord", ours, count)} if count and ours else {}
        connected = [adapter for adapter in adapters if await adapter.is_connected()]
        if make_sure:
            connected = list(compress(connected, await asyncio.gather(*map(_answers_soon, connected))))
        return [sharded.get(adapter.name, Share(adapter.name)) for adapter in connected]

    def _adapters(self, dispatcher: Dispatcher) -> tuple[web.Application, list[Adapter]]:
        """Each is imported only if it is used: a platform's library costs start-up time and memory."""
        settings, shared = self._settings, (dispatcher, self._clock, self.tasks)
        site = web.Application()
        adapters: list[Adapter] = []
        if token := settings.telegram_token:
            from bot.adapters.telegram.adapter import TelegramAdapter

            telegram = TelegramAdapter(token.get_secret_value(), str(settings.telegram_api_url), *shared)
            if settings.telegram_webhook_url:
                telegram.use_webhook(str(settings.telegram_webhook_url), site)
            adapters.append(telegram)
        if token := settings.discord_token:
            from bot.adapters.discord.adapter import DiscordAdapter, Shards

            api, gateway = str(settings.discord_api_url), str(settings.discord_gateway_url or "")
            shards = Shards(settings.discord_shard_count, settings.discord_shards)
            adapters.append(DiscordAdapter(token.get_secret_value(), api, gateway, *shared, shards))
        for adapter in adapters:
            adapter.limits = replace(adapter.limits, web_url=settings.web_url)
        if adapters:
            return site, adapters
        from bot.adapters.playground.adapter import PlaygroundAdapter
        from bot.adapters.playground.server import PlaygroundServer

        playground = PlaygroundAdapter(dispatcher, settings.web_url or PLAYGROUND_BOARD)
        return PlaygroundServer(playground).site(), [playground]


async def _answers_soon(adapter: Adapter) -> bool:
    with suppress(TimeoutError):
        async with asyncio.timeout(ANSWER_SECONDS):
            return await adapter.answers()
    return False


def _each_tick(reminders: DailyReminders, tx: Transaction) -> None:
    """The deleting comes last, since taps may wait for its rows."""
    tidying.mark_spent(tx)
    reminders.look(tx)
    queue.pair_those_waiting(tx)
    expiring.delete_expired(tx)


def _resume(tx: Transaction) -> None:
    """Allow for what may have happened since the bot last ran on this database."""
    with postgres.patience(tx.connection):
        ids.skip_past_lost(tx)
        downtime.discount(tx)
