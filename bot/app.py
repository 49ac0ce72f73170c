"""Wires the parts together, starts them and stops them."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from random import Random, SystemRandom
from typing import Any

from bot.clock import Clock
from bot.commands.desk import Desk
from bot.delivery.courier import Courier
from bot.errors import StartError
from bot.referee import deadlines
from bot.referee.computer import Computer
from bot.referee.engines import Engines
from bot.referee.pars import Pars
from bot.settings import Settings
from bot.storage import matches
from bot.storage.database import Database
from bot.storage.opening import open_database
from bot.tasks import Tasks


class App:
    def __init__(self, settings: Settings, clock: Clock | None = None, rng: Random | None = None) -> None:
        self.tasks = Tasks()
        self._settings = settings
        self._clock = clock or Clock()
        self._rng = rng or SystemRandom()

    async def run(self, announce_playground: Callable[[str], None]) -> None:
        """Serve until cancelled. Raises `StartError` if the operator must mend something."""
        database = Database(open_database(self._settings.database_url), self._clock, self._rng)
        engines = Engines()
        computer = Computer(database, engines, self._settings.thinking_seconds, self._clock, self.tasks)
        pars = Pars(database, engines, lambda: database.busy or computer.thinking > 1, self._clock, self.tasks)
        desk = Desk(database, Courier(database, self._clock, self.tasks))
        try:
            await database.run(matches.discount_downtime)
            self.tasks.spawn(engines.warm_up())
            await computer.start()
            pars.wake()
            self.tasks.spawn(deadlines.keep_time(database, self._clock))
            async with asyncio.TaskGroup() as adapters:
                for adapter in self._adapters(desk, announce_playground):
                    adapters.create_task(adapter)
        except* StartError as errors:
            raise errors.exceptions[0] from None
        finally:
            await self.tasks.cancel()
            computer.stop()
            await database.close()

    def _adapters(self, desk: Desk, announce: Callable[[str], None]) -> Iterator[Coroutine[Any, Any, None]]:
        """Each is imported only if it is used: a platform's library costs start-up time and memory."""
        settings, shared = self._settings, (desk, self._clock, self.tasks)
        if token := settings.telegram_token:
            from bot.adapters.telegram.adapter import TelegramAdapter

            yield TelegramAdapter(token.get_secret_value(), str(settings.telegram_api_url), *shared).run()
        if token := settings.discord_token:
            from bot.adapters.discord.adapter import DiscordAdapter

            gateway = str(settings.discord_gateway_url or "")
            yield DiscordAdapter(token.get_secret_value(), str(settings.discord_api_url), gateway, *shared).run()
        if not (settings.telegram_token or settings.discord_token):
            from bot.adapters.playground.adapter import PlaygroundAdapter
            from bot.adapters.playground.server import PlaygroundServer

            yield PlaygroundServer(PlaygroundAdapter(desk), settings.port, announce).run()
