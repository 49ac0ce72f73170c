"""Looking back on a finished game: its review, a retry, its replay, and a daily result to share."""

from dataclasses import replace

from bot.club import daily
from bot.commands import quotas
from bot.commands.context import UNKNOWN_BUTTON, BoardContext, RequestContext
from bot.commands.requests import Page, Reply, Toast
from bot.engines import reviews
from bot.errors import Refusal
from bot.i18n import _
from bot.match.model import Match, require
from bot.referee import referee, rematch
from bot.screens import daily as daily_screens
from bot.screens import pages
from bot.screens.review import can_retry
from bot.storage import boards, summaries
from bot.storage import reviews as stored_reviews
from bot.storage.models.club import Mistake
from bot.storage.models.messages import MessageState, NoticeKind, Purpose


def review(on: BoardContext, step: str) -> Reply:
    on.check_involved()
    if on.board.purpose is not Purpose.REVIEW:
        return post(on.context, on.match, Purpose.REVIEW)
    if on.game.reviewed:
        steps = [0, *(mistake.number for mistake in _mistakes(on))]
    else:
        steps = list(range(len(on.match.help.par or ()) + 1))
    if (number := step.partition(" ")[0]) not in map(str, steps):
        raise Refusal(UNKNOWN_BUTTON)
    if int(number) != on.board.step:
        boards.redraw(on.tx, on.board, step=int(number))
    return None


def replay(on: BoardContext, argument: str) -> Reply:
    on.check_involved()
    return post(on.context, on.match, Purpose.REPLAY)


def post(context: RequestContext, match: Match, purpose: Purpose) -> Reply:
    """In a message of its own, which takes the place of an earlier one. A double tap posts one."""
    tx = context.tx
    require(match.why_no_replay(referee.twin_of(tx, match), tx.now))
    if purpose is Purpose.REVIEW and not match.has_review:
        raise Refusal(_("This game cannot be reviewed."))
    if context.chat.inline:
        return Toast("", private_start=f"{purpose}{match.id}")
    earlier = boards.of_match(tx, match.id, context.chat, purpose)
    if any(board.shown < board.revision for board in earlier):
        return Toast(_("⏳ Working it out…"))
    for board in earlier:
        boards.redraw(tx, board, state=MessageState.RETIRED, notice=None)
    if purpose is Purpose.REVIEW:
        reviews.ask(tx, match, context.player)
    notice = NoticeKind.TRANSCRIPT if purpose is Purpose.REPLAY else None
    boards.add(tx, replace(context.new_board(match), notice=notice, purpose=purpose))
    return None


def retry(on: BoardContext, number: str) -> Reply:
    """With no move named, it is the asker's own costliest, or for the host of an exhibition, the game's."""
    on.check_involved()
    context, seat = on.context, on.match.seat_of(on.context.player)
    chosen = [mistake for mistake in _mistakes(on) if number in ("", str(mistake.number))]
    if chosen and not number and seat is not None and all(mistake.seat != seat for mistake in chosen):
        raise Refusal(_("You made no costly move. Pick one of your opponent's to try it."))
    chosen = [mistake for mistake in chosen if can_retry(on.match, mistake)]
    if not chosen or on.board.purpose is not Purpose.REVIEW:
        raise Refusal(UNKNOWN_BUTTON)
    mistake = min(chosen, key=lambda each: each.seat != seat)
    match = rematch.retry(on.tx, on.match, mistake.number, context.player, context.chat)
    quotas.check_room(context, match)
    context.post_again(match)
    return None


def share(on: BoardContext, argument: str) -> Reply:
    """The line in a message by itself, to copy or forward."""
    on.seat()
    standing = daily.standing(on.tx, on.match, on.context.chat)
    if standing is None:
        raise Refusal(UNKNOWN_BUTTON)
    line = daily_screens.share_line(on.match, standing, summaries.get(on.tx, on.match.id))
    return Page(
        pages.message(on.context.chat.language, [line, daily_screens.way_in(on.context.start_link)]), personal=False
    )


def _mistakes(on: BoardContext) -> tuple[Mistake, ...]:
    found = stored_reviews.get(on.tx, on.match)
    return found.mistakes if found else ()
