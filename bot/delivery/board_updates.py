"""Keeping a match's boards up to date: which a change touches, what each shows, and what if one cannot be drawn."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial

from bot.club import daily
from bot.delivery.drawing import Drawing, Effort
from bot.delivery.platform import DeliveryError, PictureRefused, Platform, ThreadGone
from bot.games.contract import Seat
from bot.match.actions import NoteReminded, NoteShown
from bot.match.model import Change, Ending, EventKind, Match, Status, duel_winner
from bot.match.timing import Wait
from bot.referee import history, referee
from bot.screens import board as board_screens
from bot.screens.scene import Scene
from bot.screens.screen import Limits
from bot.storage import boards, matches, people, summaries
from bot.storage.database import Transaction
from bot.storage.models.chats import Style
from bot.storage.models.messages import Board, MessageState, Notice, NoticeKind, Purpose

# When a match changes


def on_change(tx: Transaction, change: Change) -> None:
    """Listens to the referee, in the transaction that changes a match."""
    match, before = change.match, change.before
    for event in change.events:
        if match.result:
            boards.redraw_without_menus(tx, match.id, range(len(match.seats)))
        elif event.seat is not None and match.seats[event.seat].player and event.kind is not EventKind.ASK:
            boards.redraw_without_menus(tx, match.id, range(event.seat, event.seat + 1))
        else:
            boards.redraw_match(tx, match.id)
    if change.twin and match.claimable and not before.claimable:
        boards.redraw_match(tx, change.twin.id)
    if match.status is Status.CLOSED and change.ends_match and match.previous_id:
        # Inline and on the web, a rematch took the place of the last game's final board, which now comes back.
        for board in boards.of_match(tx, match.id):
            if board.chat.inline:
                boards.redraw(tx, board, match_id=match.previous_id)
        boards.redraw_on_the_web(tx, match.id, match_id=match.previous_id)
    # Web boards say whether a rematch is waiting.
    if match.next_id != before.next_id:
        boards.redraw_on_the_web(tx, match.id)
    if match.previous_id and before.status is Status.CHALLENGE and match.status is not Status.CHALLENGE:
        boards.redraw_on_the_web(tx, match.previous_id)
    if (clock := match.timing.clock) and clock != before.timing.clock:
        if not change.events:
            boards.redraw_on_the_web(tx, match.id)  # They tick. A chat spends no edit on that.
        elif clock.unshown:
            boards.revive(tx, match.id)
    if match.between_people:
        _announce(tx, change)


def _announce(tx: Transaction, change: Change) -> None:
    """Queue the notices that a change calls for."""
    match, before, twin = change.match, change.before, change.twin
    if match.challenge and before.status is Status.CHALLENGE and match.status is Status.LIVE:
        boards.announce(tx, match.id, NoticeKind.ACCEPTED, [match.challenge.seat])
    if match.timing.wait is Wait.REMINDING and before.timing.wait is not Wait.REMINDING:
        boards.announce(tx, match.id, NoticeKind.REMINDER, match.due)
    if before.status is not Status.LIVE:
        return
    if match.timing.slow and (newly_due := set(match.due) - set(before.due)):
        boards.announce(tx, match.id, NoticeKind.TURN, newly_due)
    apart = match.invitation or (match.tournament_id and match.timing.slow)
    if match.result and apart and (match.timing.slow or match.result.ending is not Ending.PLAYED):
        ended_by = change.events[-1].seat
        boards.announce(tx, match.id, NoticeKind.ENDED, set(range(len(match.seats))) - {ended_by})
        if twin and ended_by is not None:
            boards.announce(tx, twin.id, NoticeKind.ENDED if duel_winner(match, twin) else NoticeKind.TURN, [0])


# As the owner of boards


def scene_of(tx: Transaction, board: Board, match: Match, limits: Limits, start_link: str | None = None) -> Scene:
    """All that goes into drawing a board. A menu has its owner's seat, but others may read it, so it gets no secret."""
    view = referee.view(tx, match, None if board.purpose is Purpose.MENU else board.seat)
    if match.result is None:
        scene = Scene(view, board, limits, start_link=start_link, now=tx.now)
        return replace(scene, summary=summaries.get(tx, match.id)) if scene.duel_is_decided else scene
    scene = Scene(view, board, limits, summaries.get(tx, match.id), daily.standing(tx, match, board.chat))
    if board.purpose is Purpose.REVIEW:
        return replace(scene, review_data=history.for_review(tx, match, board.step, board.reader_id))
    return replace(scene, review_data=history.for_replay(tx, match)) if board.purpose is Purpose.REPLAY else scene


def drawing(tx: Transaction, board: Board, platforms: Mapping[str, Platform]) -> Drawing:
    match, platform = tx.saved.get(board.match_id) or matches.get(tx, board.match_id), platforms[board.chat.platform]
    owner = match.seats[board.seat].player if board.state is MessageState.EPHEMERAL and board.seat is not None else None
    only_for = owner.user_id if owner else None
    _note_scroll(tx, board)
    if board.purpose is Purpose.MENU and board.menu is None:
        return Drawing(None, delete=True, only_for=only_for)
    if board.state is MessageState.RETIRED and board.message is None:
        return Drawing(None)
    start_link = next((each.start_link for each in (platform, *platforms.values()) if each.start_link), None)
    scene = scene_of(tx, board, match, platform.limits, start_link)
    follows = scene.live and board.purpose is Purpose.PLAY and (scene.display.grid.focus or scene.hint)
    if follows and (window := scene.window_stored_at(scene.window.corner)) != board.window:
        boards.update(tx, board, window=window)
    pictured = scene.review_data is not None or board.chat.style is Style.PICTURE
    shared = not board.chat.private and scene.live and board.purpose is Purpose.PLAY and bool(match.players)
    readers = boards.readers(tx, board) if shared or (match.timing.clock and match.timing.clock.unshown) else {}
    starts_clock = _awaiting_board(match, readers)
    only_watched = match.plays_itself or (shared and all(readers.values()) and not starts_clock)
    return Drawing(
        partial(board_screens.draw, scene),
        effort=Effort.FILM if board.purpose is Purpose.REPLAY else Effort.PICTURE if pictured else Effort.LIGHT,
        only_for=only_for,
        urgent=not (match.exhibition or only_watched or scene.review_data),
        gives_way=only_watched and board.message is not None and board.notice is None,
        goes_last=scene.review_data is not None,
        about_to_change=match.computer_due and not match.exhibition,
        picture_is_optional=scene.review_data is not None,
        once_shown=partial(note_shown, match=match, seats=starts_clock) if starts_clock else None,
        ends_with_edit=not starts_clock and board.notice is None and board.purpose is not Purpose.MENU,
    )


def _awaiting_board(match: Match, readers: Collection[Seat]) -> tuple[Seat, ...]:
    """Those of a board's readers whose clock waits until they have been shown the position."""
    return tuple(seat for seat in match.timing.clock.unshown if seat in readers) if match.timing.clock else ()


def note_shown(tx: Transaction, match: Match, seats: tuple[Seat, ...]) -> None:
    """These seats have been shown the match as it was in `match`, which may start their clock."""
    referee.act(tx, matches.get(tx, match.id), NoteShown(seats, seen=match.version))


def delivered(tx: Transaction, board: Board) -> None:
    """A notice that waited for this drawing can now follow it. An inline board is its own reminder."""
    _note_scroll(tx, board)
    if board.notice is None:
        return
    matches.lock(tx, board.match_id)
    current = boards.get_board(tx, board.id)
    if current is None or current.notice is not board.notice:
        return
    boards.update(tx, board, notice=None)
    if not board.chat.inline:
        notice = Notice(chat=current.chat, match_id=board.match_id, notice=board.notice, follows_id=board.id)
        boards.add(tx, replace(notice, thread=current.thread))
    elif board.notice is NoticeKind.REMINDER:
        referee.act(tx, matches.get(tx, board.match_id), NoteReminded())


def _note_scroll(tx: Transaction, board: Board) -> None:
    """A menu's message moves every board above it. That happens at some moment of the write, so note both its ends."""
    if board.purpose is Purpose.MENU and board.seat is not None and (board.menu or board.message):
        people.save_scroll(tx, board.chat.id, matches.get_unlocked(tx, board.match_id).players[board.seat].id)


def failed(tx: Transaction, board: Board, error: DeliveryError) -> None:
    if isinstance(error, ThreadGone) and board.thread:
        boards.redraw(tx, board, thread=None, message=None)
    elif isinstance(error, PictureRefused) and board.chat.style is Style.PICTURE:
        if chat := people.find_chat(tx, board.chat.platform, board.chat.address):
            boards.redraw_chat(tx, people.save_chat(tx, replace(chat, style=Style.EMOJI)))
    else:
        _stop_drawing(tx, board)


def _stop_drawing(tx: Transaction, board: Board) -> None:
    """Leave the board as it is until someone uses it again. The game is kept, and a reminder finds another way."""
    matches.lock(tx, board.match_id)
    current = boards.get(tx, board.id)
    if current is None or current.revision != board.revision:
        return
    match, readers = matches.get(tx, board.match_id), boards.readers(tx, board)
    state = MessageState.UNREACHABLE if board.state is MessageState.ACTIVE else board.state
    boards.update(tx, board, state=state, shown=board.revision)
    unshown = _awaiting_board(match, readers)
    reminding = board.notice is NoticeKind.REMINDER
    if board.chat.private:
        # Or a player could put off losing by blocking the bot.
        if reminding:
            referee.act(tx, match, NoteReminded())
        elif unshown:
            note_shown(tx, match, unshown)
    elif reminding and match.timing.wait is Wait.REMINDING:
        _go_on_in_private(tx, match, match.due, NoticeKind.REMINDER)
    else:
        _go_on_in_private(tx, match, unshown, NoticeKind.TURN)


def _go_on_in_private(tx: Transaction, match: Match, seats: tuple[Seat, ...], notice: NoticeKind) -> None:
    """Show the match to these seats in their private chats, if they have any."""
    for seat in seats:
        if (chat := people.private_chat_of(tx, match.players[seat])) is None:
            continue
        if not (own := boards.of_match(tx, match.id, chat)):
            boards.add(tx, Board(chat=chat, match_id=match.id, seat=seat, notice=notice))
        elif match.timing.clock:
            boards.redraw(tx, own[0])
