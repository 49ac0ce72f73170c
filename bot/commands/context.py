"""What a handler is given: who is asking and where, and for most, the board that they mean."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.club import pestering
from bot.commands.requests import Command, Press, Remark, Reply, Request, Toast
from bot.errors import Refusal
from bot.games.contract import Seat
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Words, _
from bot.match.actions import Action, NoteQuestion
from bot.match.model import Match, Player, Status, seat_for
from bot.match.step import BOARD_CHANGED, NeedsConfirmation
from bot.referee import referee
from bot.screens import buttons
from bot.screens.buttons import SURE, ButtonData, Verb
from bot.screens.screen import Limits
from bot.storage import boards, matches, people
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.messages import Board, MessageState, Notice, Purpose

UNKNOWN_BUTTON = _("This button does not work here. Send /start for a new game.")
BANNED = _("This account or chat is banned from the bot. /forget still works in private.")
ADMINS_ONLY = _("Only this group's admins can do that.")


class GameLost(Exception):
    """The pressed message shows a game that the database does not hold."""


class AdminUnknown(Exception):
    """A handler needs to know whether the sender is an admin. The platform is asked, and the request handled afresh."""


@dataclass
class RequestContext:
    """One command or press, and the transaction that it is handled in."""

    tx: Transaction
    request: Request
    limits: Limits
    player: Player
    chat: Chat
    web_board: Board | None = None
    """Set if the request came from the web."""
    start_link: str | None = None
    """The platform's link to the bot's private chat, if it has one."""

    def is_admin(self) -> bool:
        """Whether the sender runs this chat, as everyone does their private one. It may cost a call to the platform."""
        if self.chat.private or self.chat.inline:
            return self.chat.private
        if self.request.admin is None:
            raise AdminUnknown
        return self.request.admin

    def require_admin(self, refusal: Words = ADMINS_ONLY) -> None:
        if not self.is_admin():
            raise Refusal(refusal)

    def new_board(self, match: Match, seat: Seat | None = None) -> Board:
        """A board, not stored yet, that would be posted here in answer to the request."""
        thread, cause = self.request.place.thread, self.request.origin
        return Board(chat=self.chat, match_id=match.id, thread=thread, cause=cause, seat=seat)

    def mark_last_used(self, match: Match) -> None:
        """The player's typed commands go to this game from now on, and this is where they play it."""
        matches.mark_last_used(self.tx, match, self.player, self.chat.id, on_web=self.web_board is not None)

    def post_board(self, match: Match) -> Board:
        """Show a match in a new message here, or in the inline message that was pressed."""
        self._count_ring(match)
        self.mark_last_used(match)
        if self.web_board:
            self.show(self.web_board, match)
        board = self.new_board(match, self._own_view(match))
        if match.daily and not self.chat.private and self.limits.ephemeral:
            board = replace(board, seat=0, state=MessageState.EPHEMERAL)
        if not self.chat.inline:
            return boards.add(self.tx, board)
        if isinstance(pressed := boards.in_message(self.tx, self.chat, self.request.message or ""), Board):
            self.show(pressed, match)
            return pressed
        return boards.add(self.tx, replace(board, message=self.request.message, cause=None))

    def post_again(self, match: Match) -> None:
        """Show a match at the bottom, in place of its other boards here."""
        earlier = boards.of_match(self.tx, match.id, self.chat)
        posted = self.post_board(match)
        for old in earlier:
            boards.update(self.tx, posted, window=old.window, notice=old.notice)
            boards.redraw(self.tx, old, state=MessageState.RETIRED, notice=None)

    def show(self, board: Board, match: Match) -> None:
        """Put another match in a board's message."""
        self.mark_last_used(match)
        seat = self._own_view(match) if board.seat is None else match.seat_of(self.player)
        afresh: dict[str, object] = {"window": {}, "menu": None, "notice": None, "purpose": Purpose.PLAY}
        boards.redraw(self.tx, board, match_id=match.id, seat=seat, **afresh)

    def change_chat(self, changed: Chat) -> None:
        if changed != self.chat:
            self.chat = people.save_chat(self.tx, changed)
            boards.redraw_chat(self.tx, self.chat)

    def _count_ring(self, match: Match) -> None:
        """Posting a challenge rings whom it names, unless it is only being shown again in private."""
        challenge = match.challenge if match.status is Status.CHALLENGE else None
        if challenge is None or challenge.open_to_all or challenge.names(self.player):
            return
        if not (self.chat.private and boards.of_match(self.tx, match.id)):
            pestering.ring(self.tx, self.player, challenge)

    def _own_view(self, match: Match) -> Seat | None:
        """A private chat shows the player's own view, and any other the public's."""
        return match.seat_of(self.player) if self.chat.private else None


@dataclass(frozen=True)
class BoardContext:
    """A command or press that is aimed at one board."""

    context: RequestContext
    board: Board
    match: Match
    seen: int | None = None
    """The version on the button pressed; None for a typed command."""
    sure: bool = False
    """Whether it answers a question with yes."""

    @property
    def tx(self) -> Transaction:
        return self.context.tx

    @property
    def game(self) -> AnyGame:
        return GAMES[self.match.game]

    def seat(self) -> Seat:
        """The seat of whoever is asking. An onlooker is refused."""
        return seat_for(self.match, self.context.player)

    def check_involved(self) -> None:
        """Refuse anyone but the match's players, or the host of an exhibition."""
        if not self.match.is_hosted_by(self.context.player):
            self.seat()

    def act(self, action: Action, match: Match | None = None) -> Match:
        """Have the referee apply an action of whoever is asking, to the board's match unless another is given."""
        by_them = replace(action, by=self.context.player, seen=self.seen, sure=self.sure)
        return referee.act(self.tx, match or self.match, by_them)

    def show(self, match: Match) -> None:
        """Put another match in this one's place. Its web boards and its chat's board go together."""
        chat = self.context.chat
        in_chat = boards.of_match(self.tx, self.match.id, chat) if self.context.web_board else [self.board]
        for board in (*in_chat, *boards.on_the_web(self.tx, self.match.id)):
            if board.chat.id == chat.id:
                self.context.show(board, match)

    def handle(self, handler: Callable[["BoardContext", str], Reply], verb: Verb, argument: str = "") -> Reply:
        """Run a button's handler. If what it asks for must be confirmed first, put that question instead.

        The answer is the question's own button, or the same command typed again.
        """
        sure, argument = argument.endswith(SURE), argument.removesuffix(SURE).rstrip()
        seat = self.match.seat_of(self.context.player)
        question = f"{verb} {seat if verb is Verb.RESIGN else argument}".rstrip()
        if self.seen is None:
            asking = self._own_menu() if self._is_shared and seat is not None else self.board
            sure = asking is not None and asking.menu == question
        try:
            return handler(replace(self, sure=True) if sure else self, argument)
        except NeedsConfirmation:
            return self._ask(verb, question)

    def open_menu(self, menu: str) -> Reply:
        """Show a menu or a question in place of the keyboard, or for a shared board in a message of its own."""
        if not self._is_shared:
            boards.redraw(self.tx, self.board, menu=menu)
            return None
        if self.context.chat.inline:
            return Toast("", private_start=f"game{self.match.id}")
        if earlier := self._own_menu():
            boards.redraw(self.tx, earlier, menu=None)
        own = self.context.new_board(self.match, self.seat())
        boards.add(self.tx, replace(own, menu=menu, state=MessageState.EPHEMERAL, purpose=Purpose.MENU))
        return None

    def close_menu(self) -> None:
        boards.redraw(self.tx, self.board, menu=None)

    @property
    def _is_shared(self) -> bool:
        """Whether the board is also the opponent's, so that nothing of one player's may cover it."""
        return self.board.seat is None and len(self.match.players) > 1

    def _own_menu(self) -> Board | None:
        return boards.open_menu(self.tx, self.match.id, self.context.chat, self.seat())

    def _ask(self, verb: Verb, question: str) -> Reply:
        if self.seen is None:
            self.act(NoteQuestion(verb))
        reply = self.open_menu(question)
        if self.seen is not None or self._is_shared:
            return reply
        if verb is Verb.RESIGN:
            return Remark(_("Resign? Confirm on the board, or send /resign again."))
        return Remark(_("The game will set no record. Confirm on the board, or send /{command} again.", command=verb))


# Finding the chat and the board


def read_ahead(tx: Transaction, press: Press) -> None:
    """Lock and ask for all that a press on a board will need, so that it takes one round trip and not eight."""
    button = buttons.decode(buttons.read_spot(press.data)[1])
    if button and not press.place.inline:
        people.lock(tx, press.place, press.user)
        matches.lock(tx, button.match_id)
        people.read_ahead(tx, press.place, press.user, press.section)
        boards.read_ahead(tx, button.board_id)
        matches.read_ahead(tx, button.match_id, button.version)


def open_request(tx: Transaction, request: Request, limits: Limits, known: Player | None) -> RequestContext:
    """Store or bring up to date the person and the chat. `known` is the person, if they are stored already.

    A group keeps the language of the first person to use the bot there; a private chat follows its person.
    """
    place = request.place
    player = known or people.add_player(tx, place.platform, request.user)
    player = people.refresh_player(tx, player, request.user, place.server)
    # Two people may be told different ids for the one chat that an inline message is in.
    filed = boards.chat_of_inline(tx, request.message) if place.inline and request.message else None
    chat = people.find_chat(tx, place.platform, filed.address if filed else place.chat)
    chat = chat or people.add_chat(tx, place, player.language)
    if chat.private and not place.private:
        # Format 0003 stored every Discord chat outside a server as private, and only a request tells which are.
        chat = people.save_chat(tx, replace(chat, private=False, owner_id=None))
        boards.hide_secrets(tx, chat)
    if chat.server != place.server:
        chat = people.save_chat(tx, replace(chat, server=place.server))
    if isinstance(request, Press) and not chat.private and request.inline_address not in (None, chat.inline_address):
        chat = people.save_chat(tx, replace(chat, inline_address=request.inline_address))
    if chat.private and chat.owner_id is None:
        chat = people.save_chat(tx, replace(chat, owner_id=player.id))
    context = RequestContext(tx, request, limits, player, chat)
    if chat.private and chat.language != player.language:
        context.change_chat(replace(chat, language=player.language))
    return context


def pressed_board(context: RequestContext, press: Press, button: ButtonData) -> BoardContext:
    """Find the board that was pressed, and have it redrawn if the press shows that its message is out of step."""
    if press.message is None:
        raise Refusal(UNKNOWN_BUTTON)
    board = boards.get_board(context.tx, button.board_id) or _recover(context, press.message, button)
    if board.chat.id != context.chat.id or board.state is MessageState.WEB:
        raise Refusal(UNKNOWN_BUTTON)
    if board.message != press.message:
        board = _adopt(context, board, press.message)
    # A press on a message that Telegram no longer lets us read does not say which topic it is in.
    place = boards.place_of(board)
    context.request = press if press.place == place else replace(press, place=place)
    on = _open_board(context, board, button.version)
    if _is_ahead(on, button):
        boards.redraw(context.tx, on.board)
    return on


def check_button_fits(on: BoardContext, button: ButtonData) -> None:
    """Refuse a button that was not drawn for this person, or for the game that its board now shows."""
    if on.board.purpose in (Purpose.REVIEW, Purpose.REPLAY) and button.verb not in (
        Verb.REVIEW,
        Verb.RETRY,
        Verb.EXPORT,
    ):
        raise Refusal(UNKNOWN_BUTTON)
    if on.board.purpose is Purpose.MENU and on.seat() != on.board.seat:
        raise Refusal(_("This is your opponent's menu. Press ⋯ for your own."))
    if on.match.id != button.match_id or _is_ahead(on, button):
        raise Refusal(BOARD_CHANGED)


def addressed_board(context: RequestContext, command: Command, *, live_first: bool = False) -> BoardContext:
    """The board that a typed command replies to, or else that of the game which its sender last used in this chat."""
    if command.anonymous:
        raise Refusal(_("I cannot tell who you are while you write anonymously. Use the board's buttons."))
    tx, chat = context.tx, context.chat
    replied = boards.in_message(tx, chat, command.replied_message) if command.replied_message else None
    found = (
        replied
        if isinstance(replied, Board | Notice)
        else boards.last_used(tx, context.player, chat, live_first=live_first)
    )
    if found is None:
        raise Refusal(_("You have no game in this chat. Send /start to pick one."))
    if isinstance(found, Notice) or found.state is MessageState.EPHEMERAL:
        lasting = boards.of_match(tx, found.match_id, chat)
        found = lasting[0] if lasting else context.post_board(matches.get(tx, found.match_id))
    return _open_board(context, found, None)


def _open_board(context: RequestContext, board: Board, seen: int | None) -> BoardContext:
    tx, match = context.tx, matches.get(context.tx, board.match_id)
    if board.state is MessageState.RETIRED:
        later = boards.of_match(tx, board.match_id, context.chat, board.purpose)
        board = next((each for each in later if each.reader_id == board.reader_id), board)
    if board.state is MessageState.UNREACHABLE:
        boards.redraw(tx, board, state=MessageState.ACTIVE)
    if board.state is MessageState.EPHEMERAL and board.purpose is Purpose.PLAY:
        boards.redraw(tx, board)
    if board.purpose is Purpose.MENU and match.result:
        boards.redraw(tx, board, menu=None)
    if not match.result:
        context.mark_last_used(match)
    return BoardContext(context, board, match, seen)


def _is_ahead(on: BoardContext, button: ButtonData) -> bool:
    """Whether the button is newer than the database, as it may be after a backup has been restored."""
    return (button.match_id, button.version) > (on.match.id, on.match.version)


def _recover(context: RequestContext, message: str, button: ButtonData) -> Board:
    """Store a board for a message that was posted after the backup which has been restored."""
    if stored := boards.in_message(context.tx, context.chat, message):
        if not isinstance(stored, Board) or stored.match_id != button.match_id:
            raise Refusal(UNKNOWN_BUTTON)
        return stored
    try:
        match = matches.get(context.tx, button.match_id)
    except matches.Erased:
        raise GameLost from None
    seat = match.seat_of(context.player) if context.chat.private else None
    if match.chat_id != context.chat.id and seat is None:
        raise GameLost
    return boards.add(context.tx, replace(context.new_board(match, seat), message=message, cause=None))


def _adopt(context: RequestContext, board: Board, message: str) -> Board:
    """A post that timed out, or came just before a crash, left a message whose id we never learnt. Keep it drawn."""
    tx = context.tx
    if stored := boards.in_message(tx, context.chat, message):
        if not isinstance(stored, Board):
            raise Refusal(UNKNOWN_BUTTON)
        return stored
    if board.state is MessageState.EPHEMERAL and (
        board.message or matches.get(tx, board.match_id).seat_of(context.player) != board.seat
    ):
        raise Refusal(UNKNOWN_BUTTON)
    if board.message is None:
        boards.update(tx, board, message=message, cause=None)
        return replace(board, message=message, cause=None)
    return boards.add(tx, replace(board, message=message, cause=None, notice=None, revision=1, shown=0))
