"""Work that goes on after a press has been answered."""

import asyncio
import logging
import os
import sys
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any

log = logging.getLogger(__name__)

TASKS_A_ROUND = 4
LOWEST_PRIORITY = 19
"""The niceness of work that yields to the computer's live moves too."""


def background_threads(count: int, niceness: int = 15) -> ThreadPoolExecutor:
    """Threads that yield the processor to the handling of taps. Only Linux gives a thread a priority of its own."""
    return ThreadPoolExecutor(count, "engine", partial(os.nice, niceness) if sys.platform == "linux" else None)


class Tasks:
    """Background tasks. One that fails is logged and leaves the rest running."""

    def __init__(self) -> None:
        self.running: set[asyncio.Task[Any]] = set()
        self._line = asyncio.Semaphore(TASKS_A_ROUND)

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self.running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def stand_in_line(self) -> None:
        """Go on after those who called this earlier, and with only a few others in one round of the event loop.

        One commit can leave a hundred boards to draw. Were they drawn in one round, none would be sent before the last
        was drawn, and the request for the next updates would wait behind them all.
        """
        async with self._line:
            await asyncio.sleep(0)

    async def finish(self, seconds: float) -> None:
        """Wait so long, at the most, for those running and any that they start."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.running:
                    await asyncio.wait(self.running)

    async def cancel(self) -> None:
        while self.running:
            for task in self.running:
                task.cancel()
            await asyncio.wait(self.running)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self.running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
