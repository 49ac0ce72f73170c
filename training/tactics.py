"""Makes the bundled puzzles from the engines' own games: `python -m training.tactics GAME`.

Each game begins with a few careless moves, and is played out at level 3. If its own positions give no puzzle, those
that one tempting slip would have led to are tried.
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, repeat
from pathlib import Path
from random import Random
from typing import Any

import typer

from bot import games
from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.contract import Options
from bot.games.registry import GAMES, AnyGame
from bot.games.tactics import BUNDLE, Goal, Problem, bundled
from bot.screens.screen import TELEGRAM, WIDEST_GRID

CARELESS_MOVES, LEVEL, SLIPS_A_POSITION = 6, 3, 6
AMPLE_SECONDS = 10
"""The level stops at a depth, so a seed gives the same games on any machine."""
BAND = 200
"""In rating points."""
MOST_IN_A_BAND, MOST_DEFENCES = 0.35, 0.3
"""As shares of the set."""


def play(game: AnyGame, rng: Random) -> list[Any]:
    """The positions of one game, for as long as it goes on and fits a phone."""
    states, cells = [game.rules.start(Options(game.sizes[0]), rng)], list[Cell]()
    while (due := game.rules.to_move(states[-1])) and (not cells or fits_a_phone(cells)):
        level = 1 if len(states) <= CARELESS_MOVES else LEVEL
        move = game.engine.choose(states[-1], level, AMPLE_SECONDS, rng)
        cells.append(parse_cell(move, game.sizes[0]))
        states.append(game.rules.apply(states[-1], due[0], move, rng))
    return states[:-1]


def pieces(game: AnyGame, state: Any) -> dict[Cell, bool]:
    """For each taken cell, whether its piece is the mover's."""
    (mover,) = game.rules.to_move(state)
    owners = {cell: game.rules.piece(state, cell) for cell in all_cells(game.sizes[0])}
    return {cell: owner == mover for cell, owner in owners.items() if owner is not None}


def shape(game: AnyGame, state: Any) -> tuple[tuple[int, int, bool], ...]:
    """The same for two positions if one is the other turned, mirrored, shifted, or with its colours swapped."""
    forms, points = [], [(row, column, own) for (row, column), own in pieces(game, state).items()]
    for _turn in range(4):
        points = [(column, -row, own) for row, column, own in points]
        for form in (points, [(column, row, own) for row, column, own in points]):
            top, left = (min(point[axis] for point in form) for axis in (0, 1))
            forms.append(tuple(sorted((row - top, column - left, own) for row, column, own in form)))
    return min(forms)


def fits_a_phone(cells: list[Cell]) -> bool:
    """Whether a chat's board can show all these cells at once."""
    height, width = (max(lines) - min(lines) + 1 for lines in ([c.row for c in cells], [c.column for c in cells]))
    return height <= TELEGRAM.rows_above_a_square_window and width <= WIDEST_GRID


def slips(game: AnyGame, state: Any, rng: Random) -> Iterator[Any]:
    """The positions after a few of the moves that are in line with most of the mover's own pieces."""
    (mover,), own = game.rules.to_move(state), [cell for cell, mine in pieces(game, state).items() if mine]
    steps = [(down * far, right * far) for down in (-1, 0, 1) for right in (-1, 0, 1) for far in (1, 2)]
    near = Counter(Cell(row + down, column + right) for row, column in own for down, right in steps)
    moves = list(game.rules.legal_moves(state, mover))
    moves.sort(key=lambda move: near[game.cell_of(move) or Cell(0, 0)] + 2 * rng.random())
    return (game.rules.apply(state, mover, move, rng) for move in moves[-SLIPS_A_POSITION:])


def problems_among(game: AnyGame, states: Iterable[Any]) -> list[Problem]:
    """None of them begins on a cell of another's solution, so that they are not the same idea twice."""
    found: list[Problem] = []
    for problem in filter(None, map(game.tactics.find, states)):
        line = [parse_cell(move, game.sizes[0]) for move in problem.solution]
        fresh = all(
            problem.solution[0] not in each.solution and each.solution[0] not in problem.solution for each in found
        )
        if fresh and fits_a_phone([*pieces(game, game.tactics.read(problem.code)), *line]):
            found.append(problem)
    return found


def problems_of_a_game(game: AnyGame, rng: Random) -> list[Problem]:
    states = play(game, rng)[CARELESS_MOVES:]
    rng.shuffle(states)
    slipped = (after for before in states for after in slips(game, before, rng))
    return problems_among(game, states) or problems_among(game, slipped)


def main(name: str, count: int = 1020, seed: int = 0, keep: bool = False) -> None:
    """With `keep`, the set begins with the puzzles that it has, as far as they still count as puzzles."""
    game, rng = GAMES[name], Random(seed)
    game.engine.warm_up()
    game.tactics.warm_up()
    began = time.process_time()
    found: dict[object, Problem] = {}
    bands: Counter[int] = Counter()
    goals: Counter[Goal] = Counter()
    kept = (each for old in bundled(name) if keep for each in problems_among(game, [game.tactics.read(old.code)]))
    for problem in chain(kept, chain.from_iterable(problems_of_a_game(game, rng) for _game in repeat(None))):
        band, key = problem.rating // BAND * BAND, shape(game, game.tactics.read(problem.code))
        room = problem.goal is Goal.WIN or goals[Goal.HOLD] < MOST_DEFENCES * count
        if room and bands[band] < MOST_IN_A_BAND * count and key not in found:
            found[key] = problem
            bands[band] += 1
            goals[problem.goal] += 1
            print(problem)
        if len(found) == count:
            break
    ordered = sorted(found.values(), key=lambda problem: (problem.rating, problem.code))
    Path(games.__file__).with_name(name).joinpath(BUNDLE).write_text("".join(f"{each}\n" for each in ordered))
    print(f"{len(found)} puzzles in {time.process_time() - began:.0f} s of CPU")
    print(dict(sorted(bands.items())), {goal.value: number for goal, number in goals.items()})


if __name__ == "__main__":
    typer.run(main)
