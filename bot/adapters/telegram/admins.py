"""Who runs a group. An update does not say, so Telegram is asked whenever a handler needs to know."""

import asyncio
import logging

from cachetools import TTLCache
from telegram.error import TelegramError

from bot import metrics
from bot.adapters.telegram.api import Api
from bot.adapters.telegram.updates import NAME
from bot.clock import Clock
from bot.commands.requests import Request

logger = logging.getLogger(__name__)

TRUSTED_SECONDS, FAILURE_SECONDS = 30, 3
"""How long an answer, and a failure, stands for the next lookups in the same group."""
LOOKUP_SECONDS = 2
"""The next batch of updates waits for a lookup."""
_MOST_GROUPS = 1000


class Admins:
    def __init__(self, api: Api, clock: Clock) -> None:
        self._api = api
        self._known: TTLCache[str, set[str]] = TTLCache(_MOST_GROUPS, TRUSTED_SECONDS, clock.monotonic)
        self._failed: TTLCache[str, bool] = TTLCache(_MOST_GROUPS, FAILURE_SECONDS, clock.monotonic)

    async def includes_sender(self, request: Request) -> bool | None:
        """None if Telegram does not say."""
        chat = request.place.chat
        if chat in self._failed:
            return None
        if (admins := self._known.get(chat)) is None:
            try:
                async with asyncio.timeout(LOOKUP_SECONDS):
                    members = await self._api.call("getChatAdministrators", chat_id=int(chat))
            except (TelegramError, TimeoutError) as error:
                metrics.PLATFORM_ERRORS.labels(NAME, "admins").inc()
                logger.warning("Telegram did not list a group's admins: %r", error)
                self._failed[chat] = True
                return None
            admins = self._known[chat] = {str(member["user"]["id"]) for member in members}
        return request.user.id in admins
