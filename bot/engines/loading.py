"""Gets the compiled engines ready in the background, while everything that needs none goes on."""

import asyncio
import logging
import os
import sys
from pathlib import Path
from subprocess import DEVNULL, Popen

from bot.clock import Clock, backoff
from bot.errors import StartError
from bot.games import cache, warming
from bot.games.registry import GAMES

logger = logging.getLogger(__name__)


class Engines:
    def __init__(self, clock: Clock) -> None:
        self.ready = {name: asyncio.Event() for name in GAMES}
        """Each is set once its game's engine is loaded."""
        self._clock = clock
        self._failed: set[str] = set()

    async def warm_up(self) -> None:
        """Load every engine. One that fails holds up no other, and is tried again until it loads."""
        failures = 0
        while True:
            for name, ready in self.ready.items():
                if not ready.is_set():
                    await self._try_to_load(name)
            if all(ready.is_set() for ready in self.ready.values()):
                return
            failures += 1
            await self._clock.sleep(backoff(failures))

    async def _try_to_load(self, name: str) -> None:
        try:
            if not await asyncio.to_thread(warming.is_compiled, name):
                logger.debug("Compiling the %s engine", name)
                await _compile_elsewhere(name)
            await asyncio.to_thread(warming.compile_engines, [name])
        except Exception as error:
            # An engine that goes on failing is logged once.
            if name not in self._failed:
                self._failed.add(name)
                traceback = not isinstance(error, StartError)
                logger.error(
                    "The %s engine is not loaded, and will be tried again. %s", name, error, exc_info=traceback
                )
        else:
            self.ready[name].set()


async def _compile_elsewhere(name: str) -> None:
    """The compiler holds the GIL for long spells, and never gives back its memory. If this fails, loading compiles."""
    process = Popen(  # noqa: ASYNC220  Not every event loop has subprocesses.
        (sys.executable, "-m", warming.__name__, name),
        cwd=Path(warming.__file__).parents[2],
        env={**os.environ, "NUMBA_CACHE_DIR": str(cache.folder(name).parent)},
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=DEVNULL,
    )
    try:
        await asyncio.to_thread(process.wait)
    finally:
        process.kill()
