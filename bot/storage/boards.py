"""Queries on stored messages, most of which are boards. To have one drawn again, raise its revision with `redraw`."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Integer, Select, bindparam, case, delete, func, insert, null, select, text
from sqlalchemy import update as sql_update

from bot.match.model import Player, Status
from bot.storage import people
from bot.storage.coordinator import Coordinator
from bot.storage.database import AnyRow, Database, Transaction
from bot.storage.models.chats import Chat, Place
from bot.storage.models.messages import Board, MessageState, Notice, NoticeKind, Purpose, StoredMessage
from bot.storage.prepared import Prepared
from bot.storage.schema import boards, bots, chats, matches, seats

Stored = TypeVar("Stored", bound=StoredMessage)

BEHIND = "messages"
"""The topic under which a transaction names the messages that it has left in need of drawing."""
WEB_CHANGED = "web_boards"
"""The same for web boards, whose sockets may be on any worker."""

_SELECT = select(boards, *(column for column in chats.c if column.name != "id")).join_from(boards, chats)
_BY_ID = Prepared(_SELECT.where(boards.c.id == bindparam("board")))
_PROGRESS = Prepared(
    select(boards.c.revision, boards.c.shown, boards.c.message).where(boards.c.id == bindparam("board"))
)
_UPDATE = Prepared(sql_update(boards).where(boards.c.id == bindparam("board")))
_OUTDATE = sql_update(boards).values(revision=boards.c.revision + 1).returning(boards.c.id, boards.c.state)
_OUTDATE_ONE = Prepared(_OUTDATE.where(boards.c.id == bindparam("board")))
_ACTIVE_BOARD = (boards.c.state == MessageState.ACTIVE) & (boards.c.purpose != Purpose.NOTICE)
_ON_THE_WEB = boards.c.state == MessageState.WEB
_OUTDATE_MATCH = Prepared(_OUTDATE.where(boards.c.match_id == bindparam("match"), _ACTIVE_BOARD | _ON_THE_WEB))
_MENU_IS_OPEN = boards.c.menu.is_not(None)
_FIRST = bindparam("first", type_=Integer)
_CLOSES = _MENU_IS_OPEN & (func.coalesce(boards.c.seat, _FIRST).between(_FIRST, bindparam("last", type_=Integer)))
_OUTDATE_AND_CLOSE = Prepared(
    _OUTDATE.where(boards.c.match_id == bindparam("match"), _ACTIVE_BOARD | _ON_THE_WEB | _CLOSES).values(
        menu=case((_CLOSES, null()), else_=boards.c.menu)
    )
)
_IF_UNLOCKED = (
    select(boards.c.id).where(boards.c.id == bindparam("board")).with_for_update(key_share=True, skip_locked=True)
)
_NOTE_SHOWN = Prepared(sql_update(boards).where(boards.c.id == _IF_UNLOCKED.scalar_subquery()).returning(boards.c.id))
_IN_USE = boards.c.state.in_([MessageState.ACTIVE, MessageState.UNREACHABLE])
_CURRENT = _IN_USE & (boards.c.purpose == Purpose.PLAY)
_UNFINISHED = matches.c.status.in_([Status.CHALLENGE, Status.LIVE])
_PLAYED_AT = (boards.c.match_id == bindparam("match")) & (boards.c.purpose == Purpose.PLAY)
_WHERE_THEY_PLAY = select(boards).where(
    _PLAYED_AT, boards.c.chat_id == seats.c.touched_in, boards.c.state == MessageState.ACTIVE
)
_READERS = Prepared(
    select(seats.c.seat, seats.c.on_web).where(
        seats.c.match_id == bindparam("match"),
        seats.c.player_id.is_not(None),
        (seats.c.touched_in == bindparam("chat")) | ~_WHERE_THEY_PLAY.exists(),
    )
)
_OPEN_TO_A_PLAYER = (
    boards.c.seat.is_not(None) | select(chats).where(chats.c.id == boards.c.chat_id, ~chats.c.private).exists()
)
_OUT_OF_REACH = _PLAYED_AT & _OPEN_TO_A_PLAYER & (boards.c.state == MessageState.UNREACHABLE)
_REVIVE = Prepared(_OUTDATE.where(_OUT_OF_REACH).values(state=MessageState.ACTIVE))


def _from_row(row: AnyRow) -> StoredMessage:
    common: dict[str, Any] = {
        name: getattr(row, name) for name in ("id", "thread", "message", "cause", "revision", "shown")
    }
    common |= {
        "chat": people.chat_from(row, row.chat_id),
        "purpose": Purpose(row.purpose),
        "state": MessageState(row.state),
    }
    if row.match_id is None:
        return StoredMessage(**common)
    common |= {"match_id": row.match_id, "notice": NoticeKind(row.notice) if row.notice else None}
    if row.purpose == Purpose.NOTICE:
        return Notice(**common, follows_id=row.follows_id)
    window = {name: tuple(value) for name, value in row.window.items()}
    return Board(**common, seat=row.seat, window=window, menu=row.menu, step=row.step, reader_id=row.reader_id)


def _boards(tx: Transaction, query: Select[Any]) -> list[Board]:
    return [found for found in map(_from_row, tx.connection.execute(query)) if isinstance(found, Board)]


# Any stored message


def get(tx: Transaction, message_id: int) -> StoredMessage | None:
    return next(map(_from_row, _BY_ID(tx.connection, board=message_id)), None)


def read_ahead(tx: Transaction, message_id: int) -> None:
    """As it is now, for the press, and as the press leaves it, for the drawing."""
    _BY_ID.read_ahead(tx.connection, board=message_id)
    _BY_ID.read_again(tx.connection, board=message_id)


async def has_changed(workers: Coordinator, stored: StoredMessage) -> bool:
    return await workers.ask(_PROGRESS, board=stored.id) != [(stored.revision, stored.shown, stored.message)]


def in_message(tx: Transaction, chat: Chat, message: str) -> StoredMessage | None:
    """By its id on the platform."""
    query = _SELECT.where(boards.c.chat_id == chat.id, boards.c.message == message)
    return next(map(_from_row, tx.connection.execute(query).all()), None)


def place_of(stored: StoredMessage) -> Place:
    chat = stored.chat
    return Place(chat.platform, chat.address, chat.private, stored.thread, chat.inline, chat.server)


def behind(tx: Transaction) -> list[tuple[int, int]]:
    """The id of each message that needs drawing, and the revision that it shows."""
    return list(map(tuple, tx.connection.execute(select(boards.c.id, boards.c.shown).where(text("revision > shown")))))


def add(tx: Transaction, stored: Stored) -> Stored:
    """Store a new message, give it its id, and have it drawn."""
    row = {"window": {}, "chat_id": stored.chat.id} | {
        name: value for name, value in vars(stored).items() if name not in ("id", "chat")
    }
    new_id = tx.connection.execute(insert(boards).returning(boards.c.id), row).scalar_one()
    if stored.revision > stored.shown:
        tx.wake(BEHIND, [new_id])
    return replace(stored, id=new_id)


def update(tx: Transaction, stored: StoredMessage, /, **columns: object) -> None:
    """Set columns in a way that needs no new drawing."""
    _UPDATE(tx.connection, board=stored.id, **columns)


async def jot_shown(database: Database, stored: StoredMessage) -> bool:
    """Record that it shows this revision, at little cost. False if a transaction has its row just now."""
    return bool(await database.jot(_NOTE_SHOWN, board=stored.id, shown=stored.revision))


def redraw(tx: Transaction, stored: StoredMessage, **columns: object) -> None:
    """Set these columns, if any, and have the message drawn again."""
    _wake(tx, _OUTDATE_ONE(tx.connection, board=stored.id, **columns))


def remove(tx: Transaction, stored: StoredMessage) -> None:
    tx.connection.execute(delete(boards).where(boards.c.id == stored.id))


def _wake(tx: Transaction, rows: Iterable[AnyRow]) -> None:
    states = {row.id: row.state for row in rows}
    # Pages first: a chat's board takes longer to draw, and its reader waits for the platform anyway.
    tell_sockets(tx, [each for each, state in states.items() if state == MessageState.WEB])
    tx.wake(BEHIND, sorted(each for each, state in states.items() if state != MessageState.WEB))


def tell_sockets(tx: Transaction, board_ids: Sequence[int]) -> None:
    """Have these web boards drawn again, wherever they are open."""
    tx.broadcast(WEB_CHANGED, board_ids)


# The boards of a match


def get_board(tx: Transaction, board_id: int) -> Board | None:
    found = get(tx, board_id)
    return found if isinstance(found, Board) else None


def of_match(tx: Transaction, match_id: int, chat: Chat | None = None, purpose: Purpose = Purpose.PLAY) -> list[Board]:
    """Its boards that have not been posted again, in one chat or in all, the newest first."""
    query = _SELECT.where(boards.c.match_id == match_id, boards.c.purpose == purpose, _IN_USE)
    found = _boards(tx, query.order_by(boards.c.id.desc()))
    return [board for board in found if chat is None or board.chat.id == chat.id]


def on_the_web(tx: Transaction, match_id: int) -> list[Board]:
    return _boards(tx, _SELECT.where(boards.c.match_id == match_id, _ON_THE_WEB))


def last_used(tx: Transaction, player: Player, chat: Chat, *, live_first: bool = False) -> Board | None:
    """The board of the game in `chat` that the player last used, as its player or its host."""
    own = (
        (boards.c.state == MessageState.EPHEMERAL)
        & (boards.c.seat == seats.c.seat)
        & (boards.c.purpose == Purpose.PLAY)
    )
    query = (
        _SELECT.join(matches, matches.c.id == boards.c.match_id)
        .join(seats, seats.c.match_id == matches.c.id)
        .where(boards.c.chat_id == chat.id, _CURRENT | own, matches.c.status != Status.CLOSED)
        .where((seats.c.player_id == player.id) | (matches.c.host_id == player.id))
        .order_by(*[(matches.c.status == Status.LIVE).desc()] * live_first, seats.c.touched_at.desc())
        .order_by(_CURRENT.desc(), boards.c.id.desc())
    )
    return next(iter(_boards(tx, query.limit(1))), None)


def open_menu(tx: Transaction, match_id: int, chat: Chat, seat: int) -> Board | None:
    """A player's own menu for a shared board, if it is open."""
    own = boards.c.match_id == match_id, boards.c.chat_id == chat.id, boards.c.seat == seat
    return next(iter(_boards(tx, _SELECT.where(*own, boards.c.purpose == Purpose.MENU, _MENU_IS_OPEN))), None)


def readers(tx: Transaction, board: Board) -> dict[int, bool]:
    """The seats whose players play at this board, and for each whether they last did so on the web.

    A player plays in the chat where they last did anything. Without a board there, any that is open to them will do.
    """
    if board.purpose is not Purpose.PLAY or (board.seat is None and board.chat.private):
        return {}
    rows = _READERS(tx.connection, match=board.match_id, chat=board.chat.id)
    return {row.seat: row.on_web for row in rows if board.seat in (None, row.seat)}


def revive(tx: Transaction, match_id: int) -> None:
    """Try again to draw the boards of a match that were out of reach, but not those of onlookers in private."""
    _wake(tx, _REVIVE(tx.connection, match=match_id))


def which_are_current(tx: Transaction, match_id: int) -> list[bool]:
    """For each active board of a match, whether it shows all that it should."""
    active = boards.c.match_id == match_id, _ACTIVE_BOARD
    return list(tx.connection.scalars(select(boards.c.shown == boards.c.revision).where(*active)))


def redraw_match(tx: Transaction, match_id: int) -> None:
    _wake(tx, _OUTDATE_MATCH(tx.connection, match=match_id))


def redraw_on_the_web(tx: Transaction, shown_id: int, **columns: object) -> None:
    """Set these columns, if any, in the web boards that show a match, and have them drawn again."""
    _wake(tx, tx.connection.execute(_OUTDATE.where(boards.c.match_id == shown_id, _ON_THE_WEB).values(columns)))


def redraw_without_menus(tx: Transaction, match_id: int, of_seats: range) -> None:
    """As `redraw_match`, and close the menus that these seats or the public have open."""
    _wake(tx, _OUTDATE_AND_CLOSE(tx.connection, match=match_id, first=of_seats[0], last=of_seats[-1]))


def announce(tx: Transaction, match_id: int, notice: NoticeKind, seats_told: Collection[int | None]) -> None:
    """Have a notice sent once in each group that shows a match, and in the private chats of these seats that do."""
    told = (board for board in of_match(tx, match_id)[::-1] if not board.chat.private or board.seat in seats_told)
    for board in {board.chat.id: board for board in told}.values():
        redraw(tx, board, notice=notice)


# The messages of a chat, or of a platform


def chat_of_inline(tx: Transaction, message: str) -> Chat | None:
    """The chat that an inline message's board is filed under."""
    tx.lock("inline", message)
    return next((board.chat for board in _boards(tx, _SELECT.where(boards.c.message == message, chats.c.inline))), None)


def redraw_chat(tx: Transaction, chat: Chat) -> None:
    _redraw_unfinished(tx, boards.c.chat_id == chat.id)


def hide_secrets(tx: Transaction, chat: Chat) -> None:
    """Give every board of a chat the public's view."""
    showing = _OUTDATE.where(boards.c.chat_id == chat.id, boards.c.seat.is_not(None), _IN_USE)
    _wake(tx, tx.connection.execute(showing, {"seat": None, "menu": None}))


def forget_messages(tx: Transaction, chat: Chat) -> None:
    """The chat's messages can no longer be edited, and their ids may be given out again."""
    tx.connection.execute(sql_update(boards).where(boards.c.chat_id == chat.id).values(message=None, thread=None))


def redraw_platform(tx: Transaction, platform: str) -> None:
    _redraw_unfinished(tx, _on(platform))


def record_bot(tx: Transaction, platform: str, identity: str) -> None:
    """Store which bot runs on a platform. If it is another than before, the unfinished games are posted again."""
    tx.lock("bot", platform)
    known = tx.connection.scalar(select(bots.c.identity).where(bots.c.platform == platform))
    if known is None:
        tx.connection.execute(insert(bots), {"platform": platform, "identity": identity})
    elif known != identity:
        tx.connection.execute(sql_update(bots).where(bots.c.platform == platform).values(identity=identity))
        tx.connection.execute(sql_update(boards).where(_on(platform)).values(message=None))
        redraw_platform(tx, platform)


def _on(platform: str) -> ColumnElement[bool]:
    return boards.c.chat_id.in_(select(chats.c.id).where(chats.c.platform == platform))


def _redraw_unfinished(tx: Transaction, where: ColumnElement[bool]) -> None:
    """The boards of unfinished matches, and the messages that belong to no match."""
    unfinished = select(matches.c.id).where(matches.c.id == boards.c.match_id, _UNFINISHED).exists()
    wanted = (unfinished & _CURRENT) | (boards.c.match_id.is_(None) & _IN_USE)
    _wake(tx, tx.connection.execute(_OUTDATE.where(where, wanted), {"state": MessageState.ACTIVE}))
