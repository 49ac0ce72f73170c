"""No input makes the Gomocup console grow without bound, or ends it."""

import tracemalloc
from itertools import chain
from random import Random

import pytest

from bot.games.gomoku import console


def replies(lines):
    return list(console.speak(lines, 2, 1, Random(0)))


def test_a_board_with_too_many_rows_is_refused_without_being_kept():
    rows = (f"{number},0,1".ljust(1000) for number in range(20_000))
    tracemalloc.start()
    try:
        answers = replies(chain(["BOARD"], rows, ["DONE", "START 15"]))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert answers == ["ERROR a board holds 225 stones, but got 20000", "OK"]
    assert peak < 2**20


def test_blank_rows_do_not_count_as_stones():
    assert replies(["BOARD", *[""] * 300, "DONE"]) == ["7,7"]


def test_a_time_too_large_for_a_float_is_taken_as_no_limit():
    assert replies([f"INFO time_left {'9' * 400}", "BEGIN"]) == ["7,7"]


@pytest.mark.parametrize("winner", [1, 2])
def test_no_move_is_made_in_a_game_that_has_been_won(winner):
    row = [f"{column},0,{winner}" for column in range(5)]
    others = [f"{2 * column},9,{3 - winner}" for column in range(5)]
    assert replies(["BOARD", *row, *others, "DONE"]) == ["ERROR the game is over: there is a winning row on the board"]
