"""Delivery's transactions: what is left to draw, and what came of drawing it."""

from collections.abc import Mapping
from dataclasses import replace

from bot.delivery.platform import Platform
from bot.referee import daily, log, studies, waiting
from bot.screens.scene import Scene
from bot.storage import boards, chats, matches
from bot.storage.database import Transaction
from bot.storage.models import Board, BoardState, Notice, Place, Purpose, Style


def outstanding(tx: Transaction, board_id: int, platforms: Mapping[str, Platform]) -> Scene | None:
    """What a board should show, if it is behind and its platform is up."""
    board = boards.get(tx, board_id)
    if board is None or board.shown == board.revision or board.chat.platform not in platforms:
        return None
    match, platform = matches.get(tx, board.match_id), platforms[board.chat.platform]
    scene = Scene(
        log.sight(tx, match, board.viewer),
        board,
        platform.limits,
        study=studies.of_board(tx, match, board) if board.purpose in (Purpose.REVIEW, Purpose.REPLAY) else None,
        standing=daily.standing(tx, match, board.chat),
        start_link=next((each.start_link for each in (platform, *platforms.values()) if each.start_link), None),
    )
    follows = scene.live and board.purpose is Purpose.PLAY and (scene.display.grid.focus or scene.hint)
    if follows and (window := scene.window_stored_at(scene.window.corner)) != board.window:
        boards.note(tx, board, window=window)
    return scene


def posted(tx: Transaction, board: Board, message: str) -> None:
    """If the chat has moved meanwhile, the id belongs to the old one."""
    if chats.find(tx, board.chat.platform, board.chat.address):
        boards.note(tx, board, message=message, cause=None)


def shown(tx: Transaction, board: Board) -> None:
    boards.note(tx, board, shown=board.revision)


def noticed(tx: Transaction, board: Board, message: str | None, *, delivered: bool) -> None:
    """The notice's message is kept as a retired board, so that a reply to it reaches the same game."""
    matches.lock(tx, board.match_id)
    current = boards.get(tx, board.id)
    if current and current.notice is board.notice:
        boards.note(tx, board, notice=None)
    if current and message and current.chat.address == board.chat.address:
        boards.add(tx, replace(current, message=message, notice=None, state=BoardState.RETIRED, revision=0, shown=0))
    if current and delivered and board.notice is Notice.REMINDER:
        waiting.reminded(tx, board.match_id)


def message_gone(tx: Transaction, board: Board) -> None:
    boards.note(tx, board, message=None)


def deleted(tx: Transaction, board: Board) -> None:
    boards.note(tx, board, message=None, shown=board.revision)


def thread_gone(tx: Transaction, board: Board) -> None:
    """Post the board again in the chat that held its topic."""
    boards.note(tx, board, thread=None, message=None)


def pictures_refused(tx: Transaction, board: Board) -> None:
    """Switch the board's chat to the emoji style."""
    if chat := chats.find(tx, board.chat.platform, board.chat.address):
        boards.redraw_chat(tx, chats.save(tx, replace(chat, style=Style.EMOJI)))


def unreachable(tx: Transaction, board: Board) -> None:
    """Stop drawing there until someone uses the board again. The game is kept."""
    matches.lock(tx, board.match_id)
    if (current := boards.get(tx, board.id)) and current.revision == board.revision:
        state = BoardState.UNREACHABLE if board.state is BoardState.ACTIVE else board.state
        boards.note(tx, board, state=state, shown=board.revision)
        if board.notice is Notice.REMINDER and board.chat.private:
            # Or a player could put off losing by blocking the bot.
            waiting.reminded(tx, board.match_id)
        elif board.notice is Notice.REMINDER:
            waiting.remind_in_private(tx, board.match_id)


def chat_moved(tx: Transaction, place: Place, address: str) -> None:
    """Games and records follow a chat to its new address, where its boards are posted again."""
    chat = chats.find(tx, place.platform, place.chat)
    if chat is None or address == place.chat:
        return
    boards.forget_messages(tx, chat)
    boards.redraw_chat(tx, chat)
    if early := chats.find(tx, place.platform, address):
        chats.absorb(tx, chat, early)
    chats.save(tx, replace(chat, address=address))
