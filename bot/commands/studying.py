"""Looking back on a finished game: its review, a retry, its replay, and a daily result to share."""

from bot.commands import quotas
from bot.commands.table import UNKNOWN_BUTTON, Table
from bot.commands.visit import Page, Reply, Toast, Visit
from bot.errors import Refusal
from bot.i18n import _
from bot.referee import allowed, daily, log, reviews, successors
from bot.screens import daily as daily_screens
from bot.screens import pages
from bot.storage import boards
from bot.storage import reviews as stored_reviews
from bot.storage.models import Board, BoardState, Match, Mistake, Notice, Purpose


def review(table: Table, step: str) -> Reply:
    table.check_involved()
    if table.board.purpose is not Purpose.REVIEW:
        return post(table.visit, table.match, Purpose.REVIEW)
    if table.game.reviewed:
        steps = [0, *(mistake.number for mistake in _mistakes(table))]
    else:
        steps = list(range(len(table.match.par or ()) + 1))
    if (number := step.partition(" ")[0]) not in map(str, steps):
        raise Refusal(UNKNOWN_BUTTON)
    if int(number) != table.board.step:
        boards.change(table.tx, table.board, step=int(number))
    return None


def replay(table: Table, argument: str) -> Reply:
    table.check_involved()
    return post(table.visit, table.match, Purpose.REPLAY)


def post(visit: Visit, match: Match, purpose: Purpose) -> Reply:
    """In a message of its own, which takes the place of an earlier one. A double tap posts one."""
    tx = visit.tx
    allowed.insist(allowed.why_no_replay(match, log.twin_of(tx, match), tx.now))
    if purpose is Purpose.REVIEW and not allowed.has_review(match):
        raise Refusal(_("This game cannot be reviewed."))
    if visit.chat.inline:
        return Toast("", private_start=f"{purpose}{match.id}")
    earlier = boards.of_match(tx, match.id, visit.chat, purpose)
    if any(board.shown < board.revision for board in earlier):
        return Toast(_("⏳ Working it out…"))
    for board in earlier:
        boards.change(tx, board, state=BoardState.RETIRED, notice=None)
    if purpose is Purpose.REVIEW:
        reviews.ask(tx, match, visit.player)
    notice = Notice.TRANSCRIPT if purpose is Purpose.REPLAY else None
    thread, cause = visit.request.place.thread, visit.request.origin
    boards.add(tx, Board(0, match.id, visit.chat, thread, cause=cause, notice=notice, purpose=purpose))
    return None


def retry(table: Table, number: str) -> Reply:
    """With no move named, it is the visitor's own costliest, or for the host of a watched game, the game's."""
    table.check_involved()
    visit, seat = table.visit, table.match.seat_of(table.visit.player)
    chosen = [mistake for mistake in _mistakes(table) if number in ("", str(mistake.number))]
    if chosen and not number and seat is not None and all(mistake.seat != seat for mistake in chosen):
        raise Refusal(_("You made no costly move. Pick one of your opponent's to try it."))
    chosen = [mistake for mistake in chosen if allowed.can_retry(table.match, mistake)]
    if not chosen or table.board.purpose is not Purpose.REVIEW:
        raise Refusal(UNKNOWN_BUTTON)
    mistake = min(chosen, key=lambda each: each.seat != seat)
    match = successors.retry(table.tx, table.match, mistake.number, visit.player, visit.chat)
    quotas.check_room(table.tx, match, visit.player, visit.chat)
    visit.post_again(match)
    return None


def share(table: Table, argument: str) -> Reply:
    """The line in a message by itself, to copy or forward."""
    table.seat()
    standing = daily.standing(table.tx, table.match, table.visit.chat)
    if standing is None:
        raise Refusal(UNKNOWN_BUTTON)
    line = daily_screens.share_line(table.match, standing)
    return Page(pages.message(table.visit.chat.language, [line]), personal=False)


def _mistakes(table: Table) -> tuple[Mistake, ...]:
    found = stored_reviews.get(table.tx, table.match)
    return found.mistakes if found else ()
