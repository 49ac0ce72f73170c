"""Mean shots that each level takes to sink uniformly drawn fleets, all levels on the same fleets."""

import statistics
import time
from collections.abc import Sequence
from functools import reduce
from operator import or_
from random import Random

import typer

from bot.games.battleship import console, engine, fleet

PACKED_SHARE = 0.01


def area(ships: fleet.Fleet) -> int:
    """The cells that a fleet and the water round it take up. The smaller, the more tightly it is packed."""
    return reduce(or_, map(fleet.berth, ships)).bit_count()


def mean(shots: Sequence[int]) -> str:
    return f"{statistics.mean(shots):.2f} ± {statistics.stdev(shots) / len(shots) ** 0.5:.2f}"


def main(fleets: int = 10_000, levels: str = "12345", blind: bool = False, seed: int = 0) -> None:
    """The margins are standard errors."""
    engine.warm_up()
    rng = Random(seed)
    drawn = sorted((fleet.draw(rng) for _ in range(fleets)), key=area)
    for level in map(int, levels):
        rng, began = Random(seed), time.thread_time()
        shots = [len(console.shots(ships, level, rng, blind=blind)) for ships in drawn]
        each = 1000 * (time.thread_time() - began) / sum(shots)
        packed = shots[: max(2, round(fleets * PACKED_SHARE))]
        print(f"level {level}: {mean(shots)}; most tightly packed 1%: {mean(packed)}; {each:.2f} ms a shot")


if __name__ == "__main__":
    typer.run(main)
