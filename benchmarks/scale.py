"""What a tap, `/top`, `/games` and a start cost with few stored matches and with many, while an arena is running.

Two bots run side by side on SQLite, and are asked in turns. See docs/performance.md. It needs Linux's processor clocks.
"""

import asyncio
import shutil
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from benchmarks.arena import Arena, ask
from bot.games import warming
from bot.games.registry import GAMES
from bot.storage import scrubbing
from bot.storage.opening import open_database
from bot.tournament.model import MOST_PLAYERS
from tests.process import tabletap
from tests.releases.grow import MEMBERS, grow, take_over, telegram_groups
from tests.standins.telegram import TelegramStandIn
from tests.world import cell_buttons

VISITORS = 50
"""Each is in a group of their own."""
ROUND_SECONDS = 3.5
"""The least between two requests of one visitor, so that no answer waits for its chat's flood budget."""
COMMANDS = {"/top": ("group", "Player"), "/top month": ("group", "This month"), "/games": ("private", "6) ")}
"""Where each is sent, and what its answer must hold."""


def prepare(kept: Path, matches: int, folder: Path) -> Path:
    """A copy of the kept database of that size, which is made or migrated first if need be."""
    if not (file := kept / f"{matches}.db").exists():
        print(f"Filling {file}", flush=True)
        grow(unfinished := file.with_suffix(".part"), matches, time.time())
        unfinished.rename(file)
    engine = open_database(f"sqlite:///{file}")
    # A bot that had been running would have done these two long ago.
    scrubbing.scrub(engine)
    with engine.begin() as connection:
        connection.exec_driver_sql("DELETE FROM unsearched_games")
    engine.dispose()
    folder.mkdir()
    return Path(shutil.copy(file, folder / "tabletap.db"))


class Bot:
    """A process on one database, with its own Telegram, arena and visitors, who all have a stored past."""

    def __init__(self, file: Path, matches: int) -> None:
        self.matches, self._folder = matches, file.parent
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)
        """By what was timed: the milliseconds that passed, and those that the process had of the processor."""
        platform = self.platform = TelegramStandIn(time.time)
        platform.patience = 180
        self._running = AsyncExitStack()
        self._boards: dict[int, Any] = {}
        self._visitors: list[tuple[Any, Any]] = []
        entrants: list[Any] = []
        for club in telegram_groups(matches, VISITORS + -(-MOST_PLAYERS // MEMBERS)):
            visits = len(self._visitors) < VISITORS
            group = platform.group()
            users = [platform.user(f"Pat{len(entrants) + each:03}") for each in range(1 if visits else MEMBERS)]
            take_over(file, club, group, users)
            if visits:
                self._visitors.append((users[0], group))
            else:
                entrants += users
        self.arena = Arena(platform, group, entrants[:MOST_PLAYERS])

    async def start(self) -> None:
        began = time.perf_counter()
        process = tabletap(self._folder, LOG_LEVEL="WARNING", **self.platform.settings)
        self._process = await self._running.enter_async_context(process)
        await self.platform.ready()
        self.times["start"].append((1000 * (time.perf_counter() - began), self._processor_time()))

    async def kill(self) -> None:
        await self._running.aclose()
        await self.platform.hung_up()

    async def deal(self) -> None:
        """Give each visitor a puzzle to tap on."""
        for user, _group in self._visitors:
            self._boards[user.id] = await ask(self.platform, user, self.platform.private(user), "/bandera 4")

    async def visit(self, number: int, request: str) -> None:
        """A tap is timed until its board has been redrawn."""
        user, group = self._visitors[number]
        if request == "tap":
            board = self._boards[user.id]
            taps = board.edits
            with self._timing(request):
                await self.platform.press(user, board, cell_buttons(board)["a1" if taps % 2 else "d4"])
                await self.platform.until(lambda: board.edits > taps)
        else:
            where, word = COMMANDS[request]
            with self._timing(request):
                page = await ask(
                    self.platform, user, group if where == "group" else self.platform.private(user), request
                )
            assert word in page.text + str(page.buttons), page.text

    def _processor_time(self) -> float:
        """Of all its threads. This is the clock that `clock_getcpuclockid` gives."""
        return 1000 * time.clock_gettime(~self._process.pid << 3 | 2)

    @contextmanager
    def _timing(self, name: str) -> Iterator[None]:
        began, used = time.perf_counter(), self._processor_time()
        yield
        self.times[name].append((1000 * (time.perf_counter() - began), self._processor_time() - used))


def compare(bots: list[Bot], name: str) -> str:
    """The medians of both bots, and their ratios."""
    parts = []
    for place, clock in enumerate(("time", "CPU")):
        few, many = (statistics.median(each[place] for each in bot.times[name]) for bot in bots)
        parts.append(f"{clock} {few:.1f} and {many:.1f} ms, ratio {many / few:.2f}")
    return f"{name}: {'; '.join(parts)}"


async def measure(files: dict[int, Path], rounds: int, starts: int) -> list[Bot]:
    bots = [Bot(file, matches) for matches, file in files.items()]
    async with AsyncExitStack() as cleaning:
        for bot in bots:
            await bot.platform.start()
            cleaning.push_async_callback(bot.platform.stop)
            cleaning.push_async_callback(bot.kill)
            cleaning.push_async_callback(bot.arena.stop)
            await bot.start()
            bot.times.clear()
        print("Starting the arenas", flush=True)
        await asyncio.gather(*(bot.deal() for bot in bots))
        await asyncio.gather(*(bot.arena.start() for bot in bots))
        for request in ["tap", *COMMANDS] * rounds:
            await asyncio.sleep(ROUND_SECONDS)
            for number in range(VISITORS):
                for bot in bots[:: 1 if number % 2 else -1]:
                    await bot.visit(number, request)
            print(f"So far: {compare(bots, request)}", flush=True)
        for bot in bots * starts:
            await bot.kill()
            await bot.start()
    return bots


def main(
    small: int = 100_000, large: int = 1_000_000, rounds: int = 2, starts: int = 3, keep: Path | None = None
) -> None:
    """--keep names a folder for the filled databases, which a later run uses again. Filling takes some minutes."""
    warming.compile_engines(GAMES)
    with TemporaryDirectory() as temporary:
        (kept := keep or Path(temporary)).mkdir(parents=True, exist_ok=True)
        files = {size: prepare(kept, size, Path(temporary, str(size))) for size in (small, large)}
        bots = asyncio.run(measure(files, rounds, starts))
    for bot in bots:
        print(
            f"{bot.matches:,} matches: {bot.arena.moves} moves and {bot.arena.resignations} resignations in its arena"
        )
    for name in bots[0].times:
        print(compare(bots, name))


if __name__ == "__main__":
    typer.run(main)
