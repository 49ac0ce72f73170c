"""One command or press being handled: who, where, and the transaction that it runs in."""

from dataclasses import dataclass, replace

from bot.commands.requests import Request
from bot.games.contract import Seat
from bot.i18n import Words
from bot.screens.screen import Limits, Screen
from bot.storage import boards, chats, matches, players
from bot.storage.database import Transaction
from bot.storage.models import Board, BoardState, Chat, Match, Player


@dataclass(frozen=True)
class Toast:
    """A passing confirmation."""

    words: Words
    alert: bool = False
    only_if_slow: bool = False
    """After a press, leave it out unless the board will be late to show the same."""
    private_start: str | None = None


@dataclass(frozen=True)
class Remark:
    """Something that the one who asked must read."""

    words: Words


@dataclass(frozen=True)
class Page:
    screen: Screen
    personal: bool = True
    """Whether a platform that can should hide it from the rest of a group."""


Reply = Toast | Remark | Page | None
"""None when a board that is posted, or redrawn under the finger, is answer enough."""


@dataclass
class Visit:
    tx: Transaction
    request: Request
    limits: Limits
    player: Player
    chat: Chat

    def post_board(self, match: Match) -> Board:
        """Show `match` in a new message here, or in the inline message that was pressed."""
        matches.touch(self.tx, match, self.player)
        board = Board(0, match.id, self.chat, self.request.place.thread, seat=self._view_of(match))
        if match.day is not None and not self.chat.private and self.limits.ephemeral:
            board = replace(board, seat=0, state=BoardState.FLEETING)
        if not self.chat.inline:
            return boards.add(self.tx, replace(board, cause=self.request.origin))
        if pressed := boards.in_message(self.tx, self.chat, self.request.message or ""):
            self.show(pressed, match)
        return pressed or boards.add(self.tx, replace(board, message=self.request.message))

    def post_again(self, match: Match) -> None:
        """Show `match` at the bottom, in place of its other boards here."""
        earlier = boards.of_match(self.tx, match.id, self.chat)
        posted = self.post_board(match)
        for old in earlier:
            boards.note(self.tx, posted, window=old.window, notice=old.notice)
            boards.change(self.tx, old, state=BoardState.RETIRED, notice=None)

    def show(self, board: Board, match: Match) -> None:
        """Put another match in a board's message."""
        matches.touch(self.tx, match, self.player)
        seat = self._view_of(match) if board.seat is None else match.seat_of(self.player)
        boards.change(self.tx, board, match_id=match.id, seat=seat, window={}, menu=None, notice=None)

    def _view_of(self, match: Match) -> Seat | None:
        """A private chat shows the player's own view."""
        return match.seat_of(self.player) if self.chat.private else None

    def change_chat(self, changed: Chat) -> None:
        if changed != self.chat:
            self.chat = chats.save(self.tx, changed)
            boards.redraw_chat(self.tx, self.chat)


def arrive(tx: Transaction, request: Request, limits: Limits) -> Visit:
    """A group keeps the language of the first person to use the bot there; a private chat follows its person."""
    place = request.place
    player = players.meet(tx, place.platform, request.user, place.server)
    # Two people may be told different ids for the one chat that an inline message is in.
    known = boards.chat_of_inline(tx, request.message) if place.inline and request.message else None
    chat = chats.find(tx, place.platform, known.address if known else place.chat) or chats.add(
        tx, place, player.language
    )
    if chat.private and not place.private:
        # Format 0003 stored every Discord chat outside a server as private, and only a request tells which are.
        chat = chats.save(tx, replace(chat, private=False, owner_id=None))
        boards.hide_secrets(tx, chat)
    if chat.server != place.server:
        chat = chats.save(tx, replace(chat, server=place.server))
    if chat.private and chat.owner_id is None:
        chat = chats.save(tx, replace(chat, owner_id=player.id))
    visit = Visit(tx, request, limits, player, chat)
    if chat.private and chat.language != player.language:
        visit.change_chat(replace(chat, language=player.language))
    return visit
