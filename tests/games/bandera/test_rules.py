import json
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from bot.games.bandera import engine, rules
from bot.games.bandera.rules import Board
from bot.games.cells import Cell
from bot.games.contract import Options

VECTORS = json.loads(Path(__file__).with_name("vectors.json").read_text())


def board_of(rows, **traits):
    return Board(len(rows), tuple(int(digit) for row in rows for digit in row), **traits)


def test_every_vector_from_the_original_game_matches():
    assert len(VECTORS) > 100
    for vector in VECTORS:
        board = board_of(vector["start"])
        for row, column in vector["taps"]:
            board = rules.tap(board, Cell(row, column))
        assert board.colours == board_of(vector["end"]).colours, vector
        outcome = rules.outcome(board)
        assert (outcome is not None) == vector["uniform"], vector
        if "score" in vector:
            assert outcome.score == vector["score"], vector


def test_with_white_a_board_of_another_colour_is_not_solved():
    assert rules.outcome(board_of(["111"] * 3, white_only=True)) is None
    assert rules.outcome(board_of(["000"] * 3, white_only=True)).score == 9


def test_a_deal_that_is_already_solved_is_dealt_again():
    class Loaded(Random):
        deals = iter([[1] * 9, [0, 1, 2] * 3])

        def choices(self, *_, **__):
            return next(self.deals)

    assert rules.start(Options(3), Loaded()).colours == (0, 1, 2) * 3


def test_colours_are_dealt_evenly():
    rng = Random(0)
    counts = Counter(colour for _ in range(90) for colour in rules.start(Options(10), rng).colours)
    assert all(2850 < counts[colour] < 3150 for colour in rules.RING)


@pytest.mark.parametrize("words", [frozenset(), frozenset({"white"})])
@pytest.mark.parametrize("size", range(3, 11))
def test_advice_leads_to_the_end(size, words):
    rng = Random(size)
    for _ in range(5):
        board = rules.start(Options(size, words), rng)
        for move in engine.advise(board, 0.01, rng):
            board = rules.apply(board, 0, move, rng)
        assert rules.outcome(board).score > 0


def test_a_rainbow_tap_jumps_ahead_and_earlier_colours_step_back():
    board = board_of(["012", "345", "678"], rainbow=True)
    assert rules.jump(board, Cell(2, 1), Random(0)).colours == (8, 0, 1, 2, 3, 4, 5, 8, 8)
    assert rules.jump(board, Cell(2, 2), Random(0)).colours == (0, 1, 2, 3, 4, 5, 6, 7, 0)
    assert {rules.jump(board, Cell(1, 2), Random(seed)).colours[5] for seed in range(30)} == {6, 7, 8}


def test_tapping_the_rarest_colour_solves_rainbow_in_about_eleven_taps():
    rng, taps = Random(0), 0
    for _ in range(1000):
        board = rules.start(Options(3, frozenset({"rainbow"})), rng)
        while not board.solved:
            board = rules.apply(board, 0, engine.advise(board, 0, rng)[0], rng)
        taps += board.taps
    assert taps / 1000 == pytest.approx(10.6, abs=0.6)
