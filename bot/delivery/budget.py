"""Flood budgets: each chat's messages go one at a time, in order, and a pause apart.

A worker queues its own messages in memory. Where there may be other workers, the one whose turn has come also reserves
the chat in the database.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field

from bot.clock import Clock
from bot.delivery.platform import WRITE_SECONDS, TryLater
from bot.storage import budgets
from bot.storage.coordinator import Coordinator
from bot.storage.database import StorageError
from bot.storage.models.chats import Place

KEPT_FOR_PEOPLE = 4
"""After a drawing of people's games, a watched game keeps out of the chat for this many of its pauses."""


class GaveWay(Exception):
    """The turn went unused: people's games came to need it, or another worker is drawing the board."""


@dataclass
class _Budget:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    free_at: float = 0.0
    users: int = 0
    people: int = 0
    """How many of its users draw people's games."""
    wanted_until: float = 0.0


@dataclass
class Turn:
    place: Place
    pace: float
    waited: bool = False
    """Behind this worker's own messages."""
    kept_until: float | None = None
    """The end of its reservation, where there may be other workers."""


def _key(place: Place) -> budgets.Key:
    """Only on a Discord server does a thread have a budget of its own."""
    return place.platform, place.channel if place.server else place.budget_of or place.chat


class Budgets:
    def __init__(self, clock: Clock, shared: Coordinator | None = None) -> None:
        self._clock = clock
        self._shared = shared
        self._chats: dict[budgets.Key, _Budget] = {}
        self._tidy_at = 0
        self._started = clock.monotonic()
        self._heard_at: dict[str, float] = {}

    def begin(self, platform: str) -> None:
        """The platform has answered. Only by now can it be taken to have read the last process's last writes."""
        self._heard_at.setdefault(platform, self._clock.monotonic())

    def delay(self, place: Place) -> float:
        """Seconds until the chat may be written to again."""
        budget = self._chats.get(_key(place))
        return max(0.0, budget.free_at - self._clock.monotonic()) if budget else 0.0

    def waiting(self, place: Place) -> int:
        """How many of this worker's messages are queued for the chat."""
        budget = self._chats.get(_key(place))
        return budget.users if budget else 0

    def in_use(self, place: Place) -> bool:
        """Whether people's games have needed the chat's budget lately."""
        budget = self._chats.get(_key(place))
        return budget is not None and budget.wanted_until > self._clock.monotonic()

    @asynccontextmanager
    async def turn(
        self,
        place: Place,
        pace: float,
        *,
        for_people: bool = False,
        gives_way: bool = False,
        goes_last: bool = False,
        regardless_from: float | None = None,
        queueing: Callable[[], AbstractAsyncContextManager[object]] | None = None,
    ) -> AsyncIterator[Turn]:
        """Wait for the right to send one message.

        If the database is away, that fails, unless `regardless_from` gives the moment until which to wait for it.
        The wait behind this worker's own messages takes place within `queueing`, which may cut it short.
        """
        turn = Turn(place, pace)
        if not pace:
            yield turn
            return
        self._tidy()
        if (budget := self._chats.get(key := _key(place))) is None:
            # The process before this one may have written to the chat just before it stopped.
            budget = self._chats[key] = _Budget(free_at=self._heard_at.get(place.platform, self._started) + pace)
        turn.waited = budget.users > 0 or budget.free_at > self._clock.monotonic()
        budget.users += 1
        budget.people += for_people
        if for_people:
            budget.wanted_until = self._clock.monotonic() + KEPT_FOR_PEOPLE * pace
        try:
            async with AsyncExitStack() as held:
                async with queueing() if queueing and turn.waited else nullcontext():
                    await held.enter_async_context(budget.lock)
                    if delay := self.delay(place):
                        await self._clock.sleep(delay)
                if (gives_way and self.in_use(place)) or (goes_last and budget.people):
                    raise GaveWay
                if self._shared:
                    turn.kept_until = await self._reserve(self._shared, key, pace, regardless_from)
                try:
                    yield turn
                except GaveWay:
                    pace = 0
                    raise
                except TryLater as error:
                    pace = max(pace, error.seconds or 0)
                    raise
                finally:
                    budget.free_at = self._clock.monotonic() + pace
                    if self._shared:
                        budgets.free_after(self._shared, key, turn.kept_until, self._clock.now() + pace)
        finally:
            budget.users -= 1
            budget.people -= for_people

    async def confirm(self, turn: Turn) -> None:
        """Call it just before a write that took a while to prepare, and so may have used up its reservation."""
        if self._shared and turn.kept_until and turn.kept_until < self._clock.now() + WRITE_SECONDS:
            until = self._clock.now() + WRITE_SECONDS + turn.pace
            if not await budgets.extend(self._shared, _key(turn.place), turn.kept_until, until):
                raise GaveWay
            turn.kept_until = until

    async def _reserve(
        self, shared: Coordinator, key: budgets.Key, pace: float, regardless_from: float | None
    ) -> float | None:
        """For as long as a write can take, so that if this worker dies, its last cannot land after another's."""
        while True:
            try:
                ours, until = await budgets.reserve(shared, key, self._clock.now(), WRITE_SECONDS + pace)
            except StorageError:
                if regardless_from is None:
                    raise
                if self._clock.monotonic() >= regardless_from:
                    return None
                ours, until = False, self._clock.now() + pace
            if ours:
                return until
            await self._clock.sleep(min(until - self._clock.now(), pace))

    def _tidy(self) -> None:
        """Forget idle chats whenever the table has doubled."""
        if len(self._chats) > self._tidy_at:
            now = self._clock.monotonic()
            self._chats = {
                key: budget
                for key, budget in self._chats.items()
                if budget.users or max(budget.free_at, budget.wanted_until) > now
            }
            self._tidy_at = 2 * len(self._chats)
