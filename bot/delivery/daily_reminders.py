"""Sends the daily puzzle's reminders. Each is crossed off first, so a crash may lose one but repeats none."""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from bot.club import daily
from bot.delivery.platform import DeliveryError, Target, TryLater, Unreachable
from bot.delivery.writer import BoardWriter
from bot.match.timing import DAY, day_of
from bot.screens import buttons
from bot.screens import daily as daily_screens
from bot.screens.screen import Screen
from bot.storage import dailies, daily_reminders, people
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.models.chats import Place
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

PACE = 0.1
"""Seconds between reminders, on all workers together. Telegram takes 30 messages a second, and games need the rest."""
_TOPIC = "daily reminders"
_ALL_CHATS = Place("", _TOPIC, private=True)
"""The budget that all reminders share."""


class _Reminder(NamedTuple):
    player_id: int
    due_at: float
    place: Place
    screen: Screen


class DailyReminders:
    def __init__(self, database: Database, writer: BoardWriter, tasks: Tasks, stopping: Callable[[], bool]) -> None:
        self._database = database
        self._writer = writer
        self._tasks = tasks
        self._stopping = stopping
        self._sending = False
        database.workers[_TOPIC] = self._wake

    def look(self, tx: Transaction) -> None:
        """Start sending, if any is due."""
        if daily_reminders.first_due(tx, list(self._writer.platforms)):
            tx.wake(_TOPIC, [0])

    def _wake(self, _id: int) -> None:
        if not self._sending:
            self._sending = True
            self._tasks.spawn(self._send_all())

    async def _send_all(self) -> None:
        """A platform's fault ends it until the next look, so that an outage costs few of them."""
        try:
            with suppress(StorageError, TryLater):
                while not self._stopping():
                    async with self._writer.budgets.turn(_ALL_CHATS, PACE):
                        if not await self._send_next():
                            return
        finally:
            self._sending = False

    async def _send_next(self) -> bool:
        """Whether one was due."""
        was_due, reminder = await self._database.run(_cross_off, list(self._writer.platforms))
        if reminder is None:
            return was_due
        platform, target = self._writer.platforms[reminder.place.platform], Target(reminder.place)
        try:
            async with self._writer.budgets.turn(target.place, platform.pace(target)):
                await platform.post(target, buttons.mark(reminder.screen))
        except Unreachable:
            await self._database.run(daily_reminders.switch_off, reminder.player_id)
        except TryLater as error:
            if error.seconds:  # It was turned away, so it cannot have arrived.
                await self._database.run(daily_reminders.move, reminder.player_id, reminder.due_at)
            raise
        except DeliveryError as error:
            logger.warning("A daily reminder was refused: %s", error)
        return True


def _cross_off(tx: Transaction, platforms: list[str]) -> tuple[bool, _Reminder | None]:
    """Whether one was due, and what to send. One that is left from an earlier day waits for its time today."""
    due = daily_reminders.first_due(tx, platforms)
    if due is None:
        return False, None
    (player_id, at), today = due, day_of(tx.now)
    daily_reminders.move(tx, player_id, at + DAY * max(1, today - day_of(at)))
    player = people.get_player(tx, player_id)
    chat = people.private_chat_of(tx, player)
    if chat is None or day_of(at) < today or dailies.attempted(tx, player, today):
        return True, None
    place = Place(chat.platform, chat.address, private=True)
    if people.vet(tx, place, player.user_id).banned:
        return True, None
    screen = daily_screens.reminder(player.language, daily.current_streak(tx, player, daily.GAME.name))
    return True, _Reminder(player_id, at, place, screen)
