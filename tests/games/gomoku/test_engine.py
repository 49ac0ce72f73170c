"""The compiled engine, held to the plain rules."""

from dataclasses import replace
from importlib import import_module
from random import Random

import numpy as np
import pytest

from bot.games.cells import all_cells, parse_cell
from bot.games.gomoku import engine, rules
from bot.games.gomoku.rules import Position, Rule
from tests.games.gomoku.test_renju import reference_positions
from tests.games.gomoku.test_rules import position

pytestmark = pytest.mark.usefixtures("compiled")
strong_levels = pytest.mark.parametrize("level", [3, 4, 5])
every_rule = pytest.mark.parametrize("rule", Rule)


@pytest.fixture
def player(compiled):
    return import_module("bot.games.gomoku.player")


def after(state, cell):
    return replace(state, stones=(*state.stones, cell))


def crowded(seed, rule):
    """An unfinished position, with its stones in a 7×7 patch that may touch the edges."""
    rng, state = Random(seed), Position(rule=rule)
    top, left = rng.choice([0, 4, 8]), rng.choice([0, 4, 8])
    patch = [cell for cell in all_cells(15) if 0 <= cell.row - top < 7 and 0 <= cell.column - left < 7]
    for cell in rng.sample(patch, rng.randint(10, 34)):
        if not after(state, cell).winning_line:
            state = after(state, cell)
    return state


def fives(state, side):
    """The cells where `side` would win, by the plain rules."""
    owners = state.owners
    lines = (line for line in engine.LINES if [owners.get(cell) for cell in line].count(side) == 4)
    cells = {cell for line in lines for cell in line if cell not in owners}
    if side != state.turn:
        state = after(state, next(cell for cell in all_cells(15) if cell not in owners and cell not in cells))
    return {cell for cell in cells if after(state, cell).winning_line}


@every_rule
def test_the_engine_sees_exactly_the_fives_that_the_rules_do(player, rule):
    from bot.games.gomoku import patterns, work

    for seed in range(60):
        state = crowded(seed, rule)
        threats = player._work_for(state, 0)["threats"][len(state.stones)]
        for side in (0, 1):
            assert set(map(work.cell_at, np.flatnonzero(threats[side] >= patterns.MAKES_FIVE))) == fives(state, side)


def test_its_forbidden_cells_match_two_outside_referees(player):
    for state, forbidden in reference_positions():
        assert player.forbidden(state) == forbidden, state
    assert not player.forbidden(replace(state, rule=Rule.STANDARD))


def black_heavy(seed):
    """Black to move, with its stones packed so closely that false threes are common. Most of white's are elsewhere."""
    rng, side = Random(seed), 6 + seed % 4
    top, left = rng.randrange(16 - side), rng.randrange(16 - side)
    patch = [cell for cell in all_cells(15) if 0 <= cell.row - top < side and 0 <= cell.column - left < side]
    rest = [cell for cell in all_cells(15) if cell not in patch]
    count, inside = round(len(patch) * rng.uniform(0.2, 0.45)), rng.randrange(5)
    chosen = rng.sample(patch, count + inside)
    white = chosen[count:] + rng.sample(rest, count - inside)
    return Position(tuple(cell for pair in zip(chosen, white, strict=False) for cell in pair), Rule.RENJU)


@pytest.mark.parametrize("count", [100, pytest.param(10_000, marks=pytest.mark.slow)])
def test_its_forbidden_cells_match_the_plain_rules(player, count):
    found = 0
    for state in map(black_heavy, range(count)):
        assert player.forbidden(state) == set(state.forbidden), state
        found += len(state.forbidden)
    assert found > 2 * count


@every_rule
def test_a_search_leaves_the_position_as_it_found_it(player, rule):
    for seed in range(10):
        state, fields = crowded(seed, rule), ("free", "colours", "windows", "kinds", "line_threats", "key", "stones")
        work = player._work_for(state, 10)
        before = [work[field].copy() for field in fields]
        player.begin(work)
        player.deepen(work, 4, 0)
        assert all(np.array_equal(work[field], old) for field, old in zip(fields, before, strict=True))


@every_rule
@strong_levels
def test_it_never_misses_a_win_in_one_or_the_only_block_even_with_no_time(player, level, rule):
    forced = 0
    for seed in range(60):
        state = crowded(seed, rule)
        move = player.choose(state, level, 0, Random(seed))
        assert move in state.allowed
        if needed := fives(state, state.turn) or fives(state, 1 - state.turn) - set(state.forbidden):
            forced += 1
            assert move in needed
    assert forced > 10


@strong_levels
def test_it_finds_the_only_cell_that_stops_two_threes(level):
    state = position("f8 g8 i8 h6 h7 h9", "a1 o1 a15 o15 c14")
    assert {engine.choose(state, level, 0, Random(seed)) for seed in range(5)} == {"h8"}


@strong_levels
def test_white_makes_a_four_that_renju_forbids_black_to_block(player, level):
    state = replace(position("f8 g8 h6 h7 m13 a1", "j10 k11 l12 o1 a15"), rule=Rule.RENJU)
    assert str(move := player.choose(state, level, 0, Random(0))) == "i9"
    assert player.judge(after(state, move), 0)[1] == 0
    assert player.judge(replace(after(state, move), rule=Rule.FREESTYLE), 0)[1] > 0


@pytest.mark.parametrize(
    ("black", "white", "chance"),
    [
        ("e8 f8 g8 h8", "d8 a1 o1 a15", 1),
        ("e8 f8 g8 h8", "a1 o1 a15", 0),
        ("f8 g8 h8", "a1 o1 a15", 1),
        ("e8 f8 g8 h6 h7", "d8 a1 o1 a15 o15", 1),
        ("f8 g8 h8 h6 h7", "a1 o1 a15 o15", 0),
    ],
)
def test_a_short_forced_end_is_judged_certain_even_with_no_time(player, black, white, chance):
    assert player.judge(position(black, white), 0)[1] == chance


@every_rule
def test_a_win_that_it_claims_is_won_by_the_rules(player, rule):
    claimed = 0
    for seed in range(70):
        state, rng = crowded(seed, rule), Random(seed)
        attacker, began = state.turn, len(state.stones)
        if player.judge(state, 0)[1] == 1:
            while not state.winning_line:
                move = player.judge(state, 0)[0] if state.turn == attacker else player.choose(state, 4, 60, rng)
                assert move not in state.forbidden
                state = after(state, move)
            assert state.turn != attacker, seed
            claimed += len(state.stones) - began > 3
    assert claimed > 3


@every_rule
def test_ranked_moves_are_allowed_and_differ_and_the_best_is_first(player, rule):
    for state in (Position(rule=rule), *(crowded(seed, rule) for seed in range(8))):
        cells, chances = zip(*player.rank(state, 0, 3), strict=True)
        assert len(set(cells) & set(state.allowed)) == 3
        assert list(chances) == sorted(chances, reverse=True)


def test_only_the_block_is_ranked_above_a_loss(player):
    (block, chance), (_, otherwise) = player.rank(position("e8 f8 g8 h8", "d8 h7 g9"), 0, 2)
    assert (block, otherwise) == (parse_cell("i8", 15), 0)
    assert chance > 0


def test_a_judgement_with_no_time_does_not_depend_on_what_came_before(player):
    state = position("h8 i9 g10", "h9 j8")
    first = player.judge(state, 0)
    for rule in Rule:
        player.choose(replace(state, rule=rule), 5, 0.01, Random(0))
        assert player.judge(state, 0) == first
    assert 0 < first[1] < 1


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
