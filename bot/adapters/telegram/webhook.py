"""Receiving updates by webhook. One is confirmed only when it is on disk, and Telegram sends the others again."""

import hashlib
import hmac
import json
from collections.abc import Awaitable, Callable

from aiohttp import web
from yarl import URL

from bot.adapters.telegram.api import Json

LARGEST_BODY = 256 * 1024
_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"


class Webhook:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        self.secret = hmac.new(token.encode(), b"webhook", hashlib.sha256).hexdigest()
        """Made from the token, so that all workers agree on it."""

    def mount(self, site: web.Application, handle: Callable[[Json], Awaitable[bool]]) -> None:
        """`handle` returns False to have the update sent again later."""

        async def receive(request: web.Request) -> web.Response:
            given = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
            if not hmac.compare_digest(given, self.secret.encode()):
                raise web.HTTPForbidden
            if (request.content_length or 0) > LARGEST_BODY:
                raise web.HTTPRequestEntityTooLarge(LARGEST_BODY, request.content_length or 0)
            try:
                update = json.loads(await request.clone(client_max_size=LARGEST_BODY).read())
            except (ValueError, RecursionError):
                update = None
            if not isinstance(update, dict):
                raise web.HTTPBadRequest(text="The body must be a JSON object.")
            if not await handle(update):
                raise web.HTTPServiceUnavailable
            return web.Response()

        site.router.add_post(URL(self.url).path, receive)
