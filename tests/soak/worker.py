"""The bot as the soak test runs it: a real process on a clock that runs fast."""

import asyncio
import signal
import sys
import time

from bot.clock import Clock

SPEED = 5
WRITE_SECONDS = 15 / SPEED
PRELOADED = [
    *("bot.app", "bot.adapters.telegram.adapter", "bot.adapters.discord.adapter", "psycopg", __name__),
    *("bot.games.bandera.solver", "bot.games.reversi.player", "bot.games.gomoku.player", "bot.games.battleship.odds"),
]
"""Workers are forked from a process that has imported these, so a restart takes a moment."""


class HurriedClock(Clock):
    def __init__(self, since):
        self.since = since

    def now(self):
        return self.since + (time.time() - self.since) * SPEED

    monotonic = now

    async def sleep(self, seconds):
        await asyncio.sleep(seconds / SPEED)


def serve(settings, clock, log_file):
    from bot import logs
    from bot.adapters.discord import adapter
    from bot.adapters.telegram import api
    from bot.app import App
    from bot.engines import reviews
    from bot.games.bandera import engine
    from bot.settings import Settings

    async def run():
        app = App(Settings(**settings), clock)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.stopping.set)
        await app.run(print)

    api.TIMEOUT_SECONDS = adapter.WRITE_SECONDS = WRITE_SECONDS
    engine.PAR_EFFORT, reviews.LONGEST_SEARCH = 0.005, 0.001
    with log_file.open("a", buffering=1) as sys.stderr:
        logs.configure("DEBUG", [], as_json=True)
        asyncio.run(run())
