"""`/open`, and who may open which board on the web."""

import hmac

from bot.commands import arguments
from bot.commands.context import RequestContext, addressed_board
from bot.commands.requests import Command, Page, Press, Reply, Toast
from bot.errors import Refusal
from bot.i18n import _
from bot.match.model import Player
from bot.screens import web as web_screens
from bot.storage import boards, matches, web_sessions
from bot.storage.database import Transaction
from bot.storage.models.messages import Board, MessageState

NOT_YOURS = _("You cannot open that game. Press Open under its board in the chat.")


def open_on_the_web(context: RequestContext, command: Command) -> Reply:
    """An Open button, and the link to the private chat that it may lead to, give the board's id."""
    tx, player, chat, limits = context.tx, context.player, context.chat, context.limits
    if limits.web_url is None:
        raise Refusal(_("This bot has no web board."))
    if command.text:
        board = chat_board(tx, command.text)
        if not (may_open(tx, player, board, sees_its_chat=board.chat.id == chat.id)):
            raise Refusal(NOT_YOURS)
    else:
        board = addressed_board(context, command, live_first=True).board
    match = matches.get(tx, board.match_id)
    if not limits.mini_apps and (chat.private or limits.ephemeral):
        secret = web_sessions.make_link(tx, web_sessions.add(tx, player, board))
        return Page(web_screens.private_link(player.language, match, f"{limits.web_url}#link={secret}"))
    if board.chat.id != chat.id and not chat.private:
        raise Refusal(NOT_YOURS)
    if chat.private or not isinstance(context.request, Press):
        return Page(web_screens.offer(chat.language, match, board))
    if not may_open(tx, player, board):
        web_sessions.add(tx, player, board)  # It vouches for an onlooker in the private chat.
    return Toast("", private_start=f"open{board.id}")


def chat_board(tx: Transaction, number: str) -> Board:
    """The board in a chat that has this id."""
    board = boards.get_board(tx, board_id) if (board_id := arguments.id_in(number)) else None
    if board is None or board.state is MessageState.WEB:
        raise Refusal(NOT_YOURS)
    return board


def may_open(tx: Transaction, player: Player, board: Board, *, sees_its_chat: bool = False) -> bool:
    """A board in a private chat is for its owner alone. One in a group is for the players, and whoever can see it."""
    if board.chat.private:
        return board.chat.owner_id == player.id
    if sees_its_chat and board.state is not MessageState.EPHEMERAL:
        return True
    return matches.involves(tx, board.match_id, player) or web_sessions.shows(tx, player, board.match_id)


def signed(key: bytes, board_id: str) -> str:
    """A board's id in a form that shows that it was read from the board's own button, since anyone can write a link."""
    return f"{board_id}-{hmac.new(key, f'open {board_id}'.encode(), 'sha256').hexdigest()[:20]}"
