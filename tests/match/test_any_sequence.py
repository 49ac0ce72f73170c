"""What holds for a match whatever anyone presses, on whichever drawing, and however long they wait."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from sqlalchemy import create_engine

from bot.errors import Refusal
from bot.games.bandera.engine import greedy
from bot.games.tactics import Finding, Verdict
from bot.match import actions as do
from bot.match.model import Ending, EventKind, Proposal, Status, duel_winner
from bot.match.modes import Daily, Exhibition, Invited, Retry
from bot.match.step import NeedsConfirmation
from bot.match.timing import DAY, MINUTE, TimeControl, Wait
from bot.storage import matches, people
from bot.storage.database import Transaction
from bot.storage.models.chats import User
from bot.storage.schema import metadata
from tests.conversations.playing import WIPEOUT
from tests.match.table import COMPUTER, ELK, FOX, OWL, START, Table, duel


def after(table, *moves):
    table.begin().play(*moves)
    return [table]


def with_a_clock(game, *moves):
    table = Table(game, FOX, None).issue()
    table.act(do.SetClock(TimeControl(1, 2), by=FOX))
    table.act(do.Join(by=OWL))
    if moves:
        table.play(*moves)
    return [table]


def half_over_duel():
    foxes, owls = duel()
    foxes.play(*greedy(foxes.state))
    return [owls, foxes]


OPENINGS = {
    "people": lambda: after(Table("reversi", FOX, OWL), *WIPEOUT[:2]),
    "people near the end": lambda: after(Table("reversi", FOX, OWL), *WIPEOUT[:-1]),
    "fleets": lambda: [Table("battleship", FOX, OWL).begin()],
    "challenge": lambda: [Table("reversi", FOX, None).issue(username="owl")],
    "invitation": lambda: [Table("battleship", None, FOX, mode=Invited("CODE")).issue(OWL)],
    "computer": lambda: after(Table("reversi", FOX, COMPUTER), *WIPEOUT[:4]),
    "retry": lambda: [Table("reversi", COMPUTER, FOX, mode=Retry(7, ("f5",))).begin()],
    "exhibition": lambda: [Table("reversi", COMPUTER, COMPUTER, mode=Exhibition(FOX.id)).begin()],
    "puzzle": lambda: after(Table("bandera", FOX, words=["white"]), "a1", "c3"),
    "daily": lambda: [Table("bandera", FOX, mode=Daily(7)).begin()],
    "duel": lambda: list(duel()),
    "clock": lambda: with_a_clock("reversi", *WIPEOUT[:2]),
    "fleets with a clock": lambda: with_a_clock("battleship"),
    "duel with a clock": lambda: list(duel(TimeControl(1, 2))),
    "half over duel": half_over_duel,
}
REQUESTS = [
    do.Join(),
    do.SeatComputer(2),
    do.SetOption("slow", True),
    do.SetClock(TimeControl(1, 2)),
    do.TakeSeat(0),
    do.Withdraw(),
    do.Undo(),
    do.Redo(),
    do.AskHint(),
    do.OfferDraw(),
    *(do.AnswerOffer(proposal, accept) for proposal in Proposal for accept in (True, False)),
    do.ChangeLevel(3),
    do.Pause(),
    do.Pause(step=True),
    do.Pause(paused=False),
    do.NoteQuestion("resign"),
    do.Resign(),
    do.Abandon(),
    do.Claim(),
    do.ShowSolution(),
]
BOTS_OWN = [do.GiveHint(("a1",)), do.SetPar(("a1", "b2")), do.NoteReminded(), do.NoteRivalEnded(), do.LinkRematch(9)]
BOTS_OWN += [do.GiveVerdict(Verdict(Finding.RIGHT, ())), do.ShowMove()]
FROM_OUTSIDE = [do.Adjudicate(0), do.Adjudicate(void=True), do.Lapse()]
TABLES = ("players", "matches", "seats", "blocks", "archive")

PEOPLE = st.sampled_from([FOX, OWL, ELK])
CHOICES = st.integers(0, 99)
LAGS = st.sampled_from([None, 0, 1, 3, -1])
"""How many versions old the pressed drawing is. None is a typed command."""


def test_every_action_is_tried():
    tried = {type(action) for action in REQUESTS + BOTS_OWN} | {do.Begin, do.Play, do.CheckDeadline}
    tried |= {type(action) for action in FROM_OUTSIDE} | {do.NoteShown}
    assert tried == set(do.Action.__subclasses__())


class AnySequence(RuleBasedStateMachine):
    def __init__(self, opening):
        super().__init__()
        self.tables = OPENINGS[opening]()
        self.table = self.tables[0]
        self.waiting_since = dict.fromkeys(self.tables, START)
        self.undone_from = []
        self.connection = create_engine("sqlite://").connect()
        metadata.create_all(self.connection, [metadata.tables[name] for name in TABLES])
        self.tx = Transaction(self.connection, START, Random(0))
        for player in (FOX, OWL, ELK):
            people.add_player(self.tx, "test", User(player.user_id, player.name, player.username))
        by_id = sorted(self.tables, key=lambda table: table.match.id)
        self.stored = {table: matches.add(self.tx, table.match) for table in by_id}

    def teardown(self):
        self.connection.close()
        self.connection.engine.dispose()

    @rule(choice=CHOICES)
    def whoever_is_due_moves(self, choice):
        match = self.table.match
        if match.due:
            seat = match.due[choice % len(match.due)]
            assert self.attempt(do.Play(self.move_for(seat, choice), by=match.seats[seat].player or seat))

    @rule(by=PEOPLE, seat=st.integers(0, 1), choice=CHOICES, lag=LAGS, snapshot=st.booleans())
    def anyone_presses_a_cell(self, by, seat, choice, lag, snapshot):
        move = self.move_for(seat % len(self.table.match.seats), choice)
        self.attempt(do.Play(move, snapshot, by=by, seen=self.seen(lag)))

    @rule(request=st.sampled_from(REQUESTS), by=PEOPLE, lag=LAGS, sure=st.booleans())
    def anyone_asks(self, request, by, lag, sure):
        self.attempt(replace(request, by=by, seen=self.seen(lag), sure=sure))

    @rule(by=PEOPLE, redo=st.booleans())
    def anyone_takes_back(self, by, redo):
        self.attempt(do.Undo(by=by, sure=True))
        self.attempt(do.AnswerOffer(Proposal.TAKEBACK, True, by=OWL if by is FOX else FOX))
        if redo:
            self.attempt(do.Redo(by=by))

    @rule(action=st.sampled_from(BOTS_OWN))
    def the_bot_acts(self, action):
        self.attempt(action)
        if self.table.match.status is not Status.CHALLENGE:
            assert not self.attempt(do.Begin())

    @rule(waits=st.lists(st.sampled_from([1, 3 * MINUTE, 10 * MINUTE, 2 * DAY]), min_size=1, max_size=3), by=PEOPLE)
    def time_passes_and_anyone_claims(self, waits, by):
        for seconds in waits:
            for table in self.tables:
                table.now += seconds
            self.attempt(do.CheckDeadline())
            self.attempt(do.NoteReminded())
        self.attempt(do.Claim(by=by))

    @rule(action=st.sampled_from(FROM_OUTSIDE), choice=CHOICES)
    def now_and_then_it_is_ended_from_outside(self, action, choice):
        twin = self.table.twin
        if choice % 5 == 1 and not (twin and duel_winner(self.table.match, twin.match)):
            self.attempt(action)

    @rule(lag=st.integers(0, 2))
    def a_board_is_drawn(self, lag):
        self.attempt(do.NoteShown(self.table.match.due, seen=self.seen(lag)))

    @rule()
    def look_at_the_other_half(self):
        self.table = self.table.twin or self.table

    def seen(self, lag):
        return None if lag is None else max(0, self.table.match.version - lag)

    def move_for(self, seat, choice):
        """A legal one if there is any. Every other choice heads for the end of the game."""
        table = self.table
        moves = list(table.game.rules.legal_moves(table.state, seat)) or ["a1"]
        if choice % 2 == 0 and table.match.due:
            ahead = greedy(table.state) if table.match.game == "bandera" else ["ready", WIPEOUT[-1]]
            return next((move for move in ahead if move in moves), moves[0])
        return moves[choice % len(moves)]

    def attempt(self, action):
        """Apply it, look ahead if that changed the match, and return whether it was allowed."""
        before = self.table.match
        allowed = self.checked(action)
        if self.table.match != before:
            self.look_ahead()
        return allowed

    def look_ahead(self):
        """Check everything that anyone could do next, and put the match back each time."""
        moves = [self.move_for(seat, 1) for seat in range(len(self.table.match.seats))]
        presses = [do.Play(move, seen=self.seen(lag)) for move in moves for lag in (0, 2)]
        kept = [(table, table.match, table.state, list(table.events)) for table in self.tables]
        undone_from, waiting_since = self.undone_from, self.waiting_since
        for action, by in product(REQUESTS + presses, (FOX, OWL, ELK)):
            self.undone_from, self.waiting_since = list(undone_from), dict(waiting_since)
            self.checked(replace(action, by=by, sure=True))
            for table, match, state, events in kept:
                table.match, table.state, table.events = match, state, list(events)
        self.undone_from, self.waiting_since = undone_from, waiting_since

    def checked(self, action):
        """Apply it, check what came of it, and return whether it was allowed."""
        table = self.table
        before, position, logged = table.match, table.game.dump(table.state), list(table.events)
        winner = table.twin and duel_winner(before, table.twin.match)
        try:
            change = table.act(action)
        except (Refusal, NeedsConfirmation):
            assert (table.match, table.game.dump(table.state), table.events) == (before, position, logged)
            return False
        match = change.match
        assert match.version == before.version + len(change.events)
        if before.result:
            assert (match.result, match.status, match.history) == (before.result, before.status, before.history)
        if winner:
            assert duel_winner(match, table.twin.match).id == winner.id
        if action.by is ELK:
            assert match == before
        for event in change.events:
            self.check_event(event, action, before, position)
        if change.ends_match and match.result.ending is Ending.CLAIMED:
            self.check_claim(action.by, before)
        if change.ends_match and match.result.ending is Ending.FLAGGED:
            (seat,) = before.due
            assert isinstance(action, do.CheckDeadline) and match.result.winner != seat
            assert table.now - self.waiting_since[table] >= before.timing.clock.left[seat]
        if match.head.turns != before.head.turns or match.due != before.due:
            self.waiting_since |= dict.fromkeys(
                self.tables if change.ends_match and not match.timing.clock else [table], table.now
            )
        return True

    def check_event(self, event, action, before, position):
        table = self.table
        if event.kind is EventKind.MOVE:
            assert event.seat in before.due
            assert action.by in (event.seat, before.seats[event.seat].player)
            if action.seen is not None and table.game.is_turn(event.detail):
                missed = table.events[action.seen + 1 : -1]
                assert action.seen <= before.version
                assert all(each.seat == event.seat for each in missed if each.kind is EventKind.MOVE)
            assert table.match.history.undone == ()
            self.undone_from = []
        elif event.kind is EventKind.UNDO:
            move = table.events[before.head.sequence]
            while move.seat != event.seat:
                move = table.events[move.parent]
            assert table.game.dump(table.state) == table.events[move.parent].position
            assert table.match.head.turns[event.seat] == before.head.turns[event.seat] - 1
            assert not before.between_people or action.by != before.seats[event.seat].player
            self.undone_from.append((before.head, position))
        elif event.kind is EventKind.REDO:
            assert (table.match.head, table.game.dump(table.state)) == self.undone_from.pop()

    def check_claim(self, claimant, before):
        least = 3 * DAY if before.timing.slow else 13 * MINUTE
        assert self.table.now - self.waiting_since[self.table] >= least
        assert claimant not in [before.seats[seat].player for seat in before.due]

    @invariant()
    def the_log_holds_the_position_and_counts_the_version(self):
        for table in self.tables:
            assert table.match.version == len(table.events) - 1
            assert table.events[table.match.head.sequence].position == table.game.dump(table.state)

    @invariant()
    def nothing_is_awaited_once_it_has_ended(self):
        for match in (table.match for table in self.tables if table.match.result):
            assert (match.due, match.offer, match.history.undone, match.help.advice) == ((), None, (), ())
            timing = match.timing
            assert (timing.wait, timing.deadline, timing.allowed, match.computer_due) == (None, None, None, False)

    @invariant()
    def whoever_waits_for_a_person_has_a_deadline_or_a_claim(self):
        for table in self.tables:
            match, twin = table.match, table.twin and table.twin.match
            waited_for = twin.result and not duel_winner(match, twin) if twin else len(match.players) == 2
            if match.status is Status.CHALLENGE or (match.status is Status.LIVE and (waited_for or match.timing.clock)):
                both_silent = len(match.due) == 2 and match.timing.wait is Wait.OVERDUE
                assert match.timing.deadline or match.claimable or both_silent
            else:
                assert (match.timing.deadline, match.claimable) == (None, False)

    @invariant()
    def it_comes_back_from_storage_as_it_went_in(self):
        for table in self.tables:
            matches.save(self.tx, table.match, before=self.stored[table])
            self.stored[table] = matches.get(self.tx, table.match.id)
            assert self.stored[table] == table.match


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_invariants_hold_from_every_opening(opening):
    run_state_machine_as_test(lambda: AnySequence(opening), settings=settings(max_examples=8, stateful_step_count=20))
