"""What a tap, `/records` and a start cost on a small SQLite database and on a large one, measured in turns."""

import asyncio
import sqlite3
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from bot.games import warming
from bot.games.registry import GAMES
from tests.conversations.playing import solution
from tests.process import tabletap
from tests.standins.telegram import TelegramStandIn
from tests.world import cell_buttons

GAMES_A_PLAYER = 20
VISITORS = 50
SECONDS_TO_LOAD_ENGINES = 4

Times = dict[str, list[float]]


async def puzzle(platform: Any, user: Any) -> Any:
    chat = platform.private(user)
    before = len(chat.messages)
    await platform.command(user, chat, "bandera", "4")
    await platform.until(lambda: len(chat.messages) > before)
    return chat.messages[-1]


async def fill(folder: Path, platform: Any, first: Any, matches: int) -> None:
    """Play one real game, then copy its rows. Player and chat n have the user id of `first`, plus n - 1."""
    await asyncio.to_thread(folder.mkdir)
    async with tabletap(folder, **platform.settings):
        await platform.ready()
        board = await puzzle(platform, first)
        for cell in solution(board):
            await platform.press(first, board, cell_buttons(board)[cell])
            await asyncio.sleep(1.2)
        await platform.until(lambda: "solved" in board.text and "par" in board.text)
        await asyncio.sleep(1)
    await platform.hung_up()
    people = matches // GAMES_A_PLAYER
    owner, address = f"n % {people} + 1", f"{first.id} + n - 1"
    copies = {
        "players": (people, {"id": "n", "user_id": address}),
        "chats": (people, {"id": "n", "address": address, "owner_id": "n"}),
        "records": (people, {"chat_id": "n", "player_id": "n"}),
        "members": (people, {"chat_id": "n", "player_id": "n"}),
        "matches": (matches, {"id": "n", "chat_id": owner}),
        "seats": (matches, {"match_id": "n", "player_id": owner}),
        "results": (matches, {"match_id": "n", "player_id": owner}),
        "events": (matches, {"match_id": "n", "origin": "origin || '.' || n"}),
        "boards": (matches, {"id": "n", "match_id": "n", "chat_id": owner, "message": "-n"}),
    }
    with closing(sqlite3.connect(folder / "tabletap.db")) as database, database:
        for table, (count, changed) in copies.items():
            columns = [changed.get(row[1], f'"{row[1]}"') for row in database.execute(f"PRAGMA table_info({table})")]
            database.execute(
                f"WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count}) "
                f"INSERT INTO {table} SELECT {', '.join(columns)} FROM numbers CROSS JOIN {table}"
            )


@contextmanager
def timing(times: list[float]) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times.append(1000 * (time.perf_counter() - began))


async def time_requests(folder: Path, platform: Any, users: list[Any], times: Times) -> None:
    async with tabletap(folder, **platform.settings):
        with timing(times["start"]):
            await platform.ready()
        await asyncio.sleep(SECONDS_TO_LOAD_ENGINES)
        for user in users:
            chat = platform.private(user)
            before = len(chat.messages)
            with timing(times["/records"]):
                await platform.command(user, chat, "records")
                await platform.until(lambda: len(chat.messages) > before)  # noqa: B023
            assert "4×4" in chat.messages[-1].text
        boards = await asyncio.gather(*(puzzle(platform, user) for user in users))
        await asyncio.sleep(SECONDS_TO_LOAD_ENGINES)
        for cell in ("a1", "c3"):
            for board in boards:
                with timing(times["tap"]):
                    await platform.press(board.chat.user, board, cell_buttons(board)[cell])
                await asyncio.sleep(0.025)
        await asyncio.sleep(1)
    await platform.hung_up()


async def measure(sizes: tuple[int, int], rounds: int) -> None:
    platform = TelegramStandIn(time.time)
    await platform.start()
    users = [platform.user("Fox") for _ in range(VISITORS)]
    times: dict[int, Times] = {size: defaultdict(list) for size in sizes}
    with TemporaryDirectory() as root:
        for size in sizes:
            await fill(Path(root, str(size)), platform, users[0], size)
        for size in sizes * rounds:
            await time_requests(Path(root, str(size)), platform, users, times[size])
    await platform.stop()
    for name in times[sizes[0]]:
        small, large = (statistics.median(times[size][name]) for size in sizes)
        print(f"{name}: {small:.2f} ms with {sizes[0]:,}, {large:.2f} ms with {sizes[1]:,}; ratio {large / small:.2f}")


def main(small: int = 100_000, large: int = 1_000_000, rounds: int = 5) -> None:
    warming.compile_engines(GAMES)
    asyncio.run(measure((small, large), rounds))


if __name__ == "__main__":
    typer.run(main)
