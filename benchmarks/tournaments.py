"""How long the steps of a 256-player tournament hold the database thread, in processor time.

Run it as `python3 run.py python -m benchmarks.tournaments`. See docs/tournaments.md.
"""

import asyncio
import gc
import statistics
import time
from collections.abc import Callable
from random import Random
from tempfile import TemporaryDirectory

from bot.cli import COLLECTING
from bot.club.tournaments import director
from bot.storage.database import Transaction
from bot.storage.opening import start_database
from bot.tournament.model import MOST_PLAYERS
from bot.tournament.pairings import Format
from tests.fake_clock import FakeClock
from tests.tournament import field

ROUNDS = {Format.SWISS: 15, Format.ARENA: 15}
"""In an arena, how many games each player gets."""


def timed(tx: Transaction, work: Callable[[Transaction, int], object], number: int, took: list[float]) -> object:
    began = time.thread_time()
    result = work(tx, number)
    took.append(1000 * (time.thread_time() - began))
    return result


async def measure(format_: Format, rounds: int, folder: str) -> None:
    clock = FakeClock()
    database = field.listen(start_database(f"sqlite:///{folder}/{format_}.db", clock, Random(0)))
    number = await database.run(field.start, format_, rounds if format_ is Format.SWISS else 3600, MOST_PLAYERS)
    steps: list[float] = []
    reads: list[float] = []
    for _turn in range(2 * rounds):
        while await database.run(timed, director.step, number, steps):
            pass
        view = await database.run(field.view, number)
        await database.run(timed, lambda tx, each: field.view(tx, each).standings, number, reads)
        await asyncio.gather(*(database.run(field.end_game, each.match_id) for each in view.undecided))
        await field.pass_time(database, clock, 20)
    await database.close()
    print(
        f"{format_}: {len(view.pairings)} games, {len(steps)} steps: median {statistics.median(steps):.0f} ms,"
        f" longest {max(steps):.0f} ms. Counting the standings: {reads[-1]:.0f} ms"
    )


async def main() -> None:
    with TemporaryDirectory() as folder:
        for format_, rounds in ROUNDS.items():
            await measure(format_, rounds, folder)


if __name__ == "__main__":
    gc.set_threshold(*COLLECTING)
    asyncio.run(main())
