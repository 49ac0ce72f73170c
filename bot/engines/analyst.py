"""The engine's best moves in positions that people are studying."""

import asyncio
import math
from collections.abc import Callable, Sequence
from typing import Any

from cachetools import TTLCache

from bot.clock import Clock
from bot.engines.jobs import PAUSE_SECONDS
from bot.engines.loading import Engines
from bot.games.contract import Judgement
from bot.games.registry import AnyGame
from bot.tasks import LOWEST_PRIORITY, background_threads

MOVES, SECONDS = 3, 0.5
SECONDS_APART, AT_ONCE = 1.5, 20
"""A person's searches are this far apart, once they have had so many in a rush."""
MOST_PAUSES = 3
"""For live games, before each search. A bot that is never idle must still answer."""


class Analyst:
    """It searches one position at a time. Each person has one place in the queue, which is for their latest."""

    def __init__(self, engines: Engines, busy: Callable[[], bool], clock: Clock) -> None:
        self._engines = engines
        self._busy = busy
        self._clock = clock
        self._thread = background_threads(1, LOWEST_PRIORITY)
        self._turn = asyncio.Lock()
        self._latest: dict[int, object] = {}
        self._paid_until: TTLCache[int, float] = TTLCache(math.inf, SECONDS_APART * (AT_ONCE + 1), clock.monotonic)

    async def rank(self, player_id: int, game: AnyGame, view: Any) -> Sequence[Judgement] | None:
        """None if the same person has asked about another position before this one's turn came."""
        request = self._latest[player_id] = object()
        try:
            await self._engines.ready[game.name].wait()
            if (early := self._owed(player_id) - SECONDS_APART * (AT_ONCE - 1)) > 0:
                await self._clock.sleep(early)
            async with self._turn:
                for _ in range(MOST_PAUSES):
                    if self._busy() and self._latest.get(player_id) is request:
                        await self._clock.sleep(PAUSE_SECONDS)
                if self._latest.get(player_id) is not request:
                    return None
                self._paid_until[player_id] = self._clock.monotonic() + self._owed(player_id) + SECONDS_APART
                loop = asyncio.get_running_loop()
                return await loop.run_in_executor(self._thread, game.engine.rank, view, SECONDS, MOVES)
        finally:
            if self._latest.get(player_id) is request:
                del self._latest[player_id]

    def _owed(self, player_id: int) -> float:
        """The seconds until the person's searches so far are paid for."""
        return max(0.0, self._paid_until.get(player_id, -math.inf) - self._clock.monotonic())
