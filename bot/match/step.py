"""The one function that changes a match. It alone checks seat, turn, version and time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Protocol

from bot.errors import Refusal
from bot.games.contract import Move, Seat
from bot.games.registry import GAMES, AnyGame
from bot.i18n import _
from bot.match import actions, challenges, offers, tactics
from bot.match.actions import Action
from bot.match.model import (
    Change,
    Ending,
    Event,
    EventKind,
    Match,
    Occupant,
    Offer,
    Player,
    PositionRef,
    Proposal,
    Result,
    Status,
    duel_winner,
    require,
    seat_for,
)
from bot.match.modes import Paired
from bot.match.timing import CHALLENGE, FIRST_MOVE, SETUP, UNREACHED, UNREACHED_IN_A_TOURNAMENT, GameClock, Wait

BOARD_CHANGED = _("The board has changed. Have another look.")


class NeedsConfirmation(Exception):
    """The action would cost the player something. Ask them, and apply it again as `sure`."""


class Log(Protocol):
    """A match's earlier events."""

    def at(self, sequence: int) -> Event: ...

    def after(self, sequence: int) -> Sequence[Event]: ...


def apply(
    match: Match, state: Any, action: Action, now: float, *, log: Log, rng: Random, twin: Match | None = None
) -> Change:
    """What comes of an action, given the match's current state and, in a duel, its other half.

    Raises `Refusal` or `NeedsConfirmation`. An action that repeats one already done changes nothing.
    """
    step = _Step(match, state, action, now, log, rng, twin, GAMES[match.game])
    event = step.run()
    if event is None:
        return Change(match, step.match, step.state, (), twin)
    return Change(match, _with(step.match, version=match.version + 1), step.state, (event,), twin)


@dataclass
class _Step:
    """The work on one action. Its methods replace `match` and `state`, and return the event to log, if any."""

    match: Match
    state: Any
    action: Action
    now: float
    log: Log
    rng: Random
    twin: Match | None
    game: AnyGame

    def run(self) -> Event | None:
        match action := self.action:
            case actions.Play():
                return self._play(self._seat(), action)
            case actions.Begin():
                challenges.check_not_begun(self.match)
                return self._begin()
            case actions.Join():
                self.match = challenges.accepted(self.match, self._person(), action.twin_id)
                if any(event.kind is EventKind.CHANGE for event in self._unseen()):
                    raise Refusal(_("The terms have just changed. Have another look."))
                return self._begin()
            case actions.SeatComputer():
                self._seat()
                self.match = challenges.with_computer(self.match, action.level)
                return self._begin()
            case actions.SetOption():
                return self._change_terms(challenges.with_option(self.match, action.word, action.on), action.word)
            case actions.SetClock():
                return self._change_terms(challenges.with_clock(self.match, action.control), "clock")
            case actions.TakeSeat():
                return self._change_terms(challenges.with_challenger_in(self.match, action.seat), "seat")
            case actions.Withdraw():
                self.match, ending = challenges.withdrawn(self.match, self._person())
                return self._end(Result(ending))
            case actions.Undo():
                return self._undo(self._seat())
            case actions.Redo():
                return self._redo(self._seat())
            case actions.AskHint():
                return self._ask_hint(self._seat())
            case actions.OfferDraw():
                seat = self._seat()
                require(self.match.why_no_draw())
                if (
                    isinstance(mode := self.match.mode, Paired)
                    and min(self.match.head.turns) < mode.moves_before_a_draw
                ):
                    raise Refusal(_("A draw can be offered after move {number}.", number=mode.moves_before_a_draw))
                return self._offer(seat, Proposal.DRAW)
            case actions.AnswerOffer():
                return self._answer(self._seat(), action)
            case actions.ChangeLevel():
                return self._change_level(self._seat(), action.level)
            case actions.Pause():
                return self._pause(action)
            case actions.NoteQuestion():
                return Event(EventKind.ASK, self._seat(), action.question)
            case actions.Resign() | actions.Abandon() if self.match.exhibition:
                self._check_host()
                return self._end(Result(Ending.ABANDONED))
            case actions.Resign():
                return self._resign(self._seat())
            case actions.Abandon():
                return self._abandon(self._seat())
            case actions.Claim():
                return self._claim(self._person())
            case actions.GiveHint() if self.match.help.hint_wanted:
                self._set_help(advice=action.moves)
                return Event(EventKind.ADVICE, detail=action.moves[0])
            case actions.GiveVerdict():
                asked = self._state_in(self.log.at(tactics.mode_of(self.match).asked))
                self.match, self.state, event = tactics.judged(self.match, self.state, action.verdict, asked)
                return event
            case actions.ShowMove():
                self.match, self.state, event = tactics.with_next_move(self.match, self.state, self.rng)
                return event
            case actions.ShowSolution():
                require(self.match.why_no_move(self._seat()))
                self.match = tactics.given_up(self.match)
                return Event(EventKind.END, tactics.solver(self.match))
            case actions.SetPar():
                self._set_par(action.moves)
            case actions.Lapse():
                return self._lapse()
            case actions.CheckDeadline():
                return self._check_deadline()
            case actions.Adjudicate():
                require(self.match.why_not_playing())
                return self._end(Result(Ending.VOID) if action.void else Result(Ending.ADJUDICATED, action.winner))
            case actions.NoteShown() if (clock := self.match.timing.clock) and (action.seen or 0) >= clock.since:
                self._start_clock(action.seats)
            case actions.NoteReminded():
                self._set(timing=self.match.timing.after_reminder(self.now))
            case actions.NoteRivalEnded() if self.twin and self.twin.result:
                return self._note_rival_ended(self.twin)
            case actions.LinkRematch():
                self._set(next_id=action.match_id)
        return None

    # Who may act, and on which drawing

    def _person(self) -> Player:
        assert isinstance(self.action.by, Player)
        return self.action.by

    def _seat(self) -> Seat:
        return self.action.by if isinstance(self.action.by, int) else seat_for(self.match, self._person())

    def _check_host(self) -> None:
        if self.action.by is not None and not self.match.is_hosted_by(self._person()):
            self._seat()
        require(self.match.why_not_playing())

    def _confirm(self) -> None:
        if not self.action.sure:
            raise NeedsConfirmation

    def _unseen(self) -> Sequence[Event]:
        """The events that came after the drawing that was pressed."""
        seen = self.action.seen
        if seen is not None and seen > self.match.version:
            raise Refusal(BOARD_CHANGED)
        return () if seen is None or seen == self.match.version else self.log.after(seen)

    def _has_done(self, seat: Seat, kind: EventKind) -> bool:
        return any(event.kind is kind and event.seat == seat for event in self._unseen())

    def _check_still_meant(self, seat: Seat, move: Move, unseen: Sequence[Event]) -> None:
        """Allow a move from an older drawing only if all since is the player's own moves, which left its cell."""
        altering = [event for event in unseen if event.kind in (EventKind.MOVE, EventKind.UNDO, EventKind.REDO)]
        if not altering:
            return
        cell, rules = self.game.cell_of(move), self.game.rules
        if cell is None or any(event.kind is not EventKind.MOVE or event.seat != seat for event in altering):
            raise Refusal(BOARD_CHANGED)
        assert altering[0].parent is not None
        states = [self._state_in(event) for event in (self.log.at(altering[0].parent), *altering)]
        if len({rules.piece(rules.view(state, seat), cell) for state in states}) > 1:
            raise Refusal(BOARD_CHANGED)

    # Moves

    def _change_terms(self, changed: Match, what: str) -> Event | None:
        """Other rules begin in another position. In the queue the terms are the same for all."""
        if self.action.by is not None:
            self._seat()
            require(BOARD_CHANGED if self.match.queued else None)
        before, self.match = self.match, changed
        if changed.options == before.options:
            return None if changed == before else Event(EventKind.CHANGE, detail=what)
        self.state = self.game.rules.start(changed.options, self.rng)
        self._set_history(head=changed.head._replace(sequence=changed.version + 1), dealt_again=False)
        return Event(EventKind.CHANGE, detail=what, position=self.game.dump(self.state))

    def _begin(self) -> Event:
        if self.game.has_par(self.match.options.words) and not self.match.help.par:
            self._set_help(par=None)
        self._set(status=Status.LIVE)
        self._set_history(start=self.match.head.sequence, dealt=self.game.dealt(self.state))
        self._go_to(self.match.head, self.state)
        return Event(EventKind.BEGIN)

    def _play(self, seat: Seat, play: actions.Play) -> Event | None:
        match, game, move, unseen = self.match, self.game, play.move, self._unseen()
        own = [event.detail or "" for event in unseen if event.kind is EventKind.MOVE and event.seat == seat]
        if is_turn := game.is_turn(move):
            if move in own:
                return None
            require(match.why_no_move(seat))
            self._check_still_meant(seat, move, unseen)
        require(match.why_not_playing())
        if game.setup and play.on_snapshot and any(map(game.setup.replaces_all, own)):
            raise Refusal(BOARD_CHANGED)
        if game.setup and game.setup.replaces_all(move) and game.setup.has_handiwork(self.state, seat):
            self._confirm()

        was_arranging = self._arranging
        turns = tuple(count + (is_turn and mover == seat) for mover, count in enumerate(match.head.turns))
        self._go_to(PositionRef(match.version + 1, turns), game.rules.apply(self.state, seat, move, self.rng))
        self._set_history(undone=())
        self._set_help(advice=match.help.advice[1:] if match.help.advice[:1] == (move,) else ())
        if (offer := match.offer) and offer.seat != seat:
            self._set(declined=offer.proposal)
        elif offer and offer.proposal is Proposal.DRAW:
            self._set(offer=offer)  # Offering a draw and then moving is the usual way.
        if match.exhibition:
            self._set(mode=replace(match.exhibition, stepping=False))
        if not is_turn and self.match.due == match.due and self._arranging == was_arranging:
            self._set(timing=match.timing)  # Or a player could put off the wait for ever.
        elif match.timing.clock:
            self._set(timing=self.match.timing.after_move(seat))
        if match.tactic:
            self.match = tactics.awaiting_verdict(self.match, move)
        elif match.lesson and (wrong := match.lesson.why_wrong(move)):
            raise Refusal(wrong)
        elif match.lesson and match.lesson.is_over_after(turns[seat]):
            self._end(Result(Ending.PLAYED, seat))
        elif outcome := game.rules.outcome(self.state):
            self._end(Result(Ending.PLAYED, outcome.winner))
        elif self.twin and self.twin.void:
            self._end(Result(Ending.VOID))
        return Event(EventKind.MOVE, seat, move, game.dump(self.state), parent=match.head.sequence)

    def _undo(self, seat: Seat) -> Event | None:
        match = self.match
        if self._has_done(seat, EventKind.UNDO):
            return None
        require(match.why_no_undo())
        if not match.head.turns[seat]:
            raise Refusal(_("You have no move to take back."))
        if match.between_people:
            return self._offer(seat, Proposal.TAKEBACK)
        self._use_help()
        self._set_history(undone=(*match.history.undone, match.head))
        return self._take_back(seat)

    def _take_back(self, seat: Seat) -> Event:
        """Go back to before the seat's last turn, which takes back any replies too."""
        head = self.match.head
        sequence, turns = head.sequence, list(head.turns)
        while turns[seat] == head.turns[seat]:
            move = self.log.at(sequence)
            assert move.seat is not None and move.parent is not None and move.detail is not None
            sequence = move.parent
            turns[move.seat] -= self.game.is_turn(move.detail)
        self._go_to(PositionRef(sequence, tuple(turns)), self._state_in(self.log.at(sequence)))
        return Event(EventKind.UNDO, seat, parent=sequence)

    def _redo(self, seat: Seat) -> Event | None:
        if self._has_done(seat, EventKind.REDO):
            return None
        require(self.match.why_no_redo())
        *rest, ahead = self.match.history.undone
        self._set_history(undone=tuple(rest))
        self._go_to(ahead, self._state_in(self.log.at(ahead.sequence)))
        return Event(EventKind.REDO, seat, parent=ahead.sequence)

    def _go_to(self, head: PositionRef, state: Any) -> None:
        match, self.state = self.match, state
        advice = match.help.par if match.help.par and head.sequence == match.history.start else ()
        history = replace(match.history, head=head)
        self._set(history=history, due=self.game.rules.to_move(state), offer=None, declined=None)
        self._set_help(hint_wanted=False, advice=advice)
        if match.timing.clock:
            charged = match.timing.charged(match.due, self.now)
            wait = UNREACHED_IN_A_TOURNAMENT if match.tournament_id else UNREACHED
            self._set(timing=charged.new_turn(self.match.due, len(match.seats), match.version + 1, wait, self.now))
        self._restart_wait()

    @property
    def _arranging(self) -> bool:
        return self.game.setup is not None and self.game.setup.in_progress(self.state)

    def _state_in(self, event: Event) -> Any:
        assert event.position is not None
        return self.game.load(event.position)

    # The computer's help

    def _ask_hint(self, seat: Seat) -> Event:
        require(self.match.why_no_hint() or self.match.why_no_move(seat))
        if self._arranging:
            raise Refusal(_("Hints begin with the first turn."))
        self._use_help()
        self._set_help(hint_wanted=True)
        if self.match.tactic:
            self._set_help(advice=self.match.tactic.solution[:1])
        return Event(EventKind.HINT, seat)

    def _use_help(self) -> None:
        """In a puzzle the first help costs the chance of a record, so it must be confirmed."""
        if len(self.match.seats) == 1 and not self.match.help.used:
            self._confirm()
        self._set_help(used=True)

    def _change_level(self, seat: Seat, level: int) -> Event | None:
        match = self.match
        require(match.why_no_restart())
        if level == match.level:
            return None
        if not (match.fresh or match.help.used):
            self._confirm()
            self._set_help(used=True)
        self._set(seats=tuple(Occupant(level=level) if held.level else held for held in match.seats))
        return Event(EventKind.CHANGE, seat, f"level {level}")

    def _set_par(self, moves: tuple[Move, ...]) -> None:
        match = self.match
        at_start = match.status is Status.LIVE and match.head.sequence == match.history.start
        self._set_help(par=moves, advice=moves if at_start and not match.help.hint_wanted else match.help.advice)

    def _pause(self, pause: actions.Pause) -> Event:
        if (exhibition := self.match.exhibition) is None:
            raise Refusal(BOARD_CHANGED)
        self._check_host()
        self._set(mode=replace(exhibition, paused=pause.paused, stepping=pause.step))
        return Event(EventKind.CHANGE, detail="step" if pause.step else "pause" if pause.paused else "go on")

    # Offers

    def _offer(self, seat: Seat, proposal: Proposal) -> Event | None:
        match = self.match
        if match.offer and match.offer.proposal is proposal:
            if match.offer.seat == seat:
                return None
            if proposal is Proposal.DRAW:
                return self._end(Result(Ending.AGREED), seat)
        if too_soon := offers.why_too_soon(self.log.after(match.history.start), seat, proposal):
            raise Refusal(too_soon)
        # Whoever makes an offer is not silent. Only their first in a position counts, or offers could stall for ever.
        earlier = self.log.after(match.head.sequence)
        if seat in match.due and not any(event.kind is EventKind.OFFER and event.seat == seat for event in earlier):
            self._restart_wait()
        self._set(offer=Offer(proposal, seat, match.version + 1), declined=None)
        return Event(EventKind.OFFER, seat, proposal)

    def _answer(self, seat: Seat, answer: actions.AnswerOffer) -> Event:
        offer, seen = self.match.offer, answer.seen
        if offer is None or offer.proposal is not answer.proposal or (seen is not None and seen < offer.version):
            raise Refusal(_("That offer no longer stands."))
        if not answer.accept:
            self._set(offer=None, declined=None if offer.seat == seat else offer.proposal)
            return Event(EventKind.DECLINE, seat, offer.proposal)
        if offer.seat == seat:
            raise Refusal(_("It is for your opponent to answer."))
        return (
            self._end(Result(Ending.AGREED), seat) if offer.proposal is Proposal.DRAW else self._take_back(offer.seat)
        )

    # Time

    def _restart_wait(self) -> None:
        """Wait afresh if a person is waiting. A duellist waits only once they have finished, while the duel is open."""
        match, twin = self.match, self.twin
        if match.timing.clock:
            return
        if twin.status is Status.FINISHED and duel_winner(match, twin) is None if twin else len(match.players) > 1:
            self._set(timing=match.timing.restarted(self.now))
        elif match.timing.wait or match.timing.deadline:
            self._set(timing=match.timing.stopped())

    def _start_clock(self, shown: tuple[Seat, ...]) -> None:
        match = self.match
        grace = SETUP if self._arranging else FIRST_MOVE
        self._set(timing=match.timing.after_showing(shown, match.due, grace, self.now))

    def _note_rival_ended(self, twin: Match) -> Event:
        """A void half voids the other, unless that has yet to show whether its player is there."""
        if not self.match.result:
            if twin.void and not (self.match.fresh and twin.result and twin.result.absent):
                return self._end(Result(Ending.VOID))
            self._restart_wait()
        return Event(EventKind.WAIT)

    def _run_out(self, clock: GameClock) -> Event:
        """Only this drops a flag. A move that gets in ahead of it stands, since the delay may not be the player's."""
        due = self.match.due
        if clock.unshown:
            return self._end(Result(Ending.VOID))  # Nobody loses by a turn that they were never shown.
        if absent := tuple(seat for seat in due if clock.left[seat] is None):
            return self._end(Result(Ending.VOID, absent=absent))
        return self._end(Result(Ending.FLAGGED, 1 - due[0] if len(self.match.seats) > 1 else None))

    def _lapse(self) -> Event:
        self.match = challenges.closed(self.match)
        return self._end(Result(Ending.LAPSED))

    def _check_deadline(self) -> Event | None:
        timing = self.match.timing
        if timing.deadline is None or timing.deadline > self.now:
            return None
        if self.match.queued and timing.wait is None:
            self._set(timing=replace(timing, wait=Wait.SILENT, deadline=self.now + CHALLENGE))
            return Event(EventKind.WAIT)
        if self.match.status is Status.CHALLENGE:
            return self._lapse()
        if timing.clock:
            return self._run_out(timing.clock)
        nobody_waits = self.twin is not None and self.twin.players[0].forgotten
        self._set(timing=timing.stopped() if nobody_waits else timing.after_deadline(self.now))
        return Event(EventKind.WAIT) if self.match.timing.wait is Wait.OVERDUE else None

    def _claim(self, player: Player) -> Event:
        match, seat = self.match, self.match.seat_of(player)
        require(match.why_not_playing())
        if match.timing.wait is not Wait.OVERDUE:
            raise Refusal(_("Your opponent still has time. If they stay silent, claim the win here."))
        is_rival = self.twin is not None and self.twin.seat_of(player) is not None
        if seat in match.due or (seat is None and not is_rival):
            raise Refusal(_("Only the player who is waiting can claim the win."))
        return self._end(Result(Ending.CLAIMED, seat), seat)

    # Endings

    def _resign(self, seat: Seat) -> Event:
        require(self.match.why_not_playing())
        self._confirm()
        return self._end(Result(Ending.RESIGNED, 1 - seat if len(self.match.seats) > 1 else None), seat)

    def _abandon(self, seat: Seat) -> Event:
        """A yes that was given on an older drawing does not cover the moves made since."""
        match = self.match
        require(match.why_no_restart())
        if not match.fresh or match.history.undone:
            self._confirm()
            if self._unseen():
                raise Refusal(BOARD_CHANGED)
        self._set_help(par=match.help.par or ())
        return self._end(Result(Ending.ABANDONED), seat)

    def _end(self, result: Result, seat: Seat | None = None) -> Event:
        match = self.match
        status = Status.CLOSED if match.status is Status.CHALLENGE else Status.FINISHED
        timing = match.timing.charged(match.due, self.now).stopped()
        self._set(status=status, result=result, due=(), timing=timing, offer=None, declined=None)
        self._set_history(undone=())
        self._set_help(hint_wanted=False, advice=())
        if match.duel and self.twin and self.twin.result:
            self._set(mode=replace(match.duel, ended_second=True))
        return Event(EventKind.END, seat)

    def _set(self, **fields: Any) -> None:
        self.match = _with(self.match, **fields)

    def _set_history(self, **fields: Any) -> None:
        if _differs(self.match.history, fields):
            self._set(history=replace(self.match.history, **fields))

    def _set_help(self, **fields: Any) -> None:
        if _differs(self.match.help, fields):
            self._set(help=replace(self.match.help, **fields))


def _with(match: Match, **fields: Any) -> Match:
    """As `dataclasses.replace`, which is slow over so many fields. A move needs several."""
    assert fields.keys() <= vars(match).keys()
    changed = object.__new__(Match)
    vars(changed).update(vars(match), **fields)
    return changed


def _differs(value: object, fields: dict[str, Any]) -> bool:
    """Most moves change few fields, and looking costs far less than `replace`."""
    return any(getattr(value, name) != wanted for name, wanted in fields.items())
