"""Undo and redo. The log only grows: they move the match's head to a position that is already in it."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Seat
from bot.i18n import _
from bot.referee import allowed, log, moves
from bot.storage import events
from bot.storage.database import Transaction
from bot.storage.models import Event, Kind, Match, Point


def check(match: Match, seat: Seat) -> None:
    allowed.insist(allowed.why_no_undo(match))
    if not match.head.moves[seat]:
        raise Refusal(_("You have no move to take back."))


def undo(tx: Transaction, match: Match, seat: Seat) -> None:
    """Go back to before the last move of `seat`, taking back any replies too."""
    check(match, seat)
    sequence, counts = match.head.sequence, list(match.head.moves)
    while counts[seat] == match.head.moves[seat]:
        move = events.get(tx, match, sequence)
        assert move.seat is not None and move.parent is not None
        sequence = move.parent
        counts[move.seat] -= 1
    if not match.between_people:
        match = replace(match, undone=(*match.undone, match.head), assisted=True)
    _go_to(tx, match, Point(sequence, tuple(counts)), Event(Kind.UNDO, seat))


def redo(tx: Transaction, match: Match, seat: Seat) -> None:
    allowed.insist(allowed.why_no_redo(match))
    _go_to(tx, replace(match, undone=match.undone[:-1]), match.undone[-1], Event(Kind.REDO, seat))


def _go_to(tx: Transaction, match: Match, point: Point, event: Event) -> None:
    arrived = moves.arrive(tx, match, point, log.state_of(tx, match, point.sequence))
    log.record(tx, arrived, replace(event, parent=point.sequence))
