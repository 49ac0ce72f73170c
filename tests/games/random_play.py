"""Random games, for property tests."""

from random import Random

from hypothesis import strategies as st

from bot.games.contract import Options

LONGEST = 250
"""Random taps on a large puzzle would go on for ever."""


def options_for(game):
    words = st.frozensets(st.sampled_from(list(game.variants))) if game.variants else st.just(frozenset())
    return st.builds(Options, st.sampled_from(game.sizes), words)


def playout(game, options, rng):
    state = game.rules.start(options, rng)
    for _ in range(LONGEST):
        yield state
        if not (due := game.rules.to_move(state)):
            return
        seat = rng.choice(due)
        state = game.rules.apply(state, seat, rng.choice(game.rules.legal_moves(state, seat)), rng)


@st.composite
def positions(draw, game):
    """Options and a state from anywhere in a game, its two ends more often than the rest."""
    options, rng = draw(options_for(game)), Random(draw(st.integers()))
    states = list(playout(game, options, rng))
    return options, rng.choice([states[0], states[-1], *rng.choices(states, k=6)])
