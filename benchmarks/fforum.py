"""Solves the FForum endgames through `tabletap solve reversi`'s own code, and checks each move and score."""

import time
from random import Random

import typer

from benchmarks import reference
from bot.games.reversi import console, engine

HEADLINE = range(40, 45)


def main(first: int = 1, last: int = 44) -> None:
    engine.warm_up()
    lines = [line for part in ("1-19", "20-39", "40-59") for line in reference.lines(f"reversi/fforum-{part}.obf")]
    wrong = headline_nodes = 0
    for number in range(first, last + 1):
        line = lines[number - 1]
        known = {
            move.strip().lower(): int(score) for move, score in (part.split(":") for part in line.split(";")[1:-1])
        }
        began = time.monotonic()
        move, score, nodes = console.solve(line, Random(0)).split()
        exact = int(score) == known.get(move) == max(known.values())
        wrong += not exact
        headline_nodes += int(nodes) * (number in HEADLINE)
        seconds = time.monotonic() - began
        print(f"{number:2} {move} {score:>3} {int(nodes):>13,} nodes {seconds:6.1f} s", "" if exact else "WRONG")
    print(f"{wrong} wrong; {headline_nodes:,} nodes in positions 40 to 44")
    raise typer.Exit(bool(wrong))


if __name__ == "__main__":
    typer.run(main)
