"""Presses on a web board. They go to the same handlers as a chat's buttons."""

from dataclasses import replace

from bot.commands import banned, catalogue, opening, reviewing, rulebook, tournament
from bot.commands.context import UNKNOWN_BUTTON, BoardContext, RequestContext, check_button_fits
from bot.commands.requests import Command, Reply, Toast, WebPress
from bot.engines import reviews
from bot.errors import Refusal
from bot.i18n import _
from bot.match.model import Match, Player, Status
from bot.referee import referee, rematch
from bot.screens import buttons
from bot.screens.buttons import ButtonData, Verb
from bot.screens.rulebook import command_for
from bot.screens.screen import WEB
from bot.screens.tournament import after_a_game
from bot.storage import boards, matches, people, web_sessions
from bot.storage.database import Transaction
from bot.storage.models.messages import Board, Purpose

SESSION_ENDED = _("This page's time is up. Open the game again from the chat.")
CHAT_ONLY = (Verb.WINDOW, Verb.PRIVATE, Verb.SECRET)


def load(tx: Transaction, board_id: int) -> tuple[Player, Board, Match]:
    """A session's person, board and match. The board's seat is always found afresh from who sits where."""
    player, board = web_sessions.owner(tx, board_id), boards.get_board(tx, board_id)
    if player is None or board is None:
        raise Refusal(SESSION_ENDED)
    match = matches.get(tx, board.match_id)
    if tx.shared and boards.get_board(tx, board_id) != board:
        return load(tx, board_id)  # Another worker changed it while this one waited for the match.
    if (twin := referee.twin_of(tx, match)) and twin.seat_of(player) is not None:
        match = twin  # A duellist sees their own half.
    current = replace(board, match_id=match.id, seat=match.seat_of(player))
    if current != board:
        boards.update(tx, board, match_id=match.id, seat=current.seat)
    return player, current, match


def press(tx: Transaction, request: WebPress) -> Reply:
    people.lock(tx, request.place, request.user)
    player, board, match = load(tx, request.board_id)
    vetting = people.vet(tx, request.place, player.user_id)
    if vetting.handled:
        return None
    if vetting.banned:
        return banned.turn_away(tx, request.place, vetting)
    # An inline chat has no room for a new message, so the next game takes the place of this one's.
    inline = boards.of_match(tx, match.id, board.chat) if board.chat.inline else []
    here = replace(request, place=boards.place_of(board), message=inline[0].message if inline else None)
    context = RequestContext(tx, here, WEB, player, board.chat, web_board=board)
    if request.data == command_for(match):
        text = request.data.removeprefix("/rules ")
        asking = Command(origin=request.origin, user=request.user, place=here.place, name="rules", text=text)
        return rulebook.rules(context, asking)
    if request.data in (data for _label, data in after_a_game(match)):
        text = request.data.partition(" ")[2]
        asking = Command(origin=request.origin, user=request.user, place=here.place, name="tournament", text=text)
        return tournament.tournament(context, asking)
    button = buttons.decode(request.data)
    if button is None or button.board_id != board.id or button.verb in CHAT_ONLY:
        raise Refusal(UNKNOWN_BUTTON)
    if board.purpose is Purpose.REVIEW and button.verb not in (Verb.REVIEW, Verb.RETRY):
        boards.redraw(tx, board, purpose=Purpose.PLAY)
        if button.verb is Verb.MENU:
            return None
        board = replace(board, purpose=Purpose.PLAY)
    on = BoardContext(context, board, match, button.version)
    check_button_fits(on, button)
    if not match.result:
        context.mark_last_used(match)
    return _handle(on, button)


def _handle(on: BoardContext, button: ButtonData) -> Reply:
    """What a chat shows in a new message, the web board shows in place."""
    if button.verb is Verb.REVIEW and (on.board.purpose is Purpose.PLAY or not button.argument):
        return _open_review(on)
    following = rematch.pending(on.tx, on.match) if button.verb in (Verb.REMATCH, Verb.SAME_DEAL) else None
    if following:
        if (
            following.status is Status.CHALLENGE
            and following.challenge
            and following.challenge.names(on.context.player)
        ):
            on.handle(catalogue.BUTTONS[button.verb], button.verb)
        elif on.board.seat is None and following.chat_id != on.board.chat.id:
            raise Refusal(opening.NOT_YOURS)
        on.context.show(on.board, following)
        return None
    reply = on.handle(catalogue.BUTTONS[button.verb], button.verb, button.argument)
    return reply or (Toast(_("🎞️ It is on its way to the chat.")) if button.verb is Verb.REPLAY else None)


def _open_review(on: BoardContext) -> Reply:
    reviewing.check_may_see(on)
    reviewing.check_reviewable(on.tx, on.match, on.context.player)
    reviews.ask(on.tx, on.match, on.context.player)
    boards.redraw(on.tx, on.board, purpose=Purpose.REVIEW, step=0, reader_id=on.context.player.id)
    return None
