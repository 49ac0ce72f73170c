"""Sends the messages that show no board. They are not stored, so one that keeps failing is dropped."""

import logging
from collections import Counter
from dataclasses import replace

from bot.clock import Clock, backoff
from bot.delivery.budget import Budgets
from bot.delivery.platform import DeliveryError, MessageGone, Platform, Target, TryLater
from bot.screens.screen import Screen
from bot.storage.database import StorageError
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

ATTEMPTS = 3
MOST_WAITING = 5
"""In one chat. Any more are dropped, or a flood of commands would hold up its boards for minutes."""


class Pages:
    def __init__(self, budgets: Budgets, clock: Clock, tasks: Tasks) -> None:
        self._budgets = budgets
        self._clock = clock
        self._tasks = tasks
        self._waiting: Counter[tuple[str, str]] = Counter()

    def send(self, platform: Platform, target: Target, screen: Screen, *, in_place: bool = False) -> None:
        """Post it, or put it in the place of `target.message`."""
        chat = target.place.platform, target.place.chat
        if not platform.pace(target) or self._waiting[chat] < MOST_WAITING:
            self._waiting[chat] += 1
            task = self._tasks.spawn(self._send(platform, target, screen, in_place))
            task.add_done_callback(lambda _: self._done(chat))

    def _done(self, chat: tuple[str, str]) -> None:
        self._waiting[chat] -= 1
        if not self._waiting[chat]:
            del self._waiting[chat]

    async def _send(self, platform: Platform, target: Target, screen: Screen, in_place: bool) -> None:
        for attempt in range(1, ATTEMPTS + 1):
            try:
                # With the database away, a second try goes on this worker's own budget: it may be saying so.
                async with self._budgets.turn(target.place, platform.pace(target), regardless=attempt > 1):
                    await (platform.edit if in_place else platform.post)(target, screen)
                return
            except TryLater as error:
                await self._clock.sleep(error.seconds or backoff(attempt))
            except StorageError:
                continue
            except MessageGone:
                in_place, target = False, replace(target, message=None)
            except DeliveryError as error:
                logger.info("A page was not delivered on %s: %s", platform.name, error)
                return
