"""Make the lists of balanced openings: `python -m training.openings reversi`, or `gomoku --rule renju`.

A candidate is mostly random. It is kept if the game's own engine finds it level in a short search and again in each
longer one, and if no opening that is already kept leads to the same position, however the board is turned.
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import Any

from bot.games import balanced
from bot.games.balanced import Line
from bot.games.cells import all_cells
from bot.games.contract import Options
from bot.games.gomoku import engine, fair
from bot.games.gomoku.rules import Position, Rule
from bot.games.registry import GAMES, AnyGame
from bot.games.reversi import rules as reversi

REVERSI_MOVES, GOMOKU_STONES = 8, 4
"""Even, so that black moves first."""
SEARCHES = ((0.01, 0.08), (0.1, 0.05), (1.0, 0.04))
"""Each one's share of `--seconds`, and how far from even it may find the chances."""


def reversi_candidates(rng: Random) -> Iterator[tuple[Line, reversi.Position]]:
    while True:
        position, line = reversi.start(Options(reversi.SIZE), rng), []
        while len(line) < REVERSI_MOVES and position.turn == len(line) % 2:
            line.append(rng.choice(reversi.legal_cells(position)))
            position = reversi.place(position, position.turn, line[-1])
        if len(line) == REVERSI_MOVES and position.turn == reversi.BLACK:
            yield tuple(line), position


def gomoku_candidates(rule: Rule, seconds: float, rng: Random) -> Iterator[tuple[Line, Position]]:
    """Few random positions are level, so the last stone is chosen to that end."""
    while True:
        position = Position(rule=rule)
        for _stone in range(GOMOKU_STONES - 1):
            position = replace(position, stones=(*position.stones, fair.any_stone(position, rng)))
        last, _lead = fair.levelling_stone(position, seconds, rng, engine.chance)
        yield (line := (*position.stones, last)), Position(line, rule)


def level_ones(game: AnyGame, candidates: Iterator[tuple[Line, Any]], seconds: float) -> Iterator[Line]:
    size = game.sizes[0]
    seen = set()
    for line, position in candidates:
        pieces = [game.rules.piece(position, cell) for cell in all_cells(size)]
        shapes = {
            tuple(pieces[cell.number(size)] for cell in image) for image in balanced.images(all_cells(size), size)
        }
        chances = ((game.engine.judge(position, seconds * share).chance, slack) for share, slack in SEARCHES)
        if seen.isdisjoint(shapes) and all(abs(chance - 0.5) <= slack for chance, slack in chances):
            seen |= shapes
            yield line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=("reversi", "gomoku"))
    parser.add_argument("--rule", type=Rule, choices=list(Rule), default=Rule.FREESTYLE, help="for Gomoku")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seconds", type=float, default=0.5, help="for the longest search of each")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    game, rng, rule = GAMES[given.game], Random(given.seed), given.rule if given.game == "gomoku" else ""
    game.engine.warm_up()
    candidates = gomoku_candidates(given.rule, given.seconds / 5, rng) if rule else reversi_candidates(rng)
    lines = [" ".join(map(str, line)) for line in islice(level_ones(game, candidates, given.seconds), given.count)]
    balanced.path_of(game.name, rule).write_text("".join(f"{line}\n" for line in sorted(lines)))


if __name__ == "__main__":
    main()
