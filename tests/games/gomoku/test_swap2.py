from random import Random

import pytest

from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.gomoku import GAME, engine, fair, rules, swap2

THREE = "h8 h9 j8"


def after(moves, *words):
    state = rules.start(Options(15, frozenset({"swap2", *words})), Random(0))
    for move in moves.split():
        state = rules.apply(state, state.mover, move, Random(0))
    return state


@pytest.mark.parametrize(
    ("moves", "movers", "white"),
    [
        (f"{THREE} white a1 a2", "0001101", 1),
        (f"{THREE} black a1 a2", "0001010", 0),
        (f"{THREE} two a1 a2 white a3", "000111001", 0),
        (f"{THREE} two a1 a2 black a3", "000111010", 1),
    ],
)
def test_who_moves_at_each_step_and_who_ends_up_white(moves, movers, white):
    moves = moves.split()
    states = [after(" ".join(moves[:made])) for made in range(len(moves) + 1)]
    assert "".join(str(*rules.to_move(state)) for state in states) == movers
    assert rules.side_of(states[-1], white) == 1


@pytest.mark.parametrize(
    ("moves", "move", "reason"),
    [
        ("h8", "black", "nothing to choose"),
        (f"{THREE} black", "white", "nothing to choose"),
        (THREE, "a1", "Choose first: black / white / two."),
        (f"{THREE} two a1 a2", "two", "Choose first: black / white."),
    ],
)
def test_a_move_out_of_its_step_is_refused(moves, move, reason):
    with pytest.raises(Refusal, match=reason):
        after(f"{moves} {move}")


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *((text, "black") for text in ("black", "take black.", "⚫\ufe0f black", "чёрные", "执黑")),
        *((text, "two") for text in ("➕ add two", "+2", "two more")),
        ("⚪", "white"),
        ("b2", "b2"),
        ("b 2", "b2"),
        ("2 b", "b2"),
    ],
)
def test_a_choice_is_read_as_it_is_typed_and_never_hides_a_cell(text, move):
    assert GAME.read_move(text, 15) == move


@pytest.mark.parametrize("text", ["black white", "2", "b"])
def test_half_a_cell_or_two_colours_choose_nothing(text):
    with pytest.raises(Refusal):
        GAME.read_move(text, 15)


@pytest.mark.parametrize(
    ("moves", "white", "choice"),
    [(THREE, 0.6, "white"), (THREE, 0.4, "black"), (THREE, 0.52, "two"), (f"{THREE} two a1 a2", 0.52, "white")],
)
def test_the_computer_takes_a_clear_lead_or_else_passes_the_choice(moves, white, choice):
    assert fair.rank(after(moves), 0, Random(0), lambda *_: white)[0].best == choice


def test_the_last_stone_is_the_one_that_leaves_the_chances_nearest_to_even():
    tried = {}

    def chance(position, seconds):
        return tried.setdefault(str(position.stones[-1]), Random(str(position.stones)).random())

    placed = fair.rank(after("h8 h9"), 60, Random(0), chance)[0].best
    assert len(tried) > 20
    assert placed == min(tried, key=lambda cell: abs(tried[cell] - 0.5))


def test_the_engine_sees_which_colour_is_far_ahead(compiled):
    assert engine.choose(after("h8 a1 i8"), 1, 0, Random(0)) == swap2.BLACK
    assert engine.choose(after("a1 h8 o15"), 1, 0, Random(0)) == swap2.WHITE
