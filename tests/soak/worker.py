"""The bot as the soak test runs it: a real process on a clock that runs fast."""

import asyncio
import faulthandler
import gc
import signal
import sys
import time
from functools import cache

import uvloop
from alembic.script import ScriptDirectory

from bot.clock import Clock

SPEED = 5
WRITE_SECONDS = 15 / SPEED


class HurriedClock(Clock):
    def __init__(self, since):
        self.since = since

    def now(self):
        return self.since + (time.time() - self.since) * SPEED

    monotonic = now

    async def sleep(self, seconds):
        await asyncio.sleep(seconds / SPEED)


def prepare(log_file):
    """Hurry the engines and the time-outs, and do once what every start would do again."""
    from bot import logs
    from bot.adapters.discord import adapter
    from bot.adapters.telegram import api, menu
    from bot.cli import COLLECTING
    from bot.engines import reviews
    from bot.games import warming
    from bot.games.bandera import engine
    from bot.games.registry import GAMES
    from bot.storage import opening

    api.TIMEOUT_SECONDS = adapter.WRITE_SECONDS = WRITE_SECONDS
    engine.PAR_EFFORT, reviews.LONGEST_SEARCH = 0.001, 0.001
    menu.LANGUAGES = ("en",)
    warming.compile_engines(GAMES)
    warming.is_compiled, warming.compile_engines = lambda name: True, lambda names: None
    scripts = ScriptDirectory(str(opening.MIGRATIONS))
    ScriptDirectory.from_config = lambda config: scripts
    opening.connect = cache(opening.connect)  # An engine keeps its compiled statements, and no connection once closed.
    gc.set_threshold(*COLLECTING)
    sys.stderr = log_file.open("a", buffering=1)
    faulthandler.enable()
    logs.configure("DEBUG", [], as_json=True)


def serve(settings, clock):
    """Until SIGTERM."""
    from bot.app import App
    from bot.settings import Settings

    async def run():
        app = App(Settings(**settings), clock)
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, app.stopping.set)
        await app.run(print)

    uvloop.run(run())
