"""The web board's site: the page and its socket, and nothing else."""

import gzip
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

import aiohttp
from aiohttp import web

from bot.adapters.web.sockets import Sockets
from bot.errors import StartError

STATIC = Path(__file__).parent / "static"
CHECK_SECONDS = 5
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors https://web.telegram.org"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
    "Vary": "Accept-Encoding",
}


def site(sockets: Sockets, prefix: str = "/") -> web.Application:
    """It answers at the root and under `prefix`, since a proxy may or may not strip that."""
    app = web.Application()
    for under in {"/", prefix}:
        app.router.add_get(f"{under}socket", sockets.serve)
    for path in STATIC.iterdir():
        if path.suffix in _TYPES:
            file = _File(path)
            for under in {"/", prefix}:
                app.router.add_get(f"{under}{path.name.removesuffix('index.html')}", file.serve)
    return app


class _File:
    """Compressed once, and kept in memory."""

    def __init__(self, path: Path) -> None:
        self._plain = path.read_bytes()
        self._packed = gzip.compress(self._plain)
        self._headers = _HEADERS | {
            "Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8",
            "ETag": f'W/"{sha256(self._plain).hexdigest()[:16]}"',
        }

    async def serve(self, request: web.Request) -> web.Response:
        if request.headers.get("If-None-Match") == self._headers["ETag"]:
            return web.Response(status=HTTPStatus.NOT_MODIFIED, headers=self._headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self._packed, headers=self._headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self._plain, headers=self._headers)


async def check(url: str, port: int) -> str:
    """A few words on the web board at `url`. Raises `StartError` if a browser could not play there."""
    advice = f"The bot must be running, and WEB_URL must lead to its port {port}."
    async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(CHECK_SECONDS)) as client:
        try:
            async with client.get(url, allow_redirects=False) as response:
                if response.status != HTTPStatus.OK or await response.read() != (STATIC / "index.html").read_bytes():
                    raise StartError(f"WEB_URL answers {response.status}, and not with the web board. {advice}")
        except (aiohttp.ClientError, TimeoutError) as error:
            raise StartError(f"Cannot reach WEB_URL: {str(error) or 'no answer'}. {advice}") from None
        try:
            async with client.ws_connect(f"{url}socket") as socket:
                await socket.send_str("")  # It is refused without a look at the database.
                await socket.receive_json(timeout=CHECK_SECONDS)
        except (aiohttp.ClientError, TimeoutError, TypeError):
            raise StartError("WEB_URL serves the page, but its proxy does not pass WebSockets on.") from None
    return f"{url} serves the page and its socket"
