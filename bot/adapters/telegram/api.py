"""Calls to the Bot API, with plain dicts in and out.

The library's own HTTP client slows as calls in flight grow, and building its keyboard objects costs more than a move.
"""

import warnings
from typing import Any

import aiohttp
from telegram import Bot
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from bot.delivery.platform import WRITE_SECONDS

Json = dict[str, Any]

TIMEOUT_SECONDS = WRITE_SECONDS

warnings.filterwarnings("ignore", r"Please use 'Bot\.\w+' instead of 'Bot\.do_api_request")
warnings.filterwarnings("ignore", r".*attribute `retry_after` will be of type")


class _AiohttpRequest(BaseRequest):
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        """The session is its owner's to open and close."""

    async def shutdown(self) -> None:
        """As `initialize`."""

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = None,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        timeout = aiohttp.ClientTimeout(total=read_timeout if isinstance(read_timeout, int) else TIMEOUT_SECONDS)
        body: Json = {"json": request_data.parameters if request_data else {}}
        if request_data and request_data.contains_files:
            body = {"data": (form := aiohttp.FormData(request_data.json_parameters))}
            for field, (name, content, content_type) in request_data.multipart_data.items():
                form.add_field(field, content, filename=name, content_type=content_type)
        try:
            async with self._session.request(method, url, timeout=timeout, **body) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            raise NetworkError(type(error).__name__) from None


def open_bot(token: str, root: str, session: aiohttp.ClientSession) -> Bot:
    request = _AiohttpRequest(session)
    return Bot(token, base_url=f"{root.rstrip('/')}/bot", request=request, get_updates_request=request)
