"""Who wins a duel, and when that is certain."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.games.bandera.engine import greedy
from bot.match import actions as do
from bot.match.model import Ending, History, PositionRef, Result, duel_winner
from bot.match.timing import DAY, Timing, Wait
from tests.match.table import ELK, FOX, OWL, duel

PLAYED, RESIGNED, CLAIMED = Ending.PLAYED, Ending.RESIGNED, Ending.CLAIMED


def half(table, taps, ending, *, second):
    history, mode = History(PositionRef(0, (taps,))), replace(table.match.mode, ended_second=second)
    return replace(table.match, history=history, mode=mode, result=ending and Result(ending))


@pytest.mark.parametrize(
    ("fox_first", "owl_later", "winner"),
    [
        ((5, None), (9, None), None),
        ((5, PLAYED), (4, None), None),
        ((5, PLAYED), (5, None), FOX),
        ((5, PLAYED), (4, PLAYED), OWL),
        ((5, PLAYED), (5, PLAYED), FOX),
        ((5, PLAYED), (6, PLAYED), FOX),
        ((5, PLAYED), (1, RESIGNED), FOX),
        ((5, PLAYED), (1, CLAIMED), FOX),
        ((5, RESIGNED), (0, None), OWL),
        ((5, RESIGNED), (9, RESIGNED), OWL),
    ],
)
def test_fewer_taps_win_a_tie_goes_to_the_quicker_and_whoever_gives_up_first_loses(fox_first, owl_later, winner):
    foxes, owls = duel()
    one, other = half(foxes, *fox_first, second=False), half(owls, *owl_later, second=bool(owl_later[1]))
    won = {FOX.id: one, OWL.id: other}.get(winner and winner.id)
    assert (duel_winner(one, other), duel_winner(other, one)) == (won, won)


def test_the_tap_that_can_no_longer_win_decides_the_duel_and_ends_the_wait():
    foxes, owls = duel()
    solution = greedy(foxes.state)
    assert not foxes.play(*solution).decides_duel
    assert [owls.play("a1").decides_duel for _ in solution] == [False] * (len(solution) - 1) + [True]
    assert (owls.match.result, owls.match.timing) == (None, Timing())
    assert not owls.play("a1").decides_duel


def test_the_same_solution_found_later_loses():
    foxes, owls = duel()
    for table in (owls, foxes):
        table.play(*greedy(table.state))
    assert duel_winner(foxes.match, owls.match) is owls.match


def test_a_duellist_is_waited_for_only_once_the_rival_has_finished_and_only_the_rival_can_claim():
    foxes, owls = duel()
    assert owls.match.timing == Timing()
    foxes.play(*greedy(foxes.state))
    assert owls.match.timing.wait is Wait.SILENT
    owls.wait(DAY)
    owls.wait(2 * DAY)
    for person in (OWL, ELK):
        with pytest.raises(Refusal, match="Only the player who is waiting"):
            owls.act(do.Claim(by=person))
    assert owls.act(do.Claim(by=FOX)).decides_duel
    assert duel_winner(foxes.match, owls.match) is foxes.match
