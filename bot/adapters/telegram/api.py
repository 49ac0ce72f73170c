"""Calls to the Bot API, with plain dicts in and out, and python-telegram-bot's error types.

That library's HTTP client slows as calls in flight grow, and building its keyboard objects costs more than a move.
"""

import json
import warnings
from collections.abc import AsyncGenerator
from contextlib import aclosing
from datetime import timedelta
from typing import Any, NamedTuple, Self
from urllib.request import getproxies, proxy_bypass

import aiohttp
from msgspec import Raw
from msgspec.json import Decoder, encode
from telegram.error import (
    BadRequest,
    ChatMigrated,
    Conflict,
    Forbidden,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
    TimedOut,
)
from yarl import URL

from bot import downloads
from bot.adapters.telegram.shapes import Reply, Update
from bot.clock import backoff
from bot.delivery.platform import WRITE_SECONDS

warnings.filterwarnings("ignore", r".*attribute `retry_after` will be of type")

Json = dict[str, Any]

TIMEOUT_SECONDS = WRITE_SECONDS
_JSON = {"Content-Type": "application/json"}
# A token of the wrong shape gets 404.
_ERRORS = {400: BadRequest, 401: InvalidToken, 403: Forbidden, 404: InvalidToken, 409: Conflict}
_UPDATE = Decoder(Update)
_WHOLE = Decoder()
_BY_METHOD: dict[str, Decoder[Any]] = {
    "getUpdates": Decoder(Reply[list[Update]]),
    "editMessageText": Decoder(Reply[Raw]),
}


class Upload(NamedTuple):
    """A parameter that is a file."""

    name: str
    content: bytes


class Api:
    """One bot's connections to the Bot API. Open it with `async with`."""

    _session: aiohttp.ClientSession

    def __init__(self, token: str, root: str) -> None:
        self._root = URL(root)
        self._prefix = f"{root.rstrip('/')}/bot{token}/"
        self._files = f"{root.rstrip('/')}/file/bot{token}/"

    async def __aenter__(self) -> Self:
        """The environment's proxy is looked up once. Left to aiohttp, that takes two threads for every call."""
        proxy = None if proxy_bypass(self._root.host or "") else getproxies().get(self._root.scheme)
        connector, no_cookies = aiohttp.TCPConnector(limit=256), aiohttp.DummyCookieJar()
        self._session = aiohttp.ClientSession(connector=connector, proxy=proxy, cookie_jar=no_cookies)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._session.close()

    async def call(self, method: str, **parameters: Any) -> Any:
        """The method's result. Every failure is a `TelegramError`."""
        timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS + parameters.get("timeout", 0))
        try:
            async with self._session.post(self._prefix + method, timeout=timeout, **_body(parameters)) as response:
                reply = _read(_BY_METHOD.get(method, _WHOLE), await response.read()) or {}
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # Its own text may hold the address, and so the token.
            raise NetworkError(type(error).__name__) from None
        if "result" not in reply:
            raise _error(response.status, reply)
        return reply["result"]

    async def download(self, file_id: str) -> AsyncGenerator[bytes]:
        """A file that someone has sent, in pieces. Every failure is a `ConnectionError`."""
        try:
            path = (await self.call("getFile", file_id=file_id)).get("file_path", "")
        except TelegramError as error:
            raise ConnectionError(error.message) from None
        async with aclosing(downloads.pieces(self._files + path)) as pieces:
            async for piece in pieces:
                yield piece


def retry_seconds(error: Exception, failures: int = 1) -> float:
    """How long to wait after so many failures in a row, of which `error` was the last."""
    wait = error.retry_after if isinstance(error, RetryAfter) else backoff(failures)
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


def _error(status: int, reply: Json) -> TelegramError:
    details = reply.get("parameters", {})
    if "migrate_to_chat_id" in details:
        return ChatMigrated(details["migrate_to_chat_id"])
    if "retry_after" in details:
        return RetryAfter(max(1, details["retry_after"]))
    return _ERRORS.get(status, NetworkError)(reply.get("description", f"HTTP {status}, and not from the Bot API"))


def read_update(payload: bytes) -> Json | None:
    """The body of a webhook's request. None if it is no JSON object."""
    return _read(_UPDATE, payload)


def _read(decoder: Decoder[Any], payload: bytes) -> Json | None:
    """None if it is no JSON object."""
    try:
        found = decoder.decode(payload)
    except (ValueError, RecursionError):
        # Half of a character in one update, or a field of another shape, must not hide the rest of its batch.
        try:
            found = json.loads(payload.decode(errors="replace"))
        except (ValueError, RecursionError):
            return None
    return found if isinstance(found, dict) else None


def _body(parameters: Json) -> Json:
    if not any(isinstance(value, Upload) for value in parameters.values()):
        return {"data": encode(parameters), "headers": _JSON}
    form = aiohttp.FormData()
    for field, value in parameters.items():
        if isinstance(value, Upload):
            form.add_field(field, value.content, filename=value.name)
        else:
            form.add_field(field, value if isinstance(value, str) else encode(value).decode())
    return {"data": form}
