"""Random games, for property tests."""

from itertools import islice, product
from random import Random

from hypothesis import strategies as st

from bot.games.contract import Options

LONGEST = 250
"""Random taps on a large puzzle would go on for ever."""


def options_for(game):
    return st.sampled_from(all_options(game))


def all_options(game):
    """Every variant with every opening, at every size."""
    choices = [frozenset(words) - {None} for words in product(*([None, *group] for group in game.groups))]
    return [Options(size, words) for words in choices for size in game.sizes_for(words)]


def playout(game, options, rng):
    state = game.rules.start(options, rng)
    for _ in range(LONGEST):
        yield state
        if not (due := game.rules.to_move(state)):
            return
        seat = rng.choice(due)
        state = game.rules.apply(state, seat, _random_move(game.rules.legal_moves(state, seat), rng), rng)


def _random_move(moves, rng):
    """A game's few worded moves come up as often as all its cells together, or arranging a fleet would never end."""
    worded = [move for move in moves if move.isalpha()]
    return rng.choice(worded if worded and rng.random() < 0.5 else moves)


@st.composite
def positions(draw, game):
    """Options and a state from anywhere in a game, its two ends more often than the rest."""
    options, rng = draw(options_for(game)), Random(draw(st.integers()))
    moves = rng.choice([0, LONGEST, *(rng.randrange(most) for most in (10, 30, 60, 60, 150, 150))])
    *_, state = islice(playout(game, options, rng), moves + 1)
    return options, state
