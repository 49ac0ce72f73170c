"""A crowd that taps on a bot in another process, through a stand-in for a distant platform, and what it measures."""

import asyncio
import statistics
import sys
import tempfile
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple, Protocol

import psutil

from tests.process import tabletap

ONE_WAY = 0.025
"""The seconds between the bot and the platform, in either direction."""
TABLETAP = (sys.executable, "-m", "bot")
TAPS_OUT = 512
"""At a time, under full load. With more, a bot that fetches ahead would still be reading them after the warming."""
WARMING_SECONDS = 4
PAUSE_SECONDS = 1.2
"""After this, a chat may be written to again."""
PATIENCE_SECONDS = 120
OPENED_AT_ONCE = 100
IDLE_CHATS, IDLE_TAPS_A_SECOND = 20, 10


@dataclass(eq=False)
class Board:
    """One chat's game. The times are by `time.perf_counter`, and belong to its latest tap."""

    chat: int
    message: Any = field(default=None, repr=False)
    """Whatever the platform keeps of it."""
    tapped: float = 0
    reached_bot: float = 0
    left_bot: float = 0
    drawn: float = 0


class Platform(Protocol):
    on_draw: Callable[[Board], None]
    """It calls this when a post or an edit has arrived, having set the board's `reached_bot` and `left_bot`."""
    violations: list[str]

    def begin_game(self) -> Board:
        """Have a new person ask for 8×8 Bandera, in a chat of their own."""

    def tap(self, board: Board, cell: int) -> None: ...


class Throughput(NamedTuple):
    taps_a_second: float
    cpu_ms: float
    """The bot's, for one tap, in all its processes and threads."""
    stand_in_cores: float

    def __str__(self) -> str:
        cost = f"{self.cpu_ms:.2f} ms of CPU a tap (the stand-in took {self.stand_in_cores:.0%} of a core)"
        return f"{self.taps_a_second:.0f} taps a second, {cost}"


class Spread(NamedTuple):
    """In milliseconds."""

    median: float
    p99: float

    @classmethod
    def of(cls, seconds: Sequence[float]) -> "Spread":
        percentiles = statistics.quantiles(seconds, n=100, method="inclusive")
        return cls(1000 * percentiles[49], 1000 * percentiles[98])


class Latency(NamedTuple):
    own: Spread
    """From the press reaching the bot to the board leaving it."""
    seen: Spread
    """From the tap at the platform to the board arriving there."""


@asynccontextmanager
async def running(program: Sequence[str] = TABLETAP, **settings: str) -> AsyncIterator[psutil.Process]:
    """A bot in an empty folder. The settings are its environment, and may include `DATABASE_URL`."""

    async def show_errors(stream: asyncio.StreamReader) -> None:
        async for line in stream:
            print(line.decode(), end="", file=sys.stderr)

    with tempfile.TemporaryDirectory() as folder:
        async with tabletap(folder, program=program, **{"LOG_LEVEL": "WARNING", **settings}) as process:
            showing = asyncio.create_task(show_errors(process.stderr))
            try:
                yield psutil.Process(process.pid)
            finally:
                showing.cancel()
                await asyncio.wait([showing])


def cpu_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(times.user + times.system for times in (each.cpu_times() for each in processes))


async def until_quiet(bots: Sequence[psutil.Process]) -> None:
    """Wait until the bots have loaded their engines and done their background work."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            before = cpu_seconds(bots)
            await asyncio.sleep(PAUSE_SECONDS)
            if cpu_seconds(bots) - before < 0.04 * len(bots):
                return


class Crowd:
    """People who each play in a chat of their own, and never tap before their last tap has been drawn."""

    def __init__(self, platform: Platform) -> None:
        self.boards: list[Board] = []
        self._platform = platform
        self._rng = Random(0)
        self._awaited: set[Board] = set()
        self._all_drawn = asyncio.Event()
        self._then: Callable[[Board], None] = lambda board: None
        self._drawings = 0
        platform.on_draw = self._drawn

    async def grow_to(self, chats: int) -> None:
        while missing := min(chats - len(self.boards), OPENED_AT_ONCE):
            begun = [self._platform.begin_game() for _ in range(missing)]
            self.boards += begun
            self._awaited.update(begun)
            await self._until_drawn()
        await asyncio.sleep(PAUSE_SECONDS)

    async def flat_out(self, bots: Sequence[psutil.Process], seconds: float) -> Throughput:
        """The chats take turns, and the next taps whenever a board is drawn. Some taps are left out: see `rest`."""
        waiting = deque(self.boards)

        def take_turns(drawn: Board) -> None:
            waiting.append(drawn)
            self._tap(waiting.popleft())

        self._awaited.clear()  # A bot that was stopped has left some.
        self._then = take_turns
        for _ in range(min(TAPS_OUT, len(waiting))):
            self._tap(waiting.popleft())
        found = await self.throughput(bots, seconds)
        self._then = lambda board: None
        return found

    async def throughput(self, bots: Sequence[psutil.Process], seconds: float) -> Throughput:
        """Of the tapping that is going on, after the warming up."""

        def readings() -> tuple[float, int, float, float]:
            return time.perf_counter(), self._drawings, cpu_seconds(bots), time.process_time()

        await asyncio.sleep(WARMING_SECONDS)
        before = readings()
        await asyncio.sleep(seconds)
        elapsed, taps, cpu, own_cpu = (after - first for first, after in zip(before, readings(), strict=True))
        self._exit_if_violated()
        if not taps:
            sys.exit("The bot drew no board.")
        return Throughput(taps / elapsed, 1000 * cpu / taps, own_cpu / elapsed)

    async def rest(self) -> None:
        """Wait until every tap has been drawn, and every chat may be written to again."""
        await self._until_drawn()
        await asyncio.sleep(PAUSE_SECONDS)

    async def steadily(self, rate: float, seconds: float, *, evenly: bool = False) -> Latency:
        """So many taps a second, at random moments unless `evenly`, however the bot is keeping up."""
        own, seen = [], []

        def note(board: Board) -> None:
            own.append(board.left_bot - board.reached_bot)
            seen.append(board.drawn - board.tapped)

        await self.rest()
        self._then, due = note, time.perf_counter()
        for number in range(round(rate * seconds)):
            due += 1 / rate if evenly else self._rng.expovariate(rate)
            if (early := due - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            if (board := self.boards[number % len(self.boards)]) in self._awaited:
                sys.exit(f"At {rate:.0f} taps a second, the bot fell a whole round of the chats behind.")
            self._tap(board)
        await self._until_drawn()
        self._then = lambda board: None
        return Latency(Spread.of(own), Spread.of(seen))

    async def idle(self, bots: Sequence[psutil.Process], seconds: float) -> Latency:
        """Single taps on a bot that has nothing else to do. Call it first, while no puzzles await their pars."""
        await self.grow_to(IDLE_CHATS)
        await until_quiet(bots)
        return await self.steadily(IDLE_TAPS_A_SECOND, seconds, evenly=True)

    def _tap(self, board: Board) -> None:
        board.tapped = time.perf_counter()
        self._awaited.add(board)
        self._platform.tap(board, self._rng.randrange(64))

    def _drawn(self, board: Board) -> None:
        if board in self._awaited:
            board.drawn = time.perf_counter()
            self._awaited.remove(board)
            self._drawings += 1
            self._then(board)
        if self._platform.violations or not self._awaited:
            self._all_drawn.set()

    async def _until_drawn(self) -> None:
        self._all_drawn.clear()
        try:
            if self._awaited:
                await asyncio.wait_for(self._all_drawn.wait(), PATIENCE_SECONDS)
        except TimeoutError:
            sys.exit(f"{len(self._awaited)} boards were never drawn. {' '.join(self._platform.violations[:1])}")
        self._exit_if_violated()

    def _exit_if_violated(self) -> None:
        """Not for a callback of the loop: an exit from there would leave the bot running."""
        if self._platform.violations:
            sys.exit(self._platform.violations[0])
