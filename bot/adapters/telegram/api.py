"""Calls to the Bot API, with plain dicts in and out.

The library's own HTTP client slows as calls in flight grow, and building its keyboard objects costs more than a move.
"""

import json
from typing import Any, NamedTuple, cast
from urllib.request import getproxies, proxy_bypass

import aiohttp
from pydantic_core import from_json, to_json
from telegram.error import NetworkError, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from bot.delivery.platform import WRITE_SECONDS

Json = dict[str, Any]

TIMEOUT_SECONDS = WRITE_SECONDS
_JSON = {"Content-Type": "application/json"}


class Upload(NamedTuple):
    """A parameter that is a file."""

    name: str
    content: bytes


class Api(BaseRequest):
    """The library reads each reply, and raises its errors. Open it with `async with`."""

    _session: aiohttp.ClientSession

    def __init__(self, token: str, root: str) -> None:
        self._root = URL(root)
        self._prefix = f"{root.rstrip('/')}/bot{token}/"

    async def call(self, method: str, **parameters: Any) -> Any:
        return await self.post(self._prefix + method, cast(RequestData, parameters))

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        """The environment's proxy is looked up once. Left to aiohttp, that takes two threads for every call."""
        proxy = None if proxy_bypass(self._root.host or "") else getproxies().get(self._root.scheme)
        self._session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=256), proxy=proxy)

    async def shutdown(self) -> None:
        await self._session.close()

    async def do_request(
        self, url: str, method: str, request_data: Any = None, *_: Any, **__: Any
    ) -> tuple[int, bytes]:
        timeout = aiohttp.ClientTimeout(total=TIMEOUT_SECONDS + request_data.get("timeout", 0))
        try:
            async with self._session.post(url, timeout=timeout, **_body(request_data)) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None

    @staticmethod
    def parse_json_payload(payload: bytes) -> Json:
        try:
            return cast(Json, from_json(payload))
        except ValueError:
            return _parse_leniently(payload)


def _parse_leniently(payload: bytes) -> Json:
    """Half of a character in one update must not hide the rest of its batch."""
    try:
        return cast(Json, json.loads(payload.decode(errors="replace")))
    except ValueError:
        raise TelegramError("the reply is not JSON") from None


def _body(parameters: Json) -> Json:
    if not any(isinstance(value, Upload) for value in parameters.values()):
        return {"data": to_json(parameters), "headers": _JSON}
    form = aiohttp.FormData()
    for field, value in parameters.items():
        if isinstance(value, Upload):
            form.add_field(field, value.content, filename=value.name)
        else:
            form.add_field(field, value if isinstance(value, str) else to_json(value).decode())
    return {"data": form}
