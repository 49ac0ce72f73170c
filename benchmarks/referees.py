"""Compares our Renju referees, plain and compiled, with the one in the PyPI package `renju`, cell by cell."""

from collections import Counter
from importlib import import_module
from random import Random
from unittest.mock import patch

import typer

from bot.games.cells import Cell, all_cells
from bot.games.gomoku import player, renju
from bot.games.gomoku.renju import BLACK, DIRECTIONS, SIZE, TO_WIN, Foul
from bot.games.gomoku.rules import Position, Rule

THEIR_FOULS = {1: Foul.DOUBLE_THREE, 2: Foul.DOUBLE_FOUR, 3: Foul.OVERLINE}


def crowded(rng: Random) -> Position:
    """Black's stones lie close together, often against an edge, and white's mostly keep out of their way."""
    side = rng.randint(6, 11)
    top, left = (min(max(rng.randint(-2, SIZE - side + 2), 0), SIZE - side) for _axis in range(2))
    inside = [Cell(top + row, left + column) for row, column in all_cells(side)]
    black: dict[Cell, int] = {}
    for cell in rng.sample(inside, round(len(inside) * rng.uniform(0.2, 0.42))):
        if _makes_no_row(black, cell):
            black[cell] = BLACK
    white: dict[Cell, int] = {}
    while len(white) < len(black):
        cell = rng.choice(inside if rng.random() < 0.1 else all_cells(SIZE))
        if cell not in black and (cell not in inside or rng.random() < 0.4) and _makes_no_row(white, cell):
            white[cell] = BLACK
    return Position(tuple(cell for pair in zip(black, white, strict=True) for cell in pair), Rule.RENJU)


def _makes_no_row(stones: dict[Cell, int], cell: Cell) -> bool:
    return all(renju.run_through({**stones, cell: BLACK}, cell, each).length < TO_WIN for each in DIRECTIONS)


def _black_in_line(position: Position, cell: Cell) -> int:
    offsets = ((abs(row - cell.row), abs(column - cell.column)) for row, column in position.stones[::2])
    return sum(max(down, right) < TO_WIN and 0 in (down, right, down - right) for down, right in offsets)


def theirs(position: Position) -> dict[Cell, Foul]:
    """The package is slow, so a cell in line with fewer than the four stones that any foul needs counts as allowed."""
    board = [[position.owners.get(Cell(row, column), -1) + 1 for row in range(SIZE)] for column in range(SIZE)]
    checker = import_module("renju.check_forbid").ForbidChecker(board, 0, 0)
    free = (cell for cell in all_cells(SIZE) if cell not in position.owners)
    fouls = {cell: checker.foulr(cell.column, cell.row, 0) for cell in free if _black_in_line(position, cell) >= 4}
    return {cell: THEIR_FOULS[foul] for cell, foul in fouls.items() if foul}


def false_threes(position: Position) -> int:
    """How many allowed cells would be forbidden if a three were open though the stone that completes it is not."""
    judge, allowed = renju.foul, position.allowed
    with patch.object(renju, "foul", return_value=None):
        return sum(judge(position.owners, cell) is not None for cell in allowed)


def main(positions: int = 5000, seed: int = 0) -> None:
    rng, counts = Random(seed), Counter[str]()
    for number in range(1, positions + 1):
        position = crowded(rng)
        plain, outside, compiled = position.forbidden, theirs(position), set(player.forbidden(position))
        counts.update([*plain.values()])
        counts["free cells"] += SIZE**2 - len(position.stones)
        counts["allowed for a false three"] += false_threes(position)
        differences = {
            "the package differs": {cell for cell, _foul in plain.items() ^ outside.items()},
            "the compiled engine differs": plain.keys() ^ compiled,
        }
        for what, cells in differences.items():
            counts[what] += len(cells)
            if cells:
                print(f"{what} at", *cells, "after", *position.stones, flush=True)
        if number % 250 == 0 or number == positions:
            print(f"{number:,} positions:", ", ".join(f"{what} {count:,}" for what, count in counts.items()))
    raise typer.Exit(counts["the package differs"] + counts["the compiled engine differs"] > 0)


if __name__ == "__main__":
    typer.run(main)
