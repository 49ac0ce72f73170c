"""The compiled engine, held to the plain rules."""

from functools import cache
from random import Random

import numpy as np
import pytest

from bot.games.contract import Options
from bot.games.reversi import GAME, console, engine, rules
from tests.games.random_play import playout

pytestmark = pytest.mark.usefixtures("compiled")


def positions(games):
    for seed in range(games):
        yield from (state for state in playout(GAME, Options(8), Random(seed)) if state.turn is not None)


def sides(position):
    return map(np.uint64, position.sides(position.turn))


@cache
def blacks_margin(position):
    """Plain minimax."""
    if position.turn is None:
        black, white = position.counts
        return black - white + (64 - black - white) * np.sign(black - white)
    children = (rules.place(position, position.turn, cell) for cell in rules.legal_cells(position))
    return (min if position.turn else max)(blacks_margin(rules.Position(child.discs, child.turn)) for child in children)


def test_moves_and_flips_match_the_rules():
    from bot.games.reversi import bitboards

    for position in positions(40):
        own, enemy = position.sides(position.turn)
        assert bitboards.legal(*sides(position)) == rules.openings(own, enemy)
        for square in range(64):
            if not (own | enemy) >> square & 1:
                assert bitboards.flips(*sides(position), square) == rules.turned(own, enemy, 1 << square)


def test_a_disc_called_stable_is_never_turned():
    from bot.games.reversi import bitboards

    found = 0
    for seed in range(40):
        fixed = 0
        for position in playout(GAME, Options(8), Random(seed)):
            black, white = map(np.uint64, position.discs)
            assert position.discs[0] & fixed == fixed
            fixed |= int(bitboards.stable(black, ~(black | white)))
        found += fixed.bit_count()
    assert found > 40 * 20


def test_the_solver_agrees_with_plain_minimax():
    from bot.games.reversi import player

    for position in positions(12):
        if sum(position.counts) in (56, 59, 63):
            verdict, sign = player.solve(position), -1 if position.turn else 1
            assert sign * verdict.score == blacks_margin(position)
            assert blacks_margin(rules.place(position, position.turn, verdict.cell)) == blacks_margin(position)


def test_the_shorter_fforum_endgames_are_solved_exactly(reference_data):
    for line in (reference_data / "reversi" / "fforum-1-19.obf").read_text().splitlines():
        move, score, _ = console.solve(line, Random(0)).split()
        assert f"{move.upper()}:{score};" in line
        assert line.split(";")[1].endswith(score)


def test_the_evaluation_is_the_same_under_the_boards_symmetries():
    from bot.games.reversi import evaluation, workspace

    weights, work = evaluation.load_weights(), workspace.new_work()
    assert evaluation.WEIGHTS_FILE.stat().st_size < 5_000_000
    images = evaluation.images(" ".join(f"{column}{row}" for row in range(1, 9) for column in "abcdefgh"))
    for position in positions(2):
        turned = (
            [np.uint64(sum(1 << image[n] for n in range(64) if discs >> n & 1)) for discs in position.discs]
            for image in images
        )
        assert len({evaluation.evaluate(*discs, work, weights) for discs in turned}) == 1


@pytest.mark.parametrize("level", [2, 3, 4])
def test_a_level_beats_the_one_below(level):
    """Level 5 depends on the clock, so it is measured by the benchmarks."""
    wins = 0
    for seed in range(20):
        rng, position = Random(seed), rules.start(Options(8), Random(0))
        while position.turn is not None:
            move = engine.choose(position, level if position.turn == seed % 2 else level - 1, 60, rng)
            position = rules.apply(position, position.turn, move, rng)
        wins += rules.outcome(position).winner == seed % 2
    assert wins >= 14


@pytest.mark.parametrize("level", [3, 4, 5])
def test_openings_vary(level):
    def opening(rng):
        position = rules.apply(rules.start(Options(8), rng), 0, "f5", rng)
        for _ in range(5):
            position = rules.apply(position, position.turn, engine.choose(position, level, 0.01, rng), rng)
        return position

    assert len({opening(Random(seed)) for seed in range(12)}) >= 3
