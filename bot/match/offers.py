"""How soon a player may repeat an offer that came to nothing."""

from collections.abc import Iterable

from bot.games.contract import Seat
from bot.i18n import Words, ngettext
from bot.match.model import Event, EventKind, Proposal

MOVES_A_REFUSAL = 2
"""The offerer's own moves to wait, for each of their offers in a row that has come to nothing."""


def why_too_soon(log: Iterable[Event], seat: Seat, proposal: Proposal) -> Words | None:
    """A granted takeback wipes the slate. A first offer that was withdrawn may have been a slip, and is free."""
    offers = moves = 0
    slip = False
    offerer = None
    for event in log:
        offerer = event.seat if event.kind is EventKind.OFFER else offerer
        if event.seat != seat:
            continue
        if event.kind is EventKind.MOVE:
            moves += 1
        elif event.kind is EventKind.UNDO and proposal is Proposal.TAKEBACK:
            offers = 0
        elif event.kind is EventKind.OFFER and event.detail == proposal:
            offers, moves, slip = offers + 1, 0, False
        elif event.kind is EventKind.DECLINE and event.detail == proposal and offerer == seat:
            slip = offers == 1
    left = offers * MOVES_A_REFUSAL - moves
    if slip or left <= 0:
        return None
    return ngettext("You can ask again after {count} more move.", "You can ask again after {count} more moves.", left)
