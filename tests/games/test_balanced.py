from random import Random

import pytest

from bot.games import balanced
from bot.games.contract import Options
from bot.games.registry import GAMES

LISTS = [("reversi", "", 8), ("gomoku", "freestyle", 4), ("gomoku", "standard", 4), ("gomoku", "renju", 4)]


@pytest.mark.parametrize(("name", "rule", "moves"), LISTS)
def test_every_opening_is_legal_and_new_and_leaves_black_to_move(name, rule, moves):
    game, reached, lines = GAMES[name], set(), balanced.listed(name, rule)
    for line in lines:
        state = game.rules.start(Options(game.sizes[0], frozenset({rule})), Random(0))
        for number, cell in enumerate(line):
            state = game.rules.apply(state, number % 2, str(cell), Random(0))
        assert (len(line), game.rules.to_move(state)) == (moves, (0,))
        reached.add(state)
    assert len(reached) == len(lines)


@pytest.mark.parametrize(("name", "rule", "moves"), LISTS)
def test_the_dealt_moves_lead_to_the_first_position_which_the_engine_finds_near_level(name, rule, moves, compiled):
    game, rng, leads = GAMES[name], Random(0), []
    for _deal in range(8):
        first = game.rules.start(Options(game.sizes[0], frozenset({rule, "balanced"})), rng)
        state = game.rules.start(Options(game.sizes[0], frozenset({rule})), rng)
        for number, move in enumerate(game.dealt(first)):
            state = game.rules.apply(state, number % 2, move, rng)
        assert game.look.show(state, "ab", None).grid == game.look.show(first, "ab", None).grid
        leads.append(abs(game.engine.judge(first, 0).chance - 0.5))
    assert sum(leads) / len(leads) < 0.15, "Make the lists again with training/openings.py."
