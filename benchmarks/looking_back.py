"""How long a review and a replay take on an idle bot, after games that it plays against itself."""

import asyncio
import time
from tempfile import TemporaryDirectory
from typing import Any

import typer

from bot.games import warming
from bot.games.registry import GAMES
from tests.fake_clock import FakeClock
from tests.standins.telegram import TelegramStandIn
from tests.world import World, has


async def look_back(world: Any, game: str, level: int) -> str:
    board = await world.fox.types(f"/{game} watch {level}")
    while not has(board, "Replay"):
        await world.wait(2)
    await asyncio.sleep(1)  # After that rush of moves the bot counts itself busy for a second.
    figures = []
    for label in ("Review", "Replay"):
        if has(board, label):
            began = time.monotonic()
            await world.fox.taps(board, label)
            figures.append(f"{label.lower()} {time.monotonic() - began:.1f} s")
            assert world.fox.chat.messages[-1].picture
    ((moves,),) = world.sql(
        "SELECT count(*) FROM events WHERE kind = 'move' AND match_id = (SELECT max(id) FROM matches)"
    )
    size = len(world.fox.chat.messages[-1].picture) // 1000
    return f"{game} at level {level}, {moves} moves: {', '.join(figures)}, {size} kB"


async def measure(folder: str) -> None:
    clock = FakeClock()
    world = World(TelegramStandIn(clock.now), clock, f"sqlite:///{folder}/tabletap.db")
    await world.platform.start()
    await world.start()
    for game in GAMES.values():
        for level in game.levels:
            print(await look_back(world, game.name, level), flush=True)
    await world.stop()
    await world.platform.stop()


def main() -> None:
    warming.compile_engines(GAMES)
    with TemporaryDirectory() as folder:
        asyncio.run(measure(folder))


if __name__ == "__main__":
    typer.run(main)
