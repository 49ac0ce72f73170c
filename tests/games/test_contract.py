"""What must hold for every registered game, checked on random play."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.cells import all_cells
from bot.games.registry import GAMES
from tests.games.random_play import options_for, playout, positions

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
@settings(max_examples=25)
@given(data=st.data())
def test_someone_can_move_until_there_is_an_outcome(game, data):
    for state in playout(game, data.draw(options_for(game)), Random(data.draw(st.integers()))):
        due, outcome = game.rules.to_move(state), game.rules.outcome(state)
        assert bool(due) == (outcome is None)
        assert due == tuple(seat for seat in range(game.seats) if game.rules.legal_moves(state, seat))
        assert outcome is None or outcome.winner in (None, *range(game.seats))


@every_game
@settings(max_examples=40)
@given(data=st.data())
def test_exactly_the_legal_moves_are_accepted_and_leave_the_old_state_alone(game, data):
    options, state = data.draw(positions(game))
    stored = game.dump(state)
    for seat in range(game.seats):
        legal = game.rules.legal_moves(state, seat)
        assert len(set(legal)) == len(legal)
        for move in {*legal, *map(str, all_cells(options.size))}:
            if move in legal:
                assert game.rules.apply(state, seat, move, Random(0)) != state
            else:
                with pytest.raises(Refusal):
                    game.rules.apply(state, seat, move, Random(0))
    assert game.dump(state) == stored


@every_game
@given(data=st.data(), text=st.text(max_size=8))
def test_any_text_is_a_move_or_a_refusal(game, data, text):
    state = game.rules.start(data.draw(options_for(game)), Random(0))
    try:
        assert game.rules.apply(state, 0, text, Random(0)) != state
    except Refusal as refusal:
        assert str(refusal)


@every_game
@settings(max_examples=40)
@given(data=st.data())
def test_a_state_comes_back_whole_from_storage(game, data):
    _, state = data.draw(positions(game))
    assert game.load(game.dump(state)) == state
    assert hash(game.load(game.dump(state))) == hash(state)


@every_game
@settings(max_examples=10)
@given(data=st.data(), seed=st.integers())
def test_all_chance_comes_from_the_generator(game, data, seed):
    options = data.draw(options_for(game))
    assert list(playout(game, options, Random(seed))) == list(playout(game, options, Random(seed)))


@every_game
@settings(max_examples=25)
@given(data=st.data())
def test_the_computer_and_its_hints_are_legal_given_only_a_view(game, compiled, data):
    _, state = data.draw(positions(game))
    for seat in game.rules.to_move(state):
        view = game.rules.view(state, seat)
        moves = [game.engine.choose(view, level, 0.01, Random(0)) for level in game.levels]
        assert {*moves, game.engine.advise(view, 0.01, Random(0))[0]} <= set(game.rules.legal_moves(state, seat))
