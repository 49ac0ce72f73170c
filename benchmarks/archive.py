"""What a page of `/games` costs for a player with 100 games and for one with 10,000, in processor time."""

import asyncio
import sqlite3
import statistics
import time
from collections import defaultdict
from contextlib import closing
from tempfile import TemporaryDirectory

import typer

from bot.commands import archive
from bot.commands.context import open_request
from bot.commands.requests import Command
from bot.screens.screen import TELEGRAM
from bot.storage import people
from bot.storage.database import Transaction
from bot.storage.models.chats import Place, User
from tests.conversations.playing import WIPEOUT, alternate
from tests.fake_clock import FakeClock
from tests.standins.telegram import TelegramStandIn
from tests.world import World

OLDEST = 10
"""The id of the first copy. The three games before it are the only ones of their kind, and the hardest to find."""


async def world_with(folder: str, games: int) -> World:
    """Fox has played once with Elk in another group, once alone, and all the rest with Owl."""
    clock, path = FakeClock(), f"{folder}/{games}.db"
    world = World(TelegramStandIn(clock.now), clock, f"sqlite:///{path}")
    await world.platform.start()
    await world.start()
    await world.elk.taps(await world.fox.types("/gomoku", world.platform.group(), friend=world.elk), "Accept")
    await world.fox.types("/battleship")
    await alternate(world.fox, world.owl, await world.game_of("/reversi"), WIPEOUT)
    with closing(sqlite3.connect(path)) as database, database:
        numbers = f"SELECT {OLDEST} UNION ALL SELECT n + 1 FROM numbers WHERE n < {OLDEST + games - 4}"
        for table, key in (("matches", "id"), ("seats", "match_id"), ("events", "match_id"), ("archive", "match_id")):
            changed = {key: "n", "origin": "NULL"}
            columns = [changed.get(row[1], f'"{row[1]}"') for row in database.execute(f"PRAGMA table_info({table})")]
            database.execute(
                f"WITH RECURSIVE numbers(n) AS ({numbers}) "
                f"INSERT INTO {table} SELECT {', '.join(columns)} FROM numbers CROSS JOIN {table} WHERE {key} = 3"
            )
    assert world.sql("SELECT count(*) FROM archive WHERE player_id = 1") == [(games,)]
    return world


def pages(world: World) -> dict[str, tuple[Place, str]]:
    ids = dict(world.sql("SELECT name, id FROM players"))
    quiet, private, busy = (
        Place("telegram", address, bool(is_private))
        for address, is_private in world.sql("SELECT address, private FROM chats ORDER BY id")
    )
    return {
        "first page": (private, ""),
        "last page": (private, "a0"),
        "a rare game": (private, "gomoku"),
        "a rare opponent": (private, f"o{ids['Elk']}"),
        "a rare game with the usual opponent": (private, f"gomoku o{ids['Owl']}"),
        "the usual group": (busy, ""),
        "a rare group": (quiet, ""),
        "the usual opponent in a rare group": (quiet, f"o{ids['Owl']}"),
        "an opponent's name, typed": (private, "@elk"),
        "the list of opponents": (private, "p0"),
    }


def milliseconds(tx: Transaction, user: User, place: Place, text: str) -> float:
    """The whole handler: its queries, and making the screen."""
    command = Command(origin="", user=user, place=place, name="games", text=text)
    context = open_request(tx, command, TELEGRAM, people.find_player(tx, "telegram", user))
    began = time.thread_time()
    archive.games(context, command)
    return 1000 * (time.thread_time() - began)


async def measure(sizes: tuple[int, int], rounds: int) -> None:
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with TemporaryDirectory() as folder:
        for size in sizes:
            world = await world_with(folder, size)
            fox = User(str(world.fox.id), "Fox", "fox")
            for name, page in list(pages(world).items()) * rounds:
                times[name][size].append(await world.app.database.run(milliseconds, fox, *page))
            await world.stop()
            await world.platform.stop()
    for name, by_size in times.items():
        small, large = (statistics.median(by_size[size]) for size in sizes)
        print(f"{name}: {small:.2f} ms with {sizes[0]:,}, {large:.2f} ms with {sizes[1]:,}; ratio {large / small:.2f}")


def main(small: int = 100, large: int = 10_000, rounds: int = 100) -> None:
    asyncio.run(measure((small, large), rounds))


if __name__ == "__main__":
    typer.run(main)
