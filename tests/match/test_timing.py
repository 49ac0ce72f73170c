"""Deadlines, reminders and claims."""

import pytest

from bot.errors import Refusal
from bot.match import actions as do
from bot.match.model import Ending, Proposal, Result, Status
from bot.match.modes import Invited
from bot.match.timing import Timing, Wait, daily_is_closed, day_of
from tests.match.table import COMPUTER, ELK, FOX, OWL, START, Table

MINUTE, HOUR, DAY = 60, 3600, 86400


@pytest.mark.parametrize(("slow", "reminder", "claim"), [(False, 3 * MINUTE, 10 * MINUTE), (True, DAY, 2 * DAY)])
def test_a_claim_opens_a_set_time_after_the_reminder_was_delivered(slow, reminder, claim):
    table = Table("reversi", FOX, None).issue()
    table.act(do.SetOption("slow", slow, by=FOX))
    table.act(do.Join(by=OWL))
    assert table.wait(reminder - 1).match.timing.wait is Wait.SILENT
    assert table.wait(1).match.timing.wait is Wait.REMINDING
    table.wait(HOUR)
    table.act(do.NoteReminded())
    table.wait(claim - 1)
    with pytest.raises(Refusal, match="still has time"):
        table.act(do.Claim(by=OWL))
    table.wait(1)
    for person in (FOX, ELK):
        with pytest.raises(Refusal, match="Only the player who is waiting"):
            table.act(do.Claim(by=person))
    assert table.act(do.Claim(by=OWL)).match.result == Result(Ending.CLAIMED, 1)


def test_a_player_whom_no_reminder_reaches_gets_two_days():
    table = Table("reversi", FOX, OWL).begin()
    table.wait(3 * MINUTE)
    assert not table.wait(2 * DAY - 1).match.claimable
    assert table.wait(1).match.claimable


def test_a_late_move_closes_the_claim_and_a_late_reminder_does_not_shorten_the_next_wait():
    table = Table("reversi", FOX, OWL).begin()
    table.wait(DAY)
    table.wait(2 * DAY)
    table.play("f5")
    assert table.act(do.NoteReminded()).match.timing == Timing(False, Wait.SILENT, table.now + 3 * MINUTE)


def test_only_the_first_offer_in_a_position_puts_off_the_wait():
    table = Table("reversi", FOX, OWL).begin()
    for _ in range(2):
        table.wait(MINUTE)
        assert table.act(do.OfferDraw(by=FOX)).match.timing.deadline == START + 4 * MINUTE
        table.act(do.AnswerOffer(Proposal.DRAW, False, by=FOX))


def test_shuffling_a_fleet_does_not_put_off_the_wait_and_two_silent_players_cannot_claim():
    table = Table("battleship", FOX, OWL).begin()
    table.wait(MINUTE)
    assert table.play("shuffle").match.timing.deadline == START + 3 * MINUTE
    table.wait(DAY)
    overdue = table.wait(2 * DAY).match
    assert (overdue.timing.wait, overdue.claimable) == (Wait.OVERDUE, False)
    assert table.play("ready").match.timing.deadline == table.now + 3 * MINUTE


def test_the_computer_waits_for_ever():
    assert Table("reversi", FOX, COMPUTER).begin().play("f5", "d6").match.timing == Timing()


@pytest.mark.parametrize(("mode", "lasts"), [(None, HOUR), (Invited("CODE"), DAY)])
def test_a_challenge_lapses(mode, lasts):
    table = Table("reversi", FOX, None, mode=mode).issue()
    assert table.wait(lasts - 1).match.status is Status.CHALLENGE
    lapsed = table.wait(1).match
    assert (lapsed.status, lapsed.result, lapsed.timing) == (Status.CLOSED, Result(Ending.LAPSED), Timing())


def test_a_daily_puzzle_closes_at_a_quarter_past_midnight():
    assert [day_of(moment) for moment in (8 * DAY - 1, 8 * DAY)] == [7, 8]
    assert [daily_is_closed(7, 8 * DAY + 15 * MINUTE + off) for off in (-1, 0)] == [False, True]
