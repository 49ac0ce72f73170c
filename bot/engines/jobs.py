"""Work that can wait. Each kind is done one match at a time, in a thread that yields to live games."""

import asyncio
import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

from cachetools import TTLCache

from bot.clock import Clock
from bot.engines.loading import Engines
from bot.storage import matches
from bot.storage.database import Database, StorageError, Transaction
from bot.tasks import LOWEST_PRIORITY, Tasks, background_threads

logger = logging.getLogger(__name__)

Value = TypeVar("Value")

PAUSE_SECONDS = 1.0
RETRY_SECONDS = 60


class BackgroundJob(ABC):
    name: str
    """The topic under which a transaction wakes it."""

    def __init__(
        self, database: Database, engines: Engines, busy: Callable[[], bool], clock: Clock, tasks: Tasks
    ) -> None:
        self._database = database
        self._engines = engines
        self._busy = busy
        self._clock = clock
        self._tasks = tasks
        self._thread = background_threads(1, LOWEST_PRIORITY)
        self._wanted = False
        self._failed: TTLCache[int, None] = TTLCache(math.inf, RETRY_SECONDS, clock.monotonic)
        self._worker: asyncio.Task[None] | None = None
        database.workers[self.name] = self.wake

    @abstractmethod
    def _wanted_for(self, tx: Transaction) -> list[int]:
        """The ids of the matches to work on, in order."""

    @abstractmethod
    async def _do(self, match_id: int) -> None: ...

    def _next(self, tx: Transaction) -> int | None:
        return next((match_id for match_id in self._wanted_for(tx) if match_id not in self._failed), None)

    def outstanding(self, tx: Transaction) -> list[tuple[int, int]]:
        """The next piece of work, in the form that `sweep` takes.

        It is not looked for while this worker is at the job: taps would wait while a long list was sorted for nothing.
        """
        return [(match_id, 0)] if not self._is_working and (match_id := self._next(tx)) else []

    @property
    def _is_working(self) -> bool:
        return self._worker is not None and not self._worker.done()

    def wake(self, *_: object) -> None:
        self._wanted = True
        if not self._is_working:
            self._worker = self._tasks.spawn(self._work())

    def stop(self) -> None:
        del self._database.workers[self.name]
        if self._worker:
            self._worker.cancel()
        self._thread.shutdown(wait=False)

    async def _work(self) -> None:
        while self._wanted:
            self._wanted = False
            try:
                async with self._database.claim(self.name) as ours:
                    if ours and (match_id := await self._database.run(self._next)):
                        self._wanted = True
                        await self._attempt(match_id)
            except StorageError:
                self._wanted = True
                await self._clock.sleep(PAUSE_SECONDS)

    async def _attempt(self, match_id: int) -> None:
        """Work that fails stores nothing, and is tried again later."""
        try:
            await self._do(match_id)
        except matches.Erased:
            pass
        except StorageError:
            raise
        except Exception:
            logger.exception("The %s of match %d failed, and will be tried again", self.name, match_id)
            self._failed[match_id] = None

    async def _think(self, game: str, thought: Callable[..., Value], *arguments: Any) -> Value:
        while not self._engines.ready[game].is_set():
            await self._clock.sleep(PAUSE_SECONDS)
        return await asyncio.get_running_loop().run_in_executor(self._thread, thought, *arguments)
