"""The web board's first load, its memory, and the time from a tap to the other player's socket, beside a bare relay.

Each game is Gomoku, which has the most cells, in a Telegram group of its own whose board is redrawn as well. With
`--postgres` there are two workers on the server that `TABLETAP_POSTGRES` names, and the players are on different ones.
"""

import asyncio
import gc
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import count, cycle
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

import aiohttp
import typer

from bot.adapters.web.site import STATIC
from bot.clock import Clock
from bot.games import warming
from bot.games.registry import GAMES
from tests import databases
from tests.process import free_port, tabletap
from tests.standins.telegram import TelegramStandIn
from tests.web.client import hello_for
from tests.world import Person, button, has

RELAY = (sys.executable, str(Path(__file__).with_name("relay.py")))
WARMING_SECONDS = 2
STARTS_A_SECOND, CONNECTING_AT_ONCE = 50, 25
CELLS = [f"{column}{row}" for column in "abcdefghijklmno" for row in range(1, 16)]
_presses = count(10**8)


class Server(NamedTuple):
    process: int
    address: str


class Page:
    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket = socket
        self.view: dict[str, Any] = {}
        self.received = 0
        """In bytes."""

    async def next_view(self) -> float:
        """Read up to the next view, and return the time when it came."""
        while True:
            text, now = await self.socket.receive_str(timeout=60), time.monotonic()
            self.received += len(text.encode())
            frame = json.loads(text)
            assert not frame.get("text"), frame["text"]
            if frame["type"] == "view":
                self.view = frame
                return now


class Game:
    def __init__(self, pages: list[Page], rng: Random) -> None:
        self.pages = pages
        self._cells = rng.sample(CELLS, len(CELLS))
        self._turn = asyncio.Lock()

    async def move(self, due: float) -> float:
        """The milliseconds from `due` until the other player has the move. Any wait for the last move counts."""
        async with self._turn:
            mover, other = self.pages
            data = mover.view["grids"][0]["play"]["move"].format(self._cells.pop())
            await mover.socket.send_json({"type": "press", "id": str(next(_presses)), "data": data})
            arrived = await other.next_view()
            await mover.next_view()
            self.pages.reverse()
            return 1000 * (arrived - due)


async def play(games: list[Game], rate: float, seconds: float) -> list[float]:
    """The games move in turn, at random moments. Returns each move's milliseconds."""
    rng, due, moves = Random(0), time.monotonic(), []
    end = due + seconds
    for game in cycle(games):
        if (due := due + rng.expovariate(rate)) > end:
            break
        await asyncio.sleep(due - time.monotonic())
        moves.append(asyncio.create_task(game.move(time.monotonic())))
    return await asyncio.gather(*moves)


async def connect(http: aiohttp.ClientSession, servers: list[Server], hellos: list[list[Any]]) -> list[Game]:
    """`hellos` has the first frames of each game's two players."""
    rng, room = Random(0), asyncio.Semaphore(CONNECTING_AT_ONCE)

    async def connect_game(both: list[Any]) -> Game:
        pages = []
        async with room:
            for hello, server in zip(both, cycle(servers)):
                pages.append(page := Page(await http.ws_connect(f"{server.address}socket")))
                await page.socket.send_json({"type": "hello", **hello})
                await page.next_view()
        return Game(pages, rng)

    return await asyncio.gather(*map(connect_game, hellos))


async def start_game(platform: Any) -> list[Any]:
    """Returns what its players' pages say first."""
    world, group = SimpleNamespace(clock=Clock()), platform.group()
    fox, owl = (Person(world, platform, platform.user(name)) for name in ("Fox", "Owl"))
    await platform.command(fox.user, group, "gomoku", options={"opponent": owl.user})
    await platform.until(lambda: group.messages)
    board = group.messages[0]
    await platform.press(owl.user, board, button(board, "Accept"))
    await platform.until(lambda: has(board, "🌐") and len(group.messages) > 1)
    return [await hello_for(person, board) for person in (fox, owl)]


@asynccontextmanager
async def workers(http: aiohttp.ClientSession, platform: Any, postgres: bool) -> AsyncIterator[list[Server]]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        settings, ports, servers = platform.settings | {"WEB_URL": "https://games.test/"}, [free_port()], []
        if postgres:
            ports.append(free_port())
            platform.balancer = [f"http://127.0.0.1:{port}/updates" for port in ports]
            settings["DATABASE_URL"] = stack.enter_context(databases.new_postgres())
            settings["TELEGRAM_WEBHOOK_URL"] = platform.balancer[0]
        for port in ports:
            own = {"PORT": str(port), "WEB_PORT": str(free_port())}
            process = await stack.enter_async_context(tabletap(folder, **settings, **own))
            servers.append(Server(process.pid, f"http://127.0.0.1:{own['WEB_PORT']}/"))
            await answering(http, f"http://127.0.0.1:{port}/healthz")
        await platform.ready()
        yield servers


async def answering(http: aiohttp.ClientSession, address: str) -> None:
    async with asyncio.timeout(60):
        while True:
            with suppress(aiohttp.ClientError):
                async with http.get(address):
                    return
            await asyncio.sleep(0.2)


async def page_bytes(http: aiohttp.ClientSession, address: str) -> int:
    """Every file that is served, as it is sent."""
    total = 0
    for path in STATIC.iterdir():
        async with http.get(f"{address}{path.name.removesuffix('index.html')}", auto_decompress=False) as response:
            total += len(await response.read()) if response.ok else 0
    return total


def usage(servers: list[Server]) -> tuple[int, float]:
    """Their resident bytes, and the processor's seconds that they have had."""
    each = [Path(f"/proc/{server.process}/stat").read_text().rpartition(")")[2].split() for server in servers]
    pages, ticks = sum(int(stat[21]) for stat in each), sum(int(stat[11]) + int(stat[12]) for stat in each)
    return pages * os.sysconf("SC_PAGE_SIZE"), ticks / os.sysconf("SC_CLK_TCK")


async def report(name: str, servers: list[Server], games: list[Game], idle: int, rate: float, seconds: float) -> None:
    """`idle` is the servers' memory before any socket was connected."""
    await play(games, rate, WARMING_SECONDS)
    _, began = usage(servers)
    times = await play(games, rate, seconds)
    memory, ended = usage(servers)
    median, slowest = statistics.median(times), statistics.quantiles(times, n=100)[98]
    print(
        f"{name}: {len(times)} moves, median {median:.1f} ms, 99th percentile {slowest:.1f} ms; "
        f"{1000 * (ended - began) / len(times):.1f} ms of processor a move; "
        f"{(memory - idle) / (2000 * len(games)):.0f} KB a connection; load average {os.getloadavg()[0]:.1f}",
        flush=True,
    )
    await asyncio.gather(*(page.socket.close() for game in games for page in game.pages))


async def measure(number: int, rate: float, seconds: float, postgres: bool) -> None:
    platform = TelegramStandIn(time.time)
    platform.has_main_app, platform.patience = True, 300
    await platform.start()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        async with workers(http, platform, postgres) as servers:
            starting = []
            for _ in range(number):
                starting.append(asyncio.create_task(start_game(platform)))
                await asyncio.sleep(1 / STARTS_A_SECOND)
            hellos = await asyncio.gather(*starting)
            idle, _ = usage(servers)
            games = await connect(http, servers, hellos)
            first, writes = games[0].pages[0], platform.writes
            view, files = first.view, await page_bytes(http, servers[0].address)
            print(f"first load: {files / 1000:.1f} KB of files, {first.received / 1000:.1f} KB on the socket")
            await report("tabletap", servers, games, idle, rate, seconds)
            print(f"meanwhile it drew {platform.writes - writes} boards in the chats")
        await platform.stop()
        port = free_port()
        async with tabletap(".", str(port), program=RELAY) as process:
            servers = [Server(process.pid, f"http://127.0.0.1:{port}/")]
            await answering(http, servers[0].address)
            idle, _ = usage(servers)
            games = await connect(http, servers, [[{"game": each, "view": view}] * 2 for each in range(number)])
            await report("bare relay", servers, games, idle, rate, seconds)
    if platform.violations:
        sys.exit(platform.violations[0])


def main(games: int = 500, rate: float = 100, seconds: float = 20, postgres: bool = False) -> None:
    if postgres and not databases.SERVER:
        sys.exit("--postgres needs TABLETAP_POSTGRES to name a server. `bash .ci/with-postgres` starts one.")
    warming.compile_engines(GAMES)
    gc.disable()  # This process's own pauses would be counted against the servers.
    asyncio.run(measure(games, rate, seconds, postgres))


if __name__ == "__main__":
    typer.run(main)
