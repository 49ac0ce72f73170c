"""A game's clock, in the pure model."""

from dataclasses import replace

import pytest

from bot.errors import Refusal
from bot.games.bandera.engine import greedy
from bot.match import actions as do
from bot.match.model import Ending, Proposal, Result, duel_winner
from bot.match.timing import FIRST_MOVE, SETUP, UNREACHED, TimeControl
from tests.match.table import FOX, OWL, Table, duel

BLITZ = TimeControl(1, 2)


def game(name="reversi"):
    table = Table(name, FOX, None).issue()
    table.act(do.SetClock(BLITZ, by=FOX))
    table.act(do.Join(by=OWL))
    return table


def show(table):
    table.act(do.NoteShown(table.match.due, seen=table.match.version))


def think_and_play(table, *moves):
    """Each is a number of seconds, and the move that is made so long after the turn was shown."""
    for seconds, move in moves:
        show(table)
        table.now += seconds
        table.play(move)
    return table.match.timing.clock.left


def test_first_moves_are_free_and_later_ones_cost_their_time_less_the_increment():
    table = game()
    assert think_and_play(table, (40, "f5"), (30, "d6")) == (60, 60)
    assert think_and_play(table, (10, "c3"), (0.5, "d3")) == (52, 61.5)


def test_time_before_the_turn_is_shown_is_not_charged():
    table = game()
    think_and_play(table, (1, "f5"), (1, "d6"))
    table.act(do.NoteShown((0,), seen=table.match.version - 1))
    table.act(do.NoteShown((1,), seen=table.match.version))
    assert not table.wait(3600).events
    assert think_and_play(table, (5, "c3")) == (57, 60)


def test_the_flag_falls_at_the_deadline_and_once():
    table = game()
    think_and_play(table, (1, "f5"), (1, "d6"))
    show(table)
    table.now += 30
    show(table)
    assert not table.wait(29.9).events
    assert table.wait(0.1).ends_match
    assert (table.match.result, table.match.timing.clock.left) == (Result(Ending.FLAGGED, 1), (0, 60))
    assert not table.wait(60).events
    with pytest.raises(Refusal, match="over"):
        table.act(do.Play("c3", by=FOX))


def test_a_move_that_gets_in_ahead_of_the_flag_stands_with_only_its_increment():
    table = game()
    assert think_and_play(table, (1, "f5"), (1, "d6"), (60.4, "c3")) == (2, 60)
    assert not table.wait(0).events


@pytest.mark.parametrize(("moves", "absent"), [((), (0,)), (((1, "f5"),), (1,))])
def test_a_first_move_that_is_not_made_voids_the_game(moves, absent):
    table = game()
    think_and_play(table, *moves)
    show(table)
    assert not table.wait(FIRST_MOVE - 1).events
    assert table.wait(1).match.result == Result(Ending.VOID, absent=absent)


def test_a_takeback_returns_no_time_and_no_grace():
    table = game()
    think_and_play(table, (1, "f5"))
    show(table)
    table.act(do.Undo(by=FOX))
    table.act(do.AnswerOffer(Proposal.TAKEBACK, True, by=OWL))
    assert think_and_play(table, (10, "f5"), (1, "d6")) == (52, 60)
    show(table)
    table.act(do.Undo(by=OWL))
    table.now += 7
    table.act(do.AnswerOffer(Proposal.TAKEBACK, True, by=FOX))
    assert (table.match.due, table.match.timing.clock.left) == ((1,), (45, 60))
    show(table)
    assert table.wait(60).match.result == Result(Ending.FLAGGED, 0)


def test_an_offer_does_not_stop_the_clock():
    table = game()
    think_and_play(table, (1, "f5"), (1, "d6"))
    show(table)
    table.now += 59
    table.act(do.OfferDraw(by=FOX))
    assert table.wait(1).match.result == Result(Ending.FLAGGED, 1)


def test_a_turn_that_can_never_be_shown_is_lost_by_nobody():
    table = game()
    think_and_play(table, (1, "f5"), (1, "d6"))
    assert not table.wait(UNREACHED - 1).events
    assert table.wait(1).match.result == Result(Ending.VOID)


def test_a_fleet_has_its_own_grace_which_shuffling_does_not_renew():
    table = game("battleship")
    show(table)
    table.now += SETUP - 1
    table.act(do.Play("shuffle", by=FOX))
    assert table.wait(1).match.result == Result(Ending.VOID, absent=(0, 1))


def test_whoever_has_said_ready_cannot_void_a_battle_by_never_firing():
    table = game("battleship")
    table.play("ready", "ready")
    show(table)
    assert table.wait(60).match.result == Result(Ending.FLAGGED, 1)


@pytest.mark.parametrize("order", [(FOX, OWL), (OWL, FOX)])
def test_the_first_shot_has_the_whole_clock_whoever_was_ready_last(order):
    table = game("battleship")
    for player in order:
        show(table)
        table.now += SETUP - 1
        table.act(do.Play("ready", by=player))
    show(table)
    assert not table.wait(59).events
    assert table.wait(1).match.result == Result(Ending.FLAGGED, 1)


def test_a_clock_and_slow_take_each_others_place_and_the_computer_has_no_clock():
    table = Table("reversi", FOX, None).issue()
    table.act(do.SetOption("slow", True, by=FOX))
    assert not table.act(do.SetClock(BLITZ, by=FOX)).match.timing.slow
    assert table.act(do.SetOption("slow", True, by=FOX)).match.timing.clock is None
    table.act(do.SetClock(BLITZ, by=FOX))
    assert table.act(do.SeatComputer(2, by=FOX)).match.timing.clock is None


def test_nobody_joins_on_terms_that_they_have_not_seen():
    table = Table("reversi", FOX, None).issue()
    table.act(do.SetClock(BLITZ, by=FOX))
    with pytest.raises(Refusal, match="terms"):
        table.act(do.Join(by=OWL, seen=0))


def test_a_duellist_who_runs_out_of_time_loses_to_a_rival_who_is_still_solving():
    foxes, owls = duel(BLITZ)
    think_and_play(foxes, (1, greedy(foxes.state)[0]))
    show(foxes)
    foxes.wait(60)
    assert duel_winner(foxes.match, owls.match) is owls.match


def test_a_duel_that_one_never_began_has_no_winner():
    foxes, owls = duel(BLITZ)
    think_and_play(owls, (1, greedy(owls.state)[0]))
    show(foxes)
    foxes.wait(FIRST_MOVE)
    assert (foxes.match.result, owls.match.result) == (Result(Ending.VOID, absent=(0,)), Result(Ending.VOID))
    assert duel_winner(foxes.match, owls.match) is None


def test_downtime_never_gives_more_than_the_turn_began_with():
    table = game()
    think_and_play(table, (1, "f5"), (1, "d6"))
    show(table)
    table.now += 20
    table.match = replace(table.match, timing=table.match.timing.put_off(3600, table.now))
    assert table.match.timing.remaining(table.now) == 60
