"""Looking back on a finished game: its review, a retry, its replay, and a daily result to share."""

from dataclasses import replace

from bot.club import daily
from bot.commands import arguments, quotas, reading
from bot.commands.context import UNKNOWN_BUTTON, BoardContext, RequestContext
from bot.commands.requests import Page, Reply, Toast
from bot.engines import fair_play, reviews
from bot.errors import Refusal
from bot.games.registry import GAMES
from bot.i18n import _
from bot.match.model import Match, Player, require
from bot.referee import history, referee, rematch
from bot.screens import daily as daily_screens
from bot.screens import pages
from bot.screens.review import WORKING, Step, can_retry
from bot.storage import boards, matches, summaries, web_sessions
from bot.storage import reviews as stored_reviews
from bot.storage.database import Transaction
from bot.storage.models.club import Mistake
from bot.storage.models.messages import MessageState, NoticeKind, Purpose


def review(on: BoardContext, argument: str) -> Reply:
    """Whoever presses a button of someone else's review gets one of their own, turned as they asked."""
    player, board = on.context.player, on.board
    if board.purpose is not Purpose.REVIEW:
        return _post_from(on, Purpose.REVIEW)
    step = _step(on, argument.partition(" ")[0])
    # A review that is in a chat with no reader belongs to the first of the game's players to turn it.
    unclaimed = board.reader_id is None and matches.involves(on.tx, on.match.id, player)
    if not (on.context.web_board or board.reader_id == player.id or unclaimed):
        check_may_see(on)
        return post(on.context, on.match, Purpose.REVIEW, step)
    check_reviewable(on.tx, on.match, player)
    if step != board.step:
        boards.redraw(on.tx, board, step=step, reader_id=player.id)
    return None


def _step(on: BoardContext, asked: str) -> int:
    """The step that a button leads to. After the last mistake comes the first."""
    now = on.board.step
    last = sum(on.match.head.turns) if on.game.reviewed else len(on.match.help.par or ())
    if asked == Step.MISTAKE:
        numbers = sorted(mistake.number for mistake in _mistakes(on)) or [now]
        return next((number for number in numbers if number > now), numbers[0])
    steps: dict[str, int] = {Step.BACK: max(now - 1, 0), Step.NEXT: min(now + 1, last)}
    steps |= {str(step): step for step in range(last + 1)}
    if asked not in steps:
        raise Refusal(UNKNOWN_BUTTON)
    return steps[asked]


def replay(on: BoardContext, argument: str) -> Reply:
    return _post_from(on, Purpose.REPLAY)


def check_may_see(on: BoardContext) -> None:
    """Whoever can press a board could watch its game. A daily attempt was never shown to them."""
    if on.match.daily:
        on.check_involved()


def check_reviewable(tx: Transaction, match: Match, player: Player) -> None:
    require(match.why_no_replay(referee.twin_of(tx, match), tx.now))
    if not match.has_review:
        raise Refusal(_("This game cannot be reviewed."))
    if GAMES[match.game].reviewed:
        fair_play.check(tx, player, GAMES[match.game], history.line(tx, match))


def _post_from(on: BoardContext, purpose: Purpose) -> Reply:
    check_may_see(on)
    if on.context.chat.inline and not matches.involves(on.tx, on.match.id, on.context.player):
        web_sessions.add(on.tx, on.context.player, on.board)  # It vouches for an onlooker in the private chat.
    return post(on.context, on.match, purpose)


def follow_link(context: RequestContext, number: str, purpose: Purpose) -> Reply:
    """For one of the player's own games, or in private one that they have just been watching."""
    tx, match_id = context.tx, arguments.id_in(number) or 0
    watching = context.chat.private and web_sessions.shows(tx, context.player, match_id)
    if watching and not (match := matches.get(tx, match_id)).daily:
        return post(context, match, purpose)
    return post(context, reading.own_match(context, number), purpose)


def post(context: RequestContext, match: Match, purpose: Purpose, step: int = 0) -> Reply:
    """In a new message, in place of the chat's last replay or this person's last review. A double tap posts one."""
    tx, reader_id = context.tx, context.player.id if purpose is Purpose.REVIEW else None
    if purpose is Purpose.REVIEW:
        check_reviewable(tx, match, context.player)
    else:
        require(match.why_no_replay(referee.twin_of(tx, match), tx.now))
    if context.chat.inline:
        return Toast("", private_start=f"{purpose}{match.id}")
    earlier = [each for each in boards.of_match(tx, match.id, context.chat, purpose) if each.reader_id == reader_id]
    if any(board.shown < board.revision for board in earlier):
        return Toast(WORKING)
    for board in earlier:
        boards.redraw(tx, board, state=MessageState.RETIRED, notice=None)
    if purpose is Purpose.REVIEW:
        reviews.ask(tx, match, context.player)
    notice = NoticeKind.TRANSCRIPT if purpose is Purpose.REPLAY else None
    boards.add(tx, replace(context.new_board(match), notice=notice, purpose=purpose, step=step, reader_id=reader_id))
    return None


def retry(on: BoardContext, argument: str) -> Reply:
    """With no move named, it is the asker's own costliest, or for the host of an exhibition, the game's."""
    on.check_involved()
    if on.board.purpose is not Purpose.REVIEW or not on.game.reviewed:
        raise Refusal(UNKNOWN_BUTTON)
    context, line = on.context, history.line(on.tx, on.match)
    allowed = {str(made + 1) for made, (seat, _move) in enumerate(line.moves) if can_retry(on.match, seat)}
    if (number := argument or _costliest(on)) not in allowed:
        raise Refusal(UNKNOWN_BUTTON)
    fair_play.check(on.tx, context.player, on.game, line)
    match = rematch.retry(on.tx, on.match, int(number), context.player, context.chat)
    quotas.check_room(context, match)
    context.post_again(match)
    return None


def _costliest(on: BoardContext) -> str:
    """The number of the move."""
    seat = on.match.seat_of(on.context.player)
    for mistake in _mistakes(on):
        if seat in (None, mistake.seat):
            return str(mistake.number)
    raise Refusal(_("You made no costly move. Pick one of your opponent's to try it."))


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
