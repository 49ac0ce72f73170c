"""How thinking affects the bot: a real process, against the stand-in Telegram server on loopback.

Other chats press buttons, first beside an idle computer and then beside eight games at level 5. Linux only.
"""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from itertools import cycle
from pathlib import Path
from random import Random
from typing import Any

import typer

from bot.games import warming
from bot.games.registry import GAMES
from tests.process import tabletap
from tests.standins.telegram import TelegramStandIn
from tests.world import button, cell_buttons, has

THINKING_GAMES, PRESSING_CHATS, PRESSES_A_SECOND = 8, 20, 20
SETTLING_SECONDS = 10
"""For the engines to load and the pars to be worked out."""
OVERRUNS = """
    SELECT reply.at - move.at FROM events reply
    JOIN seats ON seats.match_id = reply.match_id AND seats.seat = reply.seat AND seats.level IS NOT NULL
    JOIN events move ON move.match_id = reply.match_id AND move.sequence = reply.parent
    WHERE reply.kind = 'move' AND move.kind = 'move'
"""


async def new_board(platform: Any, command: str, text: str = "") -> tuple[Any, Any]:
    user = platform.user("Fox")
    chat = platform.private(user)
    await platform.command(user, chat, command, text)
    await platform.until(lambda: chat.messages)
    return user, chat.messages[0]


async def keep_thinking(platform: Any, game: str, rng: Random) -> None:
    """Reply to the computer at once, for ever."""
    while True:
        user, board = await new_board(platform, game, "5")
        while not has(board, "Rematch"):
            edits = board.edits
            free = [cell for cell in cell_buttons(board).values() if cell.label in "•·"]
            await platform.press(user, board, rng.choice(free) if free else button(board, "↘️"))
            await platform.until(lambda board=board, edits=edits: board.edits > edits and "thinking" not in board.text)


async def press_latencies(platform: Any, boards: list[tuple[Any, Any]], seconds: float, rng: Random) -> str:
    waits = []
    deadline = time.monotonic() + seconds
    for user, board in cycle(boards):
        began = time.monotonic()
        if began > deadline:
            break
        await platform.press(user, board, rng.choice(list(cell_buttons(board).values())))
        waits.append(1000 * (time.monotonic() - began))
        await asyncio.sleep(1 / PRESSES_A_SECOND)
    median, slowest = statistics.median(waits), statistics.quantiles(waits, n=100, method="inclusive")[98]
    return f"median {median:.0f} ms, 99th percentile {slowest:.0f} ms, {len(waits)} presses"


def peak_megabytes(process_id: int) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{process_id}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


async def measure(game: str, seconds: float, first_start: bool) -> None:
    platform, rng = TelegramStandIn(time.time), Random(0)
    await platform.start()
    with tempfile.TemporaryDirectory() as folder:
        cache = {"NUMBA_CACHE_DIR": folder} if first_start else {}
        async with tabletap(folder, **platform.settings, **cache) as process:
            await platform.ready()
            boards = await asyncio.gather(*(new_board(platform, "bandera", "5") for _ in range(PRESSING_CHATS)))
            if first_start:
                print("while compiling:", await press_latencies(platform, boards, seconds, rng))
            async with tabletap(folder, "compile", **cache) as compiling:
                await compiling.wait()
            await asyncio.sleep(SETTLING_SECONDS)
            print("idle:           ", await press_latencies(platform, boards, seconds / 3, rng))
            thinking = [asyncio.create_task(keep_thinking(platform, game, rng)) for _ in range(THINKING_GAMES)]
            print("while thinking: ", await press_latencies(platform, boards, seconds, rng))
            for task in thinking:
                task.cancel()
            memory = peak_megabytes(process.pid)
        with closing(sqlite3.connect(f"{folder}/tabletap.db")) as database:
            replies = [reply for (reply,) in database.execute(OVERRUNS)]
    await platform.stop()
    print(f"{len(replies)} replies, due in 1 s: median {statistics.median(replies):.3f} s, at most {max(replies):.3f}")
    print(f"peak memory: {memory:.0f} MB")


def main(game: str = "reversi", seconds: float = 30, first_start: bool = False) -> None:
    """With --first-start the cache is empty, and presses are timed during compilation too."""
    if not first_start:
        warming.compile_engines(GAMES)
    asyncio.run(measure(game, seconds, first_start))


if __name__ == "__main__":
    typer.run(main)
