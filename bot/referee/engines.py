"""Gets the compiled engines ready in the background, while everything that needs none goes on."""

import asyncio
import logging
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from subprocess import DEVNULL

from bot.games import cache, warming
from bot.games.registry import GAMES

logger = logging.getLogger(__name__)


def background_threads(count: int) -> ThreadPoolExecutor:
    """Threads that yield the processor to the handling of taps. Only Linux gives a thread a priority of its own."""
    return ThreadPoolExecutor(count, "engine", partial(os.nice, 15) if sys.platform == "linux" else None)


class Engines:
    def __init__(self) -> None:
        self.ready = {name: asyncio.Event() for name in GAMES}

    async def warm_up(self) -> None:
        for name in GAMES:
            if not warming.is_compiled(name):
                logger.debug("Compiling the %s engine", name)
                await _compile_elsewhere(name)
            try:
                await asyncio.to_thread(warming.compile_engines, [name])
            except Exception:
                logger.exception("The %s engine cannot be loaded", name)
            self.ready[name].set()


async def _compile_elsewhere(name: str) -> None:
    """The compiler holds the GIL for long spells, and never gives back its memory. If this fails, loading compiles."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", warming.__name__, name),
        cwd=Path(warming.__file__).parents[2],
        env={**os.environ, "NUMBA_CACHE_DIR": str(cache.folder(name).parent)},
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=DEVNULL,
    )
    try:
        await process.wait()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
