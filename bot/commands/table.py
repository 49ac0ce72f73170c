"""A visit to one board: finding the board, and the visitor's seat at it."""

from dataclasses import dataclass, replace

from bot.commands.requests import Command, Press
from bot.commands.visit import Remark, Reply, Toast, Visit
from bot.errors import Refusal
from bot.games.contract import Seat
from bot.games.registry import GAMES, AnyGame
from bot.i18n import _
from bot.referee import allowed, log
from bot.referee.moves import BOARD_CHANGED
from bot.screens.actions import SURE, Action, Verb, question_in
from bot.storage import boards, matches
from bot.storage.database import Transaction
from bot.storage.models import Board, BoardState, Event, Kind, Match, Purpose

UNKNOWN_BUTTON = _("This button does not work here. Send /start for a new game.")
_PLAYS_ITSELF = _("The computer is playing both sides. You can pause, step or stop it.")


@dataclass(frozen=True)
class Table:
    visit: Visit
    board: Board
    match: Match
    seen: int | None = None
    """The version on the button pressed; None for a typed command."""
    sure: bool = False
    """Whether the button pressed answers a question with yes."""

    @property
    def tx(self) -> Transaction:
        return self.visit.tx

    @property
    def game(self) -> AnyGame:
        return GAMES[self.match.game]

    def seat(self) -> Seat:
        """The visitor's. An onlooker is refused."""
        seat = self.match.seat_of(self.visit.player)
        if seat is None:
            raise Refusal(
                _PLAYS_ITSELF if self.match.host_id == self.visit.player.id else allowed.not_yours(self.match)
            )
        return seat

    def check_involved(self) -> None:
        """Refuse anyone but its players, or the host of a watched game."""
        if self.match.host_id != self.visit.player.id:
            self.seat()

    def show(self, match: Match) -> None:
        self.visit.show(self.board, match)

    @property
    def _shared(self) -> bool:
        """Whether the board is also the opponent's, so that nothing of one player's may cover it."""
        return self.board.seat is None and len(self.match.players) > 1

    def open_menu(self, menu: str) -> Reply:
        """Show a menu or a question in place of the keyboard, or for a shared board in a message of its own."""
        if not self._shared:
            boards.change(self.tx, self.board, menu=menu)
            return None
        chat, request = self.visit.chat, self.visit.request
        if chat.inline:
            return Toast("", private_start=f"game{self.match.id}")
        if earlier := boards.open_menu(self.tx, self.match.id, chat, self.seat()):
            boards.change(self.tx, earlier, menu=None)
        own = Board(0, self.match.id, chat, request.place.thread, cause=request.origin, seat=self.seat(), menu=menu)
        boards.add(self.tx, replace(own, state=BoardState.FLEETING, purpose=Purpose.MENU))
        return None

    def close_menu(self) -> None:
        boards.change(self.tx, self.board, menu=None)

    def confirms(self, verb: Verb, argument: object = "") -> bool:
        """Whether the player has said yes to this: by the question's button, or by typing its command again."""
        if self.seen is not None:
            return self.sure
        asking = boards.open_menu(self.tx, self.match.id, self.visit.chat, self.seat()) if self._shared else self.board
        return asking is not None and question_in(asking.menu) == (verb, str(argument))

    def ask(self, verb: Verb, argument: object = "") -> Reply:
        """Ask the player to confirm what they have just asked for."""
        if self.seen is None:
            # Logged, so that a redelivery of the command is not taken for its confirmation.
            log.record(self.tx, self.match, Event(Kind.ASK, self.seat(), verb))
        reply = self.open_menu(f"{verb} {argument}".rstrip())
        if self.seen is not None or self._shared:
            return reply
        if verb is Verb.RESIGN:
            return Remark(_("Resign? Confirm on the board, or send /resign again."))
        return Remark(_("The game will set no record. Confirm on the board, or send /{command} again.", command=verb))


class GameLost(Exception):
    """The pressed message shows a game that the database does not hold."""


def pressed(visit: Visit, press: Press, action: Action) -> Table:
    """Find the board that was pressed, and have it redrawn if the press shows that its message is out of step."""
    if press.message is None:
        raise Refusal(UNKNOWN_BUTTON)
    board = boards.get(visit.tx, action.board_id) or _recover(visit, press.message, action)
    if board.chat.id != visit.chat.id:
        raise Refusal(UNKNOWN_BUTTON)
    if board.message != press.message:
        board = _adopt(visit, board, press.message)
    # A press on a message that Telegram no longer lets us read does not say which topic it is in.
    visit.request = replace(press, place=board.place)
    table = replace(_sit(visit, board, action.version), sure=action.argument.endswith(SURE))
    if _is_ahead(table, action):
        boards.change(visit.tx, table.board)
    return table


def check_fits(table: Table, action: Action) -> None:
    """Refuse a button that was not drawn for the game that its board now shows."""
    if table.board.purpose in (Purpose.REVIEW, Purpose.REPLAY) and action.verb not in (Verb.REVIEW, Verb.RETRY):
        raise Refusal(UNKNOWN_BUTTON)
    if table.board.purpose is Purpose.MENU and table.seat() != table.board.seat:
        raise Refusal(_("This is your opponent's menu. Press ⋯ for your own."))
    if table.match.id != action.match_id or _is_ahead(table, action):
        raise Refusal(BOARD_CHANGED)


def _is_ahead(table: Table, action: Action) -> bool:
    """Whether the button is newer than the database, as it may be after a backup has been restored."""
    return (action.match_id, action.version) > (table.match.id, table.match.version)


def _recover(visit: Visit, message: str, action: Action) -> Board:
    """Store a board for a message that was posted after the backup which has been restored."""
    if owner := boards.in_message(visit.tx, visit.chat, message):
        if owner.match_id != action.match_id:
            raise Refusal(UNKNOWN_BUTTON)
        return owner
    try:
        match = matches.get(visit.tx, action.match_id)
    except matches.Erased:
        raise GameLost from None
    seat = match.seat_of(visit.player) if visit.chat.private else None
    if match.chat_id != visit.chat.id and seat is None:
        raise GameLost
    return boards.add(visit.tx, Board(0, match.id, visit.chat, visit.request.place.thread, message, seat=seat))


def addressed(visit: Visit, command: Command, *, live_first: bool = False) -> Table:
    """The board replied to, or else the caller's latest game in this chat."""
    if command.anonymous:
        raise Refusal(_("I cannot tell who you are while you write anonymously. Use the board's buttons."))
    replied = command.replied_message and boards.in_message(visit.tx, visit.chat, command.replied_message)
    board = replied or boards.latest(visit.tx, visit.player, visit.chat, live_first=live_first)
    if board is None:
        raise Refusal(_("You have no game in this chat. Send /start to pick one."))
    if board.state is BoardState.FLEETING:
        lasting = boards.of_match(visit.tx, board.match_id, visit.chat)
        board = lasting[0] if lasting else visit.post_board(matches.get(visit.tx, board.match_id))
    return _sit(visit, board, None)


def _adopt(visit: Visit, board: Board, message: str) -> Board:
    """A post that timed out, or came just before a crash, left a message whose id we never learnt. Keep it drawn."""
    if owner := boards.in_message(visit.tx, visit.chat, message):
        return owner
    if board.state is BoardState.FLEETING and (
        board.message or matches.get(visit.tx, board.match_id).seat_of(visit.player) != board.seat
    ):
        raise Refusal(UNKNOWN_BUTTON)
    if board.message is None:
        boards.note(visit.tx, board, message=message, cause=None)
        return replace(board, message=message, cause=None)
    return boards.add(visit.tx, replace(board, message=message, cause=None, notice=None, revision=1, shown=0))


def _sit(visit: Visit, board: Board, seen: int | None) -> Table:
    match = matches.get(visit.tx, board.match_id)
    if board.state is BoardState.RETIRED:
        board = next(iter(boards.of_match(visit.tx, board.match_id, visit.chat, board.purpose)), board)
    if board.state is BoardState.UNREACHABLE:
        boards.change(visit.tx, board, state=BoardState.ACTIVE)
    if board.state is BoardState.FLEETING and board.purpose is Purpose.PLAY:
        boards.change(visit.tx, board)
    if board.purpose is Purpose.MENU and match.result:
        boards.change(visit.tx, board, menu=None)
    if not match.result:
        matches.touch(visit.tx, match, visit.player)
    return Table(visit, board, match, seen)
