from random import Random

import pytest

from bot.errors import Refusal
from bot.games.battleship import rules
from bot.games.contract import Options


def arranged(*moves):
    state = rules.start(Options(10), Random(0))
    for move in moves:
        state = rules.apply(state, 0, move, Random(0))
    return state


TWO_SHIPS = ("clear", "end a1", "end d1", "end j9", "end j10")


@pytest.mark.parametrize("ends", [("c3", "c6"), ("e1", "b1"), ("a1", "a4")])
def test_one_move_does_what_three_taps_do(ends):
    by_taps = arranged(*TWO_SHIPS, "end b1", *(f"end {end}" for end in ends))
    assert arranged(*TWO_SHIPS, f"ship b1 {' '.join(ends)}") == by_taps


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("ship e5 c3 c6", "no ship on e5"),
        ("ship a1 c3 c5", "keeps its length"),
        ("ship a1 f8 i8", "may not touch"),
        ("ship a1 c3 d6", "is straight"),
        ("ship a1 c8 c11", "no c11"),
        ("ship a1 c3", "its two new ends"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason(move, reason):
    with pytest.raises(Refusal, match=reason):
        arranged(*TWO_SHIPS, move)


def test_a_fleet_that_is_ready_stays_put():
    with pytest.raises(Refusal, match="can no longer be changed"):
        arranged("ready", "ship a1 c3 c6")
