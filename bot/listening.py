"""The HTTP ports. The operator's has health, metrics, and whatever an adapter mounts beside them."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from aiohttp import ClientConnectionResetError, web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.errors import StartError

LOOPBACK = "127.0.0.1"
HEALTH_SECONDS = 3

Check = Callable[[], Awaitable[bool]]


@asynccontextmanager
async def listen(
    app: web.Application, host: str, port: int, checks: Mapping[str, Check], count: Callable[[], Awaitable[None]]
) -> AsyncIterator[int]:
    """Serve `app` with `/healthz` and `/metrics` added, and give the port that it got.

    `count` brings the metrics up to date before they are read.
    """

    async def health(request: web.Request) -> web.Response:
        found = {name: await _passes(check) for name, check in checks.items()}
        return web.json_response(found, status=HTTPStatus.OK if all(found.values()) else HTTPStatus.SERVICE_UNAVAILABLE)

    async def metrics(request: web.Request) -> web.Response:
        with suppress(TimeoutError):
            await asyncio.wait_for(count(), HEALTH_SECONDS)
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app.add_routes([web.get("/healthz", health), web.get("/metrics", metrics)])
    async with serve(app, host, port, "PORT") as bound:
        yield bound


@asynccontextmanager
async def serve(app: web.Application, host: str, port: int, setting: str) -> AsyncIterator[int]:
    """Serve `app` alone, and give the port that it got. `setting` is the name of the one that chose the port."""
    app.middlewares.append(_ignore_hang_ups)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            reason = os.strerror(error.errno) if error.errno and error.errno > 0 else str(error.strerror)
            raise StartError(
                f"Cannot listen on {host} port {port}: {reason.lower()}. Set {setting} or LISTEN_HOST."
            ) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


@web.middleware
async def _ignore_hang_ups(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A client that leaves while it is being written to is no error of the bot's."""
    try:
        return await handler(request)
    except ClientConnectionResetError:
        raise web.HTTPBadRequest from None


async def _passes(check: Check) -> bool:
    try:
        return await asyncio.wait_for(check(), HEALTH_SECONDS)
    except TimeoutError:
        return False
