"""Sends the messages that show no board. They are not stored, so one that keeps failing is dropped."""

import asyncio
import logging
from collections import Counter
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.clock import Clock, backoff
from bot.delivery.budget import Budgets
from bot.delivery.platform import DeliveryError, MessageGone, PictureRefused, Platform, Target, ThreadGone, TryLater
from bot.i18n import _, say
from bot.screens import buttons
from bot.screens.screen import Screen
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

ATTEMPTS = 3
MOST_WAITING = 5
"""For one person in one chat. Any more are dropped, or a flood of commands would keep others waiting for minutes."""
DATABASE_WAIT_SECONDS = 60
"""How long a page waits for the database, without which workers that answer in one chat may flood it between them."""
NOBODY = "nobody"
NO_FILES = _("I am not allowed to send files here. Ask an admin to allow them, or ask me in private.")


class Pages:
    def __init__(self, budgets: Budgets, clock: Clock, tasks: Tasks) -> None:
        self.others_answer_too = False
        """Whether other workers may be sent commands from the same chats."""
        self._budgets = budgets
        self._clock = clock
        self._tasks = tasks
        self._waiting: Counter[tuple[str, str, str]] = Counter()
        self._queues: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    def send(
        self, platform: Platform, target: Target, screen: Screen, asker: str, language: str, *, in_place: bool = False
    ) -> None:
        """Post it, or put it in the place of `target.message`. `asker` is the id of the user whom it answers.

        A file is always posted, and its page is nobody's, so that no press turns it into another.
        """
        key = target.place.platform, target.place.chat, asker
        if not platform.pace(target) or self._waiting[key] < MOST_WAITING:
            self._waiting[key] += 1
            marked = buttons.mark(screen, NOBODY if screen.file else asker)
            task = self._tasks.spawn(self._send(platform, target, marked, language, in_place and not screen.file))
            task.add_done_callback(lambda _: self._done(key))

    def _done(self, key: tuple[str, str, str]) -> None:
        self._waiting[key] -= 1
        if not self._waiting[key]:
            del self._waiting[key]

    def _queue(self, platform: Platform, target: Target) -> asyncio.Lock:
        """Only one of a chat's pages waits for its budget at a time, so that a board is never behind more."""
        chat = target.place.platform, target.place.chat
        return self._queues.setdefault(chat, asyncio.Lock()) if platform.pace(target) else asyncio.Lock()

    async def _send(self, platform: Platform, target: Target, screen: Screen, language: str, in_place: bool) -> None:
        # In the end it goes on this worker's own budget, since it may be saying that the database is away.
        regardless_from = self._clock.monotonic() + (DATABASE_WAIT_SECONDS if self.others_answer_too else 0)
        for attempt in range(1, ATTEMPTS + 1):
            try:
                async with (
                    self._queue(platform, target),
                    self._budgets.turn(target.place, platform.pace(target), regardless_from=regardless_from),
                ):
                    await (platform.edit if in_place else platform.post)(target, screen)
                return
            except TryLater as error:
                await self._clock.sleep(error.seconds or backoff(attempt))
            except MessageGone:
                in_place, target = False, replace(target, message=None)
            except ThreadGone:
                in_place, target = False, replace(target, place=replace(target.place, thread=None), message=None)
            except DeliveryError as error:
                if screen.file and isinstance(error, PictureRefused):
                    screen = Screen(say(NO_FILES, language))
                    continue
                logger.info("A page was not delivered on %s: %s", platform.name, error)
                return
