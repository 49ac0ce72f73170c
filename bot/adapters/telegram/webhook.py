"""Receiving updates by webhook. One is confirmed only when it is on disk, and Telegram sends the others again."""

import asyncio
import hashlib
import hmac
import logging
from collections.abc import Awaitable, Callable

from aiohttp import web
from telegram.error import BadRequest

from bot.adapters.telegram import updates
from bot.adapters.telegram.api import Api, Json, read_update
from bot.adapters.telegram.backlog import CONNECTIONS, Backlog
from bot.clock import Clock
from bot.errors import StartError

logger = logging.getLogger(__name__)

LARGEST_BODY = 256 * 1024
CHECK_SECONDS = 5
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


class Webhook:
    def __init__(
        self, url: str, token: str, api: Api, clock: Clock, take: Callable[[list[Json]], Awaitable[bool]]
    ) -> None:
        """`take` returns False to have the updates sent again later."""
        self._url = url
        # Made from the token, so that all workers agree on it.
        self._secret = hmac.new(token.encode(), b"webhook", hashlib.sha256).hexdigest()
        self._api = api
        self._clock = clock
        self._take = take
        self._backlog = Backlog()
        self._accepted = False
        self._check_now = True
        self._info: Json = {}

    async def receive(self, request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            raise web.HTTPForbidden
        if (request.content_length or 0) > LARGEST_BODY:
            raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
        update = read_update(await request.clone(client_max_size=LARGEST_BODY).read())
        if update is None:
            raise web.HTTPBadRequest(text="The body must be a JSON object.")
        # Shielded, so that it is finished even if Telegram hangs up.
        if not await asyncio.shield(self._take([update])):
            raise web.HTTPServiceUnavailable
        self._backlog.note_arrival()
        return web.Response()

    async def attend(self, connected: bool) -> bool:
        """After a pause, set the webhook if it is not ours, and tell whether presses are arriving without delay."""
        if not self._check_now:
            await self._clock.sleep(CHECK_SECONDS)
        self._check_now = True
        before, self._info = self._info, await self._api.call("getWebhookInfo")
        if not self._accepted or not self._is_ours(before):
            if self._accepted:
                logger.warning("The Telegram webhook was deleted or replaced, and is being set again")
            # The pause comes after a mended webhook, so two bots that fight over one do so slowly.
            self._check_now = not self._accepted
            await self._set()
            return False
        self._check_now = False
        flowing = self._backlog.is_flowing(self._info, self._clock.monotonic(), connected)
        if connected and not flowing:
            logger.warning("%s", failure(self._info))
        return flowing

    def _is_ours(self, before: Json) -> bool:
        """Telegram does not show the secret. A wrong one shows as a new delivery that we refused."""
        info = self._info
        refused = info.get("last_error_date") != before.get("last_error_date") and "403 Forbidden" in _last_error(info)
        return (
            info["url"] == self._url
            and set(info.get("allowed_updates", updates.KINDS)) >= set(updates.KINDS)
            and not refused
        )

    async def _set(self) -> None:
        options = {"secret_token": self._secret, "allowed_updates": updates.KINDS, "max_connections": CONNECTIONS}
        try:
            await self._api.call("setWebhook", url=self._url, **options)
        except BadRequest as error:
            once_accepted = self._accepted or self._info["url"] == self._url
            if once_accepted or any(sign in error.message.lower() for sign in ("temporar", "try again", "timed out")):
                raise
            raise StartError(f"Telegram rejected TELEGRAM_WEBHOOK_URL: {error.message}.") from None
        self._accepted = True


def failure(info: Json) -> str:
    """A line about a webhook whose updates are held up."""
    waiting = info["pending_update_count"]
    return f"Telegram cannot deliver to TELEGRAM_WEBHOOK_URL: {_last_error(info)}. Updates waiting: {waiting}."


def _last_error(info: Json) -> str:
    return str(info.get("last_error_message", "no answer"))
