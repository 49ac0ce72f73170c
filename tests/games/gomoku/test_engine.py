"""The compiled engine, held to the plain rules."""

from random import Random

import numpy as np
import pytest

from bot.games.cells import all_cells, parse_cell
from bot.games.gomoku import engine, rules
from bot.games.gomoku.rules import Position
from tests.games.gomoku.test_rules import position

pytestmark = pytest.mark.usefixtures("compiled")
strong_levels = pytest.mark.parametrize("level", [3, 4, 5])


def crowded(seed):
    """An unfinished position, with its stones in a 7×7 patch that may touch the edges."""
    rng, state = Random(seed), Position()
    top, left = rng.choice([0, 4, 8]), rng.choice([0, 4, 8])
    patch = [cell for cell in all_cells(15) if 0 <= cell.row - top < 7 and 0 <= cell.column - left < 7]
    for cell in rng.sample(patch, rng.randint(10, 34)):
        if not (following := Position((*state.stones, cell))).winning_line:
            state = following
    return state


def fives(state, side):
    """The cells where `side` would win, by the plain rules."""
    owners = state.owners
    lines = (line for line in engine.LINES if [owners.get(cell) for cell in line].count(side) == 4)
    return {cell for line in lines for cell in line if cell not in owners}


def work_for(state):
    from bot.games.gomoku import position

    return position.new_work(np.load(position.WEIGHTS_FILE), state.stones)


def test_the_engine_sees_exactly_the_fives_that_the_rules_do():
    from bot.games.gomoku import moves, patterns, position

    for seed in range(60):
        state = crowded(seed)
        work = work_for(state)
        for side in (0, 1):
            seen = {
                cell
                for cell in all_cells(15)
                if moves.threat_at(work, side, position.spot_of(cell)) == patterns.MAKES_FIVE
            }
            assert seen == fives(state, side)
            assert position.ways(work, side, patterns.MAKES_FIVE) == len(seen)
        assert all(Position((*state.stones, cell)).winning_line for cell in fives(state, state.turn))


def test_a_search_leaves_the_position_as_it_found_it():
    from bot.games.gomoku import search

    for seed in range(20):
        searched, untouched = work_for(crowded(seed)), work_for(crowded(seed))
        search.deepen(searched, search.new_table(10), 3)
        for field in ("free", "near", "neighbours", "shapes", "key", "stones"):
            assert np.array_equal(searched[field], untouched[field])


@strong_levels
def test_it_never_misses_a_win_in_one_or_the_only_block_even_with_no_time(level):
    forced = 0
    for seed in range(150):
        state = crowded(seed)
        if needed := fives(state, state.turn) or fives(state, 1 - state.turn):
            forced += 1
            assert parse_cell(engine.choose(state, level, 0, Random(seed)), 15) in needed
    assert forced > 30


@strong_levels
def test_it_finds_the_only_cell_that_stops_two_threes(level):
    state = position("f8 g8 i8 h6 h7 h9", "a1 o1 a15 o15 c14")
    assert {engine.choose(state, level, 0, Random(seed)) for seed in range(5)} == {"h8"}


def test_a_win_that_the_threat_search_claims_is_won_by_the_rules():
    from bot.games.gomoku import threats

    claimed = 0
    for seed in range(500):
        state, rng = crowded(seed), Random(seed)
        attacker, score = state.turn, threats.forced_win(work_for(state), 1)
        if threats.WIN - score - len(state.stones) in range(5, 12):
            claimed += 1
            while not rules.outcome(state):
                state = rules.apply(state, state.turn, engine.choose(state, 4, 60, rng), rng)
            assert rules.outcome(state).winner == attacker, seed
    assert claimed > 10


@pytest.mark.parametrize("level", [2, 3, 4])
def test_a_level_beats_the_one_below(level):
    """Level 5 depends on the clock, so it is measured by the benchmarks."""
    wins = 0
    for seed in range(10):
        rng, state = Random(seed), Position()
        while not rules.outcome(state):
            move = engine.choose(state, level if state.turn == seed % 2 else level - 1, 60, rng)
            state = rules.apply(state, state.turn, move, rng)
        wins += rules.outcome(state).winner == seed % 2
    assert wins >= 7
