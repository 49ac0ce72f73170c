"""What must hold for every game, checked on random play."""

import re
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.games.cells import all_cells
from bot.games.registry import GAMES
from tests.games.random_play import all_options, options_for, playout, positions


class Contract:
    """A subclass runs these on whatever its `game` fixture gives."""

    @settings(max_examples=25)
    @given(data=st.data())
    def test_someone_can_move_until_there_is_an_outcome(self, game, data):
        for state in playout(game, data.draw(options_for(game)), Random(data.draw(st.integers()))):
            due, outcome = game.rules.to_move(state), game.rules.outcome(state)
            assert bool(due) == (outcome is None)
            assert due == tuple(seat for seat in range(game.seats) if game.rules.legal_moves(state, seat))
            assert outcome is None or outcome.winner in (None, *range(game.seats))

    @settings(max_examples=40)
    @given(data=st.data())
    def test_exactly_the_legal_moves_are_accepted_and_leave_the_old_state_alone(self, game, data):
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

    @given(data=st.data(), text=st.text(max_size=8))
    def test_any_text_is_a_move_or_a_refusal(self, game, data, text):
        state = game.rules.start(data.draw(options_for(game)), Random(0))
        try:
            assert game.rules.apply(state, 0, text, Random(0)) != state
        except Refusal as refusal:
            assert str(refusal)

    @settings(max_examples=40)
    @given(data=st.data())
    def test_a_state_comes_back_whole_from_storage(self, game, data):
        _, state = data.draw(positions(game))
        assert game.load(game.dump(state)) == state
        assert hash(game.load(game.dump(state))) == hash(state)

    @settings(max_examples=10)
    @given(data=st.data(), seed=st.integers())
    def test_all_chance_comes_from_the_generator(self, game, data, seed):
        options = data.draw(options_for(game))
        assert list(playout(game, options, Random(seed))) == list(playout(game, options, Random(seed)))

    @settings(max_examples=25)
    @given(data=st.data())
    def test_the_computer_and_its_hints_are_legal_given_only_a_view(self, game, compiled, data):
        _, state = data.draw(positions(game))
        for seat in game.rules.to_move(state):
            view = game.rules.view(state, seat)
            moves = [game.engine.choose(view, level, 0.01, Random(0)) for level in game.levels]
            assert {*moves, game.engine.advise(view, 0.01, Random(0))[0]} <= set(game.rules.legal_moves(state, seat))

    @settings(max_examples=25)
    @given(data=st.data())
    def test_every_turn_can_be_typed_and_every_move_fits_a_button(self, game, data):
        options, state = data.draw(positions(game))
        for seat in game.rules.to_move(state):
            for move in game.rules.legal_moves(state, seat):
                assert re.fullmatch(r"[a-z0-9 ]{1,19}", move)
                assert not game.is_turn(move) or game.read_move(move, options.size) == move

    @settings(max_examples=25)
    @given(data=st.data())
    def test_each_seat_has_a_side_of_its_own(self, game, data):
        view = game.rules.view(data.draw(positions(game))[1], None)
        assert sorted(game.side_of(view, seat) for seat in range(game.seats)) == list(range(game.seats))

    def test_every_variant_begins_soundly_with_every_opening(self, game, compiled):
        for options in all_options(game):
            if game.seats > 1 and options.words:
                for state in islice(playout(game, options, Random(1)), 8):
                    assert game.load(game.dump(state)) == state
                    for seat in game.rules.to_move(state):
                        chosen = game.engine.choose(game.rules.view(state, seat), game.levels[0], 0, Random(0))
                        assert chosen in game.rules.legal_moves(state, seat)


class TestRegisteredGames(Contract):
    @pytest.fixture(params=list(GAMES))
    def game(self, request):
        return GAMES[request.param]
