"""Taps a second beside a stock bot, and the time that the bot adds to a tap. Each bot is a process of its own."""

import asyncio
import gc
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import typer

from bot.games import warming
from bot.games.registry import GAMES
from tests.process import tabletap
from tests.standins.telegram import TelegramStandIn

LATENCY = 0.05
WARMING_SECONDS = 5
CONCURRENT_UPDATES = (8, 16, 24, 32, 64, 256)
TABLETAP = (sys.executable, "-m", "bot")
BASELINE = (sys.executable, str(Path(__file__).with_name("baseline.py")))


class DistantTelegram(TelegramStandIn):  # type: ignore[misc]
    """Half of the latency lies on the way in, and half on the way back. Times are noted at the bot's end of it."""

    def __init__(self) -> None:
        super().__init__(time.time)
        self.patience = 300
        self.received: dict[int, float] = {}
        self.added: list[float] = []

    async def _handle(self, request: Any) -> Any:
        if request.path.endswith("editMessageText") and self.received:
            self.added.append(time.monotonic() - self.received.pop((await request.json())["chat_id"]))
        await asyncio.sleep(LATENCY / 2)
        response = await super()._handle(request)
        await asyncio.sleep(LATENCY / 2)
        self.received |= dict.fromkeys(request.get("pressed", ()), time.monotonic())
        return response

    async def _serve(self, request: Any) -> Any:
        response = await super()._serve(request)
        if self.timing and request.path.endswith("getUpdates"):
            request["pressed"] = [each.update["callback_query"]["from"]["id"] for each in self._pending if each.fetched]
        return response

    timing = False


class Chats:
    def __init__(self, platform: DistantTelegram, boards: list[Any]) -> None:
        self.platform, self.boards, self.rng = platform, boards, Random(0)

    def tap(self, board: Any) -> None:
        self.platform.tap(board.chat.user, board, self.rng.choice(board.buttons[:64]))

    async def flat_out(self, seconds: float) -> float:
        """Each chat taps again as soon as its board is redrawn. Returns the boards drawn a second."""
        self.platform.on_draw = self.tap
        for board in self.boards:
            self.tap(board)
        await asyncio.sleep(WARMING_SECONDS)
        before = self.platform.writes
        await asyncio.sleep(seconds)
        return float((self.platform.writes - before) / seconds)

    async def steadily(self, rate: float, seconds: float) -> list[float]:
        """The chats tap in turn, at random moments. Returns the milliseconds from each press to its board."""
        self.platform.on_draw = lambda board: None
        writes = None
        while writes != self.platform.writes:
            writes = self.platform.writes
            await asyncio.sleep(2)
        self.platform.added, self.platform.timing, due = [], True, time.monotonic()
        end = due + seconds
        for board in cycle(self.boards):
            if (due := due + self.rng.expovariate(rate)) > end:
                break
            await asyncio.sleep(due - time.monotonic())
            self.tap(board)
        await asyncio.sleep(2)
        assert not self.platform.received, "some presses were never drawn"
        return [1000 * each for each in self.platform.added]


@asynccontextmanager
async def playing(count: int, *program: str) -> AsyncIterator[Chats]:
    platform = DistantTelegram()
    await platform.start()
    with tempfile.TemporaryDirectory() as folder:
        async with tabletap(folder, program=program, **platform.settings):
            await platform.until(platform._listening)
            chats = [platform.private(platform.user("Fox")) for _ in range(count)]
            for first in range(0, count, 100):
                await asyncio.gather(
                    *(platform.command(each.user, each, "bandera", "8") for each in chats[first:][:100])
                )
            await platform.until(lambda: platform.writes == count)
            await asyncio.sleep(1)
            yield Chats(platform, [chat.messages[0] for chat in chats])
    await platform.stop()
    if platform.violations:
        why = ". The stock bot does not pace its edits, so give it more --chats" if BASELINE[1] in program else ""
        sys.exit(f"{platform.violations[0]}{why}")


async def measure(count: int, seconds: float, concurrent: list[int]) -> None:
    baseline = 0.0
    for updates in concurrent:
        async with playing(count, *BASELINE, str(updates)) as chats:
            rate = await chats.flat_out(seconds)
        baseline = max(baseline, rate)
        print(f"baseline, concurrent_updates={updates}: {rate:.0f} taps a second", flush=True)
    async with playing(count, *TABLETAP) as chats:
        rate = await chats.flat_out(seconds)
        print(f"tabletap: {rate:.0f} taps a second, {rate / baseline:.2f} times the best baseline", flush=True)
        for load, name in ((baseline, "half of twice the baseline"), (rate / 2, "half of its own most")):
            added = await chats.steadily(load, seconds)
            median, slowest = statistics.median(added), statistics.quantiles(added, n=100)[98]
            print(f"at {load:.0f} a second, {name}, it adds: median {median:.0f} ms, 99th percentile {slowest:.0f} ms")


def main(chats: int = 1000, seconds: float = 20, concurrent: list[int] | None = None) -> None:
    warming.compile_engines(GAMES)
    gc.disable()  # The stand-in's own pauses would be counted against the bots.
    asyncio.run(measure(chats, seconds, concurrent or list(CONCURRENT_UPDATES)))


if __name__ == "__main__":
    typer.run(main)
