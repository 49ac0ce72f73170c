"""The owner of notices: messages that follow a board, and ring."""

from collections.abc import Mapping
from dataclasses import replace

from bot.delivery import board_updates, tidying
from bot.delivery.drawing import Drawing
from bot.delivery.platform import DeliveryError, Platform, ThreadGone
from bot.match.actions import NoteReminded
from bot.referee import referee
from bot.screens import notices as notice_screens
from bot.storage import boards, matches
from bot.storage.database import Transaction
from bot.storage.models.messages import Board, Notice, NoticeKind


def drawing(tx: Transaction, notice: Notice, platforms: Mapping[str, Platform]) -> Drawing:
    """Nothing is sent if events have overtaken it."""
    match, board = matches.get(tx, notice.match_id), _board_before(tx, notice)
    if board is None or notice.notice is None:
        return Drawing(None)
    scene = board_updates.scene_of(tx, board, match, platforms[notice.chat.platform].limits)
    screen = notice_screens.draw(scene, notice.notice, boards.readers(tx, board).keys())
    return Drawing((lambda: screen) if screen else None, reply_to=board.message, urgent=False)


def delivered(tx: Transaction, notice: Notice) -> None:
    """One that was posted stays stored, so that a reply to it reaches its game."""
    matches.lock(tx, notice.match_id)
    current = boards.get(tx, notice.id)
    if current and current.message is None:
        boards.remove(tx, notice)
        return
    tidying.schedule(tx, current)
    if current and notice.notice is NoticeKind.REMINDER:
        referee.act(tx, matches.get(tx, notice.match_id), NoteReminded())


def failed(tx: Transaction, notice: Notice, error: DeliveryError) -> None:
    """What kept it out keeps its board out too. It goes back to waiting for that board's next drawing."""
    if isinstance(error, ThreadGone) and notice.thread and notice.notice is NoticeKind.PAIRED:
        boards.redraw(tx, notice, thread=None)  # It must stay ahead of its board.
        return
    matches.lock(tx, notice.match_id)
    boards.remove(tx, notice)
    if board := _board_before(tx, notice):
        board = replace(board, notice=board.notice or notice.notice)
        boards.update(tx, board, notice=board.notice)
        board_updates.failed(tx, board, error)


def _board_before(tx: Transaction, notice: Notice) -> Board | None:
    board = boards.get_board(tx, notice.follows_id) if notice.follows_id else None
    return board if board and board.match_id == notice.match_id else None
