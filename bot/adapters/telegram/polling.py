"""Receiving updates by long polling.

The library's updater confirms updates before they are handled, which would lose a press in a crash, and polls for ever
on one that it cannot parse.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from telegram.error import Conflict, TimedOut

from bot.adapters.telegram import updates
from bot.adapters.telegram.api import Api, Json

logger = logging.getLogger(__name__)

POLL_SECONDS = 10
GRACE_SECONDS = 5
"""A poll that is so much overdue has hung."""
FULL_BATCH = 100


class Polling:
    def __init__(self, api: Api, take: Callable[[list[Json]], Awaitable[bool]]) -> None:
        """`take` returns False to leave the updates with Telegram."""
        self._api = api
        self._take = take
        self._offset = 0

    async def attend(self, connected: bool) -> bool:
        """Handle one batch, and tell whether presses are arriving without delay.

        The next poll confirms the batch, by which time all of it is on disk.
        """
        try:
            batch = await self._fetch(POLL_SECONDS if connected else 0)
        except Conflict as error:
            if "webhook" not in error.message.lower():
                raise Conflict("another copy of the bot is using this token; stop one of them") from None
            logger.warning("Removing a Telegram webhook, since TELEGRAM_WEBHOOK_URL is not set")
            await self._api.call("deleteWebhook")
            return False
        if batch and await self._take(batch):
            self._offset = max(update.get("update_id", 0) for update in batch) + 1
        return connected or len(batch) < FULL_BATCH

    async def _fetch(self, seconds: int) -> list[Json]:
        wanted = {"offset": self._offset, "limit": FULL_BATCH, "allowed_updates": updates.KINDS}
        try:
            async with asyncio.timeout(POLL_SECONDS + GRACE_SECONDS):
                return list(await self._api.call("getUpdates", timeout=seconds, **wanted))
        except TimeoutError:
            raise TimedOut from None
