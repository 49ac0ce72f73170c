"""Every lesson can be done as it says, and what it calls right or wrong is so."""

from itertools import permutations
from random import Random

import pytest

from bot.games.bandera import engine as bandera_engine
from bot.games.registry import GAMES

LESSONS = {f"{game.name} {n}": (game, lesson) for game in GAMES.values() for n, lesson in enumerate(game.lessons, 1)}


def after(name, *moves):
    game, lesson = LESSONS[name]
    state = lesson.start
    for move in moves:
        state = game.rules.apply(state, 0, move, Random())
    return state


def right(name):
    lesson = LESSONS[name][1]
    return {*lesson.solution, *lesson.as_good}


def moves_that(name, holds):
    game, lesson = LESSONS[name]
    return {move for move in game.rules.legal_moves(lesson.start, 0) if holds(after(name, move))}


def test_each_game_has_three_to_five():
    assert all(3 <= len(GAMES[name].lessons) <= 5 for name in ("bandera", "reversi", "gomoku", "battleship"))


@pytest.mark.parametrize("name", LESSONS)
def test_the_turn_stays_the_learners_in_any_order_of_right_moves(name):
    game, lesson = LESSONS[name]
    assert game.load(game.dump(lesson.start)) == lesson.start
    for line in [*permutations(lesson.solution), *((move,) for move in lesson.as_good)]:
        last = after(name, *line)
        assert lesson.is_over_after(len(line)) or game.rules.outcome(last).winner == 0


@pytest.mark.parametrize("name", [name for name in LESSONS if name.startswith("bandera")])
def test_a_bandera_lesson_is_solved_in_par(name):
    lesson = LESSONS[name][1]
    assert after(name, *lesson.solution).solved
    assert len(bandera_engine.par(lesson.start)) == len(lesson.solution)


def test_reversis_right_moves_are_the_only_ones_that_do_what_is_asked():
    rules, corners = GAMES["reversi"].rules, {"a1", "h1", "a8", "h8"}
    assert moves_that("reversi 1", bool) == right("reversi 1")
    assert moves_that("reversi 2", lambda state: state.counts[1] == 0) == right("reversi 2")
    assert moves_that("reversi 3", bool) & corners == right("reversi 3")
    gives_a_corner = moves_that("reversi 4", lambda state: corners.intersection(rules.legal_moves(state, 1)))
    assert (len(gives_a_corner), moves_that("reversi 4", bool) - gives_a_corner) == (2, right("reversi 4"))


def test_gomokus_right_moves_are_the_only_ones_that_do_what_is_asked():
    def fives(state, colour):
        return sum(state.would_win(cell, colour) for cell in state.allowed if 4 <= min(cell) <= max(cell) <= 10)

    assert moves_that("gomoku 1", lambda state: state.winning_line) == right("gomoku 1")
    assert moves_that("gomoku 2", lambda state: not fives(state, 1)) == right("gomoku 2")
    assert moves_that("gomoku 3", lambda state: fives(state, 0) == 2) == right("gomoku 3")


def test_battleships_lessons_each_sink_a_ship_and_the_last_wins():
    assert [len(after(f"battleship {n}", *right(f"battleship {n}")).seas[1].sunk) for n in (1, 2, 3)] == [1, 1, 10]
