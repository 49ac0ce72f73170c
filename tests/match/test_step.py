"""What comes of each action, with no database and no chat."""

import pytest

from bot.errors import Refusal
from bot.games.bandera.engine import greedy
from bot.match import actions as do
from bot.match.model import Ending, Event, EventKind, Offer, Proposal, Result, Status
from bot.match.modes import Daily, Exhibition, Invited, Paired
from bot.match.step import NeedsConfirmation
from tests.conversations.playing import WIPEOUT
from tests.match.table import COMPUTER, ELK, FOX, OWL, Table


@pytest.fixture
def people():
    return Table("reversi", FOX, OWL).begin()


@pytest.fixture
def puzzle():
    return Table("bandera", FOX).begin()


def refusal(table, action):
    with pytest.raises(Refusal) as refused:
        table.act(action)
    return str(refused.value)


def test_a_move_logs_the_whole_position_and_passes_the_turn(people):
    change = people.play("f5")
    assert change.events == (Event(EventKind.MOVE, 0, "f5", people.game.dump(change.state), parent=0),)
    assert (change.match.version, change.match.head, change.match.due) == (2, (2, (1, 0)), (1,))
    assert change.state.counts == (4, 1)


def test_the_last_move_ends_the_match(people):
    assert people.play(*WIPEOUT).ends_match
    assert (people.match.status, people.match.result) == (Status.FINISHED, Result(Ending.PLAYED, 0))
    assert refusal(people, do.Resign(by=FOX, sure=True)) == "This game is over."


def test_only_the_player_who_is_due_moves(people):
    assert refusal(people, do.Play("f5", by=OWL)) == "It is not your turn."
    assert "someone else's game" in refusal(people, do.Play("f5", by=ELK))


def test_a_press_that_arrives_twice_moves_once(people):
    first = people.act(press := do.Play("f5", by=FOX, seen=1))
    second = people.act(press)
    assert (second.match, second.events) == (first.match, ())


@pytest.mark.parametrize("seen", [1, 2, 4])
def test_a_move_counts_only_from_a_drawing_that_showed_the_opponents_reply(people, seen):
    people.play("f5", "d6")
    assert "The board has changed" in refusal(people, do.Play("c3", by=FOX, seen=seen))
    assert people.act(do.Play("c3", by=FOX, seen=3)).match.head.turns == (2, 1)


def test_quick_taps_on_one_drawing_count_while_their_cells_are_unchanged(puzzle):
    first, *others = puzzle.state.colours
    cells = dict(zip(["b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"], others, strict=True))
    changed = next(cell for cell, colour in cells.items() if colour == first)
    unchanged = next(cell for cell, colour in cells.items() if colour != first)
    puzzle.act(do.Play("a1", by=FOX, seen=1))
    assert "The board has changed" in refusal(puzzle, do.Play(changed, by=FOX, seen=1))
    assert puzzle.act(do.Play(unchanged, by=FOX, seen=1)).match.head.turns == (2,)


def test_undo_takes_back_the_computers_reply_too_and_redo_restores_both():
    table = Table("reversi", FOX, COMPUTER).begin()
    start, played = table.state, table.play("f5", "d6")
    undone = table.act(do.Undo(by=FOX))
    assert (undone.state, undone.match.head, undone.match.help.used) == (start, (0, (0, 0)), True)
    redone = table.act(do.Redo(by=FOX))
    assert (redone.state, redone.match.history) == (played.state, played.match.history)


def test_a_new_move_leaves_nothing_to_redo(puzzle):
    puzzle.play("a1")
    puzzle.act(do.Undo(by=FOX, sure=True))
    puzzle.play("b2")
    assert refusal(puzzle, do.Redo(by=FOX)) == "There is nothing to redo."


@pytest.mark.parametrize("action", [do.Undo, do.AskHint])
def test_only_the_first_help_in_a_puzzle_needs_confirming(puzzle, action):
    puzzle.play("a1", "c3")
    with pytest.raises(NeedsConfirmation):
        puzzle.act(action(by=FOX))
    assert puzzle.act(action(by=FOX, sure=True)).match.help.used
    assert puzzle.act(action(by=FOX)).events


@pytest.mark.parametrize("action", [do.Undo, do.AskHint])
def test_the_daily_puzzle_gives_no_help(action):
    table = Table("bandera", FOX, mode=Daily(1)).begin()
    table.play("a1")
    assert refusal(table, action(by=FOX, sure=True)) == "The daily puzzle has no hints or undo."


def test_hints_follow_the_par_until_the_player_leaves_it(puzzle):
    par = tuple(greedy(puzzle.state))
    puzzle.act(do.SetPar(par))
    puzzle.play(par[0])
    assert puzzle.act(do.AskHint(by=FOX, sure=True)).match.hint == par[1]
    puzzle.play("a1" if par[1] != "a1" else "c3")
    asked = puzzle.act(do.AskHint(by=FOX)).match
    assert (asked.hint, asked.computer_due) == (None, True)
    assert puzzle.act(do.GiveHint(("b2",))).match.hint == "b2"


def test_a_hint_that_is_no_longer_wanted_is_dropped(puzzle):
    puzzle.act(do.AskHint(by=FOX, sure=True))
    ended = puzzle.act(do.Resign(by=FOX, sure=True)).match
    assert puzzle.act(do.GiveHint(("b2",))).match == ended


def test_a_match_begins_only_once(people):
    people.act(do.Resign(by=OWL, sure=True))
    assert "already begun" in refusal(people, do.Begin())


def test_a_takeback_needs_the_opponents_consent(people):
    start = people.state
    people.play("f5", "d6")
    assert people.act(do.Undo(by=FOX)).match.offer == Offer(Proposal.TAKEBACK, 0, 4)
    assert refusal(people, do.AnswerOffer(Proposal.TAKEBACK, True, by=FOX)) == "It is for your opponent to answer."
    assert people.act(do.AnswerOffer(Proposal.TAKEBACK, True, by=OWL)).state == start


def test_a_draw_offer_outlasts_its_makers_move_and_not_the_opponents(people):
    people.act(do.OfferDraw(by=FOX))
    assert people.play("f5").match.offer == Offer(Proposal.DRAW, 0, 2)
    answered = people.play("d6").match
    assert (answered.offer, answered.declined) == (None, Proposal.DRAW)


def test_two_draw_offers_agree(people):
    people.act(do.OfferDraw(by=FOX))
    assert people.act(do.OfferDraw(by=OWL)).match.result == Result(Ending.AGREED)


def test_a_yes_to_an_earlier_offer_does_not_accept_a_later_one(people):
    people.act(do.OfferDraw(by=FOX))
    people.act(do.AnswerOffer(Proposal.DRAW, False, by=FOX))
    people.act(do.OfferDraw(by=FOX))
    assert refusal(people, do.AnswerOffer(Proposal.DRAW, True, by=OWL, seen=2)) == "That offer no longer stands."


def test_resigning_needs_confirming_and_gives_the_opponent_the_win(people):
    with pytest.raises(NeedsConfirmation):
        people.act(do.Resign(by=FOX))
    assert people.act(do.Resign(by=FOX, sure=True)).match.result == Result(Ending.RESIGNED, 1)


def test_a_game_between_people_cannot_be_abandoned(people):
    assert refusal(people, do.Abandon(by=FOX, sure=True)) == "Finish or resign this game first."


def test_a_challenge_to_a_username_seats_only_its_owner():
    table = Table("reversi", None, FOX).issue(username="owl")
    assert "for someone else" in refusal(table, do.Join(by=ELK))
    assert "your own challenge" in refusal(table, do.Join(by=FOX))
    joined = table.act(do.Join(by=OWL)).match
    assert (joined.status, joined.players, joined.challenge.username) == (Status.LIVE, [OWL, FOX], None)


@pytest.mark.parametrize(("person", "ending"), [(FOX, Ending.CANCELLED), (OWL, Ending.DECLINED)])
def test_a_closed_challenge_keeps_neither_its_code_nor_the_username(person, ending):
    table = Table("reversi", FOX, None, mode=Invited("CODE")).issue(username="owl")
    closed = table.act(do.Withdraw(by=person)).match
    assert (closed.status, closed.result) == (Status.CLOSED, Result(ending))
    assert (closed.mode, closed.challenge.username) == (Invited(), None)


def test_a_step_lets_a_paused_exhibition_make_one_move():
    table = Table("reversi", COMPUTER, COMPUTER, mode=Exhibition(FOX.id)).begin()
    assert "someone else's game" in refusal(table, do.Pause(by=OWL))
    assert not table.act(do.Pause(by=FOX)).match.computer_due
    assert table.act(do.Pause(step=True, by=FOX)).match.computer_due
    assert not table.play("f5").match.computer_due


def test_an_arena_game_cannot_be_agreed_drawn_at_once():
    table = Table("gomoku", FOX, OWL, mode=Paired(1, moves_before_a_draw=2)).begin()
    table.play("a1", "b1", "a2")
    with pytest.raises(Refusal, match="after move 2"):
        table.act(do.OfferDraw(by=FOX))
    table.play("b2")
    assert table.act(do.OfferDraw(by=FOX)).match.offer
