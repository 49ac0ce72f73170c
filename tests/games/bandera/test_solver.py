from concurrent.futures import ThreadPoolExecutor
from functools import cache, reduce
from itertools import product
from random import Random

import numpy as np
import pytest

from bot.games.bandera import engine, rules
from bot.games.bandera.rules import RING, Board
from bot.games.bandera.solver import solve
from bot.games.cells import all_cells


def deal(size, seed, white_only=False):
    return Board(size, tuple(Random(seed).choices(RING, k=size**2)), white_only)


@cache
def fewest_taps_to_white():
    """For every 3×3 board, by breadth-first search back from the white one. Each cell neighbours all the others."""
    boards = np.array(list(product(RING, repeat=9)))
    place_values = len(RING) ** np.arange(9)[::-1]
    children = []
    for cell in range(9):
        old = boards[:, [cell]]
        after = boards - (boards == old)
        after[:, [cell]] = old + 1
        children.append(after % len(RING) @ place_values)
    distances = np.where(boards.any(axis=1), -1, 0)
    while (distances < 0).any():
        depth = distances.max()
        distances[(distances < 0) & (distances[np.array(children)] == depth).any(axis=0)] = depth + 1
    return dict(zip(product(RING, repeat=9), distances.tolist(), strict=True))


def optimum(board):
    turned = (tuple((colour - target) % len(RING) for colour in board.colours) for target in board.targets)
    return min(fewest_taps_to_white()[colours] for colours in turned)


@pytest.mark.parametrize("white_only", [False, True])
@pytest.mark.parametrize("size", range(3, 11))
def test_a_solution_solves_the_board_at_any_effort(size, white_only):
    for seed, effort in enumerate([0, 0.001, 0.02]):
        board = deal(size, seed, white_only)
        assert reduce(rules.tap, solve(board, effort), board).solved


def test_every_position_along_a_solution_is_solved_too():
    board = deal(9, seed=1)
    for cell in solve(board, 0.01):
        board = rules.tap(board, cell)
        assert reduce(rules.tap, solve(board, 0.001), board).solved


@pytest.mark.parametrize("colour", RING)
def test_a_board_of_one_colour_needs_taps_only_if_it_must_be_white(colour):
    assert solve(Board(10, (colour,) * 100)) == []
    board = Board(10, (colour,) * 100, white_only=True)
    taps = solve(board, 0.01)
    assert bool(taps) == bool(colour)
    assert reduce(rules.tap, taps, board).solved


def test_the_last_tap_is_found_in_every_cell():
    for cell in all_cells(10):
        colours = tuple(2 if other == cell else 0 for other in all_cells(10))
        assert solve(Board(10, colours), 0) == [cell]


def test_a_deal_gets_the_same_taps_every_time_and_on_every_thread():
    boards = [deal(8, seed) for seed in range(4)]
    alone = [solve(board, 0.02) for board in boards]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda board: solve(board, 0.02), boards)) == alone


@pytest.mark.parametrize("white_only", [False, True])
def test_the_smallest_board_is_solved_in_the_fewest_taps(white_only):
    for seed in range(60):
        board = deal(3, seed, white_only)
        taps = solve(board)
        assert reduce(rules.tap, taps, board).solved
        assert len(taps) == optimum(board)


@pytest.mark.parametrize("size", [8, 10])
def test_a_little_effort_beats_greedy_play(size):
    for seed in range(3):
        board = deal(size, seed)
        assert len(solve(board, 0.02)) < len(engine.greedy(board))
