"""What happens in a tactic and in no other match. `step.apply` hands these cases here.

The player's move waits for the computer's verdict. The verdict brings a line of best play, and the replies come from
that line. So do the moves that are stepped through once the tactic is over.
"""

from dataclasses import replace
from random import Random
from typing import Any

from bot.errors import Refusal
from bot.games.contract import Move, Seat
from bot.games.registry import GAMES
from bot.games.tactics import Finding, Verdict
from bot.i18n import _
from bot.match.model import Ending, Event, EventKind, Match, PositionRef, Result, Status
from bot.match.modes import Tactic

Outcome = tuple[Match, Any, Event | None]
"""The changed match, its state, and the event to log."""


def solver(match: Match) -> Seat:
    return next(seat for seat, held in enumerate(match.seats) if held.player)


def mode_of(match: Match) -> Tactic:
    if match.tactic is None:
        raise Refusal(_("That is for puzzles. Send /puzzle for one."))
    return match.tactic


def awaiting_verdict(match: Match, move: Move) -> Match:
    """The player has just made `move`. The computer is due, whoever's turn it is by the rules."""
    return replace(_with(match, tried=move, verdict=None), due=(1 - solver(match),))


def judged(match: Match, state: Any, verdict: Verdict, asked: Any) -> Outcome:
    """`asked` is the state before the move. A move that is not proved either way is taken back, at no cost."""
    match, seat = _with(match, verdict=verdict, ahead=verdict.line), solver(match)
    if verdict.finding is Finding.UNCLEAR:
        turns = tuple(count - (mover == seat) for mover, count in enumerate(match.head.turns))
        before = PositionRef(mode_of(match).asked, turns)
        return replace(_at(match, before), due=(seat,)), asked, Event(EventKind.UNDO, parent=before.sequence)
    if verdict.finding is Finding.RIGHT:
        return _go_on(match, state), state, Event(EventKind.ADVICE, detail=verdict.finding)
    won = verdict.finding is Finding.SOLVES
    return _ended(match, Result(Ending.PLAYED, seat if won else 1 - seat)), state, Event(EventKind.END)


def with_next_move(match: Match, state: Any, rng: Random) -> Outcome:
    """Make the next move of the line, for whichever side has it."""
    game, ahead = GAMES[match.game], mode_of(match).ahead
    if not ahead:
        return match, state, None
    (mover,), parent = game.rules.to_move(state), match.head
    state = game.rules.apply(state, mover, ahead[0], rng)
    turns = tuple(count + (seat == mover) for seat, count in enumerate(parent.turns))
    match = _at(_with(match, ahead=ahead[1:]), PositionRef(match.version + 1, turns))
    event = Event(EventKind.MOVE, mover, ahead[0], game.dump(state), parent.sequence)
    return match if match.result else _go_on(match, state), state, event


def given_up(match: Match) -> Match:
    """Over, with its solution ahead."""
    shown = _with(match, tried=None, verdict=None, ahead=mode_of(match).solution, revealed=True)
    return _ended(shown, Result(Ending.RESIGNED, 1 - solver(match)))


def _go_on(match: Match, state: Any) -> Match:
    """After a right move, or a reply to one."""
    due, seat = GAMES[match.game].rules.to_move(state), solver(match)
    if not due:
        return _ended(match, Result(Ending.PLAYED, seat))
    if seat in due:
        match = _with(match, asked=match.head.sequence, solution=mode_of(match).ahead, ahead=())
    return replace(match, due=due)


def _with(match: Match, **fields: Any) -> Match:
    return replace(match, mode=replace(mode_of(match), **fields))


def _at(match: Match, head: PositionRef) -> Match:
    return replace(match, history=replace(match.history, head=head))


def _ended(match: Match, result: Result) -> Match:
    help_ = replace(match.help, hint_wanted=False, advice=())
    return replace(match, status=Status.FINISHED, result=result, due=(), help=help_)
