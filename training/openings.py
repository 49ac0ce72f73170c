"""Prints a list of balanced openings, for a file in `bot/games/<game>/balanced/`.

A candidate is random. It is kept if the game's own engine finds it level in a short search and again in each
longer one, and if no opening that is already kept leads to the same position, however the board is turned.
"""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from bot.games import balanced
from bot.games.balanced import Line
from bot.games.cells import Cell, all_cells
from bot.games.contract import Options
from bot.games.gomoku import fair
from bot.games.gomoku.rules import Position, Rule
from bot.games.registry import GAMES, AnyGame
from bot.games.reversi import rules as reversi

REVERSI_MOVES = 8
SEARCHES = ((0.0, 0.08), (0.15, 0.05), (1.0, 0.04))
"""Each one's share of `--seconds`, and how far from even it may find the chances."""


def reversi_candidates(rng: Random) -> Iterator[tuple[Line, reversi.Position]]:
    while True:
        position = reversi.start(Options(reversi.SIZE), rng)
        line: list[Cell] = []
        while len(line) < REVERSI_MOVES and position.turn == len(line) % 2:
            line.append(rng.choice(reversi.legal_cells(position)))
            position = reversi.place(position, position.turn, line[-1])
        if len(line) == REVERSI_MOVES and position.turn == reversi.BLACK:
            yield tuple(line), position


def gomoku_candidates(rule: Rule, rng: Random) -> Iterator[tuple[Line, Position]]:
    """To make up for black's having the move, white's two stones are side by side and black's are on no line."""
    while True:
        position = Position(rule=rule)
        for _stone in range(3):
            position = replace(position, stones=(*position.stones, fair.any_stone(position, rng)))
        first, white, second = position.stones
        beside = [
            cell for cell in position.allowed if max(abs(cell.row - white.row), abs(cell.column - white.column)) == 1
        ]
        down, right = abs(first.row - second.row), abs(first.column - second.column)
        if 0 not in (down, right, down - right):
            yield (line := (*position.stones, rng.choice(beside))), Position(line, rule)


def level_ones(game: AnyGame, candidates: Iterator[tuple[Line, Any]], seconds: float) -> Iterator[Line]:
    size, began = game.sizes[0], (time.monotonic(), time.process_time())
    seen: set[tuple[object, ...]] = set()

    def is_level(position: Any, share: float, slack: float) -> bool:
        """On a busy machine a search is given longer, so that it gets about its share of processor time."""
        slowness = (time.monotonic() - began[0]) / max(time.process_time() - began[1], 1e-3)
        return abs(game.engine.judge(position, seconds * share * slowness).chance - 0.5) <= slack

    for line, position in candidates:
        if all(is_level(position, share, slack) for share, slack in SEARCHES):
            images = balanced.images(all_cells(size), size)
            shapes = {tuple(game.rules.piece(position, cell) for cell in image) for image in images}
            if seen.isdisjoint(shapes):
                seen |= shapes
                yield line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("reversi", "gomoku"))
    parser.add_argument("--rule", type=Rule, choices=list(Rule), default=Rule.FREESTYLE, help="for Gomoku")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=0.3, help="of processor time, for the longest search")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    game, rng = GAMES[given.game], Random(given.seed)
    game.engine.warm_up()
    candidates = gomoku_candidates(given.rule, rng) if game.name == "gomoku" else reversi_candidates(rng)
    for line in islice(level_ones(game, candidates, given.seconds), given.count):
        print(*line, flush=True)


if __name__ == "__main__":
    main()
