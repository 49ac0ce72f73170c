"""Showing one player what the others must not see. None of it depends on a private chat."""

from dataclasses import replace

from bot.commands.table import UNKNOWN_BUTTON, Table
from bot.commands.visit import Reply, Toast
from bot.errors import Refusal
from bot.games.display import Secret
from bot.referee import allowed, log
from bot.screens.scene import Scene
from bot.storage import boards
from bot.storage.models import Board, BoardState, Match


def of_visitor(table: Table, match: Match) -> Secret | None:
    seat = table.seat()
    own_board = replace(table.board, seat=seat, menu=None)
    return Scene(log.sight(table.tx, match, seat), own_board, table.visit.limits).display.secret


def show(table: Table, argument: str) -> Reply:
    secret = of_visitor(table, table.match)
    allowed.insist(allowed.why_not_playing(table.match))
    if secret is None:
        raise Refusal(UNKNOWN_BUTTON)
    return tell(table, secret)


def tell(table: Table, secret: Secret) -> Reply:
    """In a message that only they can see, where the platform has those, and otherwise in a pop-up."""
    if not table.visit.limits.ephemeral:
        return Toast(secret.summary, alert=True)
    request = table.visit.request
    board = Board(0, table.match.id, table.visit.chat, request.place.thread, cause=request.origin, seat=table.seat())
    boards.add(table.tx, replace(board, state=BoardState.FLEETING))
    return None
