"""Beginning a match and moving in it."""

from dataclasses import replace
from typing import Any

from bot.errors import Refusal
from bot.games.cells import Cell, read_cell
from bot.games.contract import Move, Seat
from bot.games.registry import GAMES
from bot.i18n import _
from bot.referee import allowed, endings, log, scoring, waiting
from bot.referee.pars import Pars
from bot.storage import boards, events, members
from bot.storage.database import Transaction
from bot.storage.models import Event, Kind, Match, Notice, Point, Proposal, Status

BOARD_CHANGED = _("The board has changed. Have another look.")


def begin(tx: Transaction, match: Match) -> Match:
    """Start a match whose seats are all taken."""
    if GAMES[match.game].has_par(match.options.words) and not match.par:
        match = replace(match, par=None)
        tx.chores.add(Pars.name)
    if match.chat_id and not match.between_people:
        members.admit(tx, match.chat_id, [player.id for player in match.players])
    live = arrive(tx, replace(match, status=Status.LIVE, deal=match.head.sequence), match.head, log.state_of(tx, match))
    return log.record(tx, live, Event(Kind.BEGIN))


def arrive(tx: Transaction, match: Match, point: Point, state: Any) -> Match:
    """`match` with `state`, which is stored at `point`, as its position."""
    due = GAMES[match.game].rules.to_move(state)
    if match.invited and match.slow and match.due and (told := set(due) - set(match.due)):
        boards.notify(tx, match.id, Notice.TURN, told)
    advice = match.par if match.par and point.sequence == match.deal else ()
    return waiting.restart(
        tx, replace(match, head=point, due=due, offer=None, declined=None, hint_wanted=False, advice=advice)
    )


def play(tx: Transaction, match: Match, seat: Seat, move: Move, seen: int | None = None) -> Match:
    """Make a move. `seen` is the version of the drawing that was pressed; a double tap returns `match` unchanged."""
    cell = read_cell(move)
    if cell and seen is not None and seen != match.version:
        since = events.after(tx, match, seen)
        if any(event.kind is Kind.MOVE and (event.seat, event.detail) == (seat, move) for event in since):
            return match
        allowed.insist(allowed.why_no_move(match, seat))
        if seen > match.version or not _unchanged_for(tx, match, seat, cell, since):
            raise Refusal(BOARD_CHANGED)
    allowed.insist(allowed.why_not_playing(match))

    game, offer = GAMES[match.game], match.offer
    state = game.rules.apply(log.state_of(tx, match), seat, move, tx.rng)
    event = Event(Kind.MOVE, seat, move, game.dump(state), parent=match.head.sequence)
    counts = tuple(count + (cell is not None and mover == seat) for mover, count in enumerate(match.head.moves))
    moved = replace(
        arrive(tx, match, Point(match.version + 1, counts), state),
        undone=(),
        stepping=False,
        advice=match.advice[1:] if match.advice[:1] == (move,) else (),
        # Offering a draw and then moving is the usual way; the opponent's move declines it.
        offer=offer if offer and (offer.proposal, offer.seat) == (Proposal.DRAW, seat) else None,
        declined=offer.proposal if offer and offer.seat != seat else None,
    )
    if cell is None and moved.due == match.due:
        # Or a player could shuffle their fleet for ever.
        moved = replace(moved, wait=match.wait, wake_at=match.wake_at)
    if outcome := game.rules.outcome(state):
        return endings.played_out(tx, moved, outcome, event)
    return log.record(tx, scoring.settle(tx, moved), event)


def _unchanged_for(tx: Transaction, match: Match, seat: Seat, cell: Cell, since: list[Event]) -> bool:
    """Fast fingers: only this player's own moves have altered the position, and none of them changed `cell`."""
    altering = [event for event in since if event.kind in (Kind.MOVE, Kind.UNDO, Kind.REDO)]
    if any(event.kind is not Kind.MOVE or event.seat != seat for event in altering):
        return False
    game = GAMES[match.game]
    states = [log.state_of(tx, match, event.parent) for event in altering[:1]]
    states += [game.load(event.position) for event in altering if event.position]
    return len({game.rules.piece(game.rules.view(state, seat), cell) for state in states}) <= 1
