"""How close Bandera's solver comes to the best known solutions, and how long it takes."""

import json
import time
from dataclasses import dataclass
from functools import reduce
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from bot.games.bandera import engine, rules, solver

DEALS = Path(__file__).parents[1] / "tests" / "games" / "bandera" / "deals.json"


@dataclass(frozen=True)
class Result:
    size: int
    ours: int
    best_known: int
    greedy: int
    seconds: float


def measure(rows: list[str], best_known: int) -> Result:
    board = rules.Board(len(rows), tuple(int(digit) for row in rows for digit in row))
    started = time.thread_time()
    taps = solver.solve(board)
    seconds = time.thread_time() - started
    if not reduce(rules.tap, taps, board).solved:
        raise SystemExit(f"The solver's taps do not solve {rows}")
    return Result(board.size, len(taps), best_known, len(engine.greedy(board)), seconds)


def summary(results: list[Result]) -> str:
    differences = [result.ours - result.best_known for result in results]
    return (
        f"{len(results)} deals: ours {fmean(result.ours for result in results):.2f} taps, "
        f"best known {fmean(result.best_known for result in results):.2f}, "
        f"difference {fmean(differences):+.2f} ± {stdev(differences) / sqrt(len(differences)):.2f}, "
        f"greedy {fmean(result.greedy for result in results):.2f}, "
        f"slowest {max(result.seconds for result in results):.2f} s of CPU"
    )


def main() -> None:
    results = [measure(deal["start"], deal["best"]) for deal in json.loads(DEALS.read_text())]
    for size in sorted({result.size for result in results}, reverse=True):
        print(f"{size}×{size}, {summary([result for result in results if result.size == size])}")


if __name__ == "__main__":
    main()
