"""A relay that puts a database server further away. Run it with the server's host and port, and the milliseconds."""

import asyncio
import sys
from typing import Any

import uvloop


class _End(asyncio.Protocol):
    """Passes what it receives to the other end."""

    def __init__(self, pass_on: Any, on_lost: Any) -> None:
        self.data_received, self._on_lost = pass_on, on_lost  # type: ignore[method-assign]

    def connection_lost(self, error: Exception | None) -> None:
        self._on_lost()


class _Client(asyncio.Protocol):
    """All of the delay lies on the way to the server."""

    def __init__(self, host: str, port: int, seconds: float) -> None:
        self._address, self._seconds, self._loop = (host, port), seconds, asyncio.get_running_loop()

    def connection_made(self, transport: Any) -> None:
        async def join() -> None:
            server = _End(transport.write, transport.close)
            self._server, _protocol = await self._loop.create_connection(lambda: server, *self._address)

        self._joining = self._loop.create_task(join())

    def data_received(self, data: bytes) -> None:
        if self._joining.done():
            self._loop.call_later(self._seconds, self._server.write, data)
        else:
            self._joining.add_done_callback(lambda _: self.data_received(data))

    def connection_lost(self, error: Exception | None) -> None:
        self._joining.add_done_callback(lambda _: self._loop.call_later(2 * self._seconds, self._server.close))


async def relay(host: str, port: int, seconds: float) -> None:
    server = await asyncio.get_running_loop().create_server(lambda: _Client(host, port, seconds), "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(relay(sys.argv[1], int(sys.argv[2]), float(sys.argv[3]) / 1000))
