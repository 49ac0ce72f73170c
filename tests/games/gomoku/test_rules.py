from collections import Counter
from random import Random

import pytest

from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.gomoku import GAME, engine, rules
from bot.games.gomoku.rules import Position


def position(black, white):
    black, white = ([parse_cell(name, 15) for name in side.split()] for side in (black, white))
    stones = [None] * (len(black) + len(white))
    stones[::2], stones[1::2] = black, white
    return Position(tuple(stones))


def test_results_agree_with_openspiel_on_a_thousand_games():
    pyspiel = pytest.importorskip("pyspiel")
    game, seen = pyspiel.load_game("gomoku"), Counter()
    for seed in range(1000):
        rng = Random(seed)
        cells = rng.sample(all_cells(15), 225)
        theirs, ours = game.new_initial_state(), Position()
        for cell in cells:
            assert (theirs.current_player(),) == rules.to_move(ours)
            theirs.apply_action(cell.number(15))
            ours = rules.apply(ours, ours.turn, str(cell), rng)
            assert theirs.is_terminal() == (rules.outcome(ours) is not None), seed
            if theirs.is_terminal():
                break
        assert theirs.returns() == {0: [1, -1], 1: [-1, 1], None: [0, 0]}[rules.outcome(ours).winner], seed
        rows, columns = ({cell[axis] for cell in ours.winning_line} for axis in (0, 1))
        seen["overline"] += len(ours.winning_line) in (6, 7, 8)
        seen["edge"] += rows in ({0}, {14}) or columns in ({0}, {14})
    assert seen["overline"] > 50
    assert seen["edge"] > 30


def test_a_full_board_is_a_draw():
    black = [cell for cell in all_cells(15) if (cell.column + 2 * cell.row) % 4 < 2]
    white = [cell for cell in all_cells(15) if cell not in black]
    state = Position()
    for number in range(225):
        assert rules.outcome(state) is None
        state = rules.apply(state, number % 2, str((black, white)[number % 2][number // 2]), Random(0))
    assert rules.outcome(state).winner is None


@pytest.mark.parametrize("level", GAME.levels)
def test_a_stone_that_joins_three_and_two_wins_for_referee_and_engine_alike(level, compiled):
    before = position("c8 d8 e8 g8 h8", "a1 b1 c1 d1 o15")
    assert engine.choose(before, level, 0.05, Random(0)) == "f8"
    after = rules.apply(before, 0, "f8", Random(0))
    assert rules.outcome(after).winner == 0
    assert after.winning_line == [Cell(7, column) for column in range(2, 8)]


def test_a_line_does_not_run_round_the_edge():
    assert rules.outcome(position("m1 n1 o1 a2 b2", "a9 c9 e9 g9")) is None


def test_level_two_opens_in_the_centre_and_blocks_a_four():
    assert len(engine.LINES) == 572
    assert engine.choose(Position(), 2, 0, Random(0)) == "h8"
    assert engine.choose(position("c8 d8 e8 f8", "b8 a1 o1"), 2, 0, Random(0)) == "g8"
