"""Queries on boards. Whatever changes how a board should look raises its revision, and delivery does the rest."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, insert, null, select, text, update

from bot.storage import chats as chat_queries
from bot.storage.database import AnyRow, Transaction
from bot.storage.models import Board, BoardState, Chat, Notice, Player, Purpose, Status
from bot.storage.prepared import Prepared
from bot.storage.schema import boards, bots, chats, matches, seats

_BOARDS = select(boards, *(column for column in chats.c if column.name != "id")).join_from(boards, chats)
_BY_ID = Prepared(_BOARDS.where(boards.c.id == bindparam("board")))
_UPDATE = Prepared(update(boards).where(boards.c.id == bindparam("board")))
_OUTDATE = update(boards).values(revision=boards.c.revision + 1).returning(boards.c.id)
_OUTDATE_ONE = Prepared(_OUTDATE.where(boards.c.id == bindparam("board")))
_OUTDATE_MATCH = Prepared(_OUTDATE.where(boards.c.match_id == bindparam("match"), boards.c.state == BoardState.ACTIVE))
_MENU_IS_OPEN = boards.c.menu.is_not(None)
_CLOSE_MENUS = _OUTDATE.where(boards.c.match_id == bindparam("match"), _MENU_IS_OPEN).values(menu=null())
_CLOSE_MENUS_OF_SEAT = Prepared(_CLOSE_MENUS.where(boards.c.seat.is_(None) | (boards.c.seat == bindparam("of"))))
_IN_USE = boards.c.state.in_([BoardState.ACTIVE, BoardState.UNREACHABLE])
_CURRENT = _IN_USE & (boards.c.purpose == Purpose.PLAY)
_UNFINISHED = matches.c.status.in_([Status.CHALLENGE, Status.LIVE])


def _from_row(row: AnyRow) -> Board:
    return Board(
        id=row.id,
        match_id=row.match_id,
        chat=chat_queries.from_row(row, row.chat_id),
        thread=row.thread,
        message=row.message,
        cause=row.cause,
        seat=row.seat,
        window={name: tuple(value) for name, value in row.window.items()},
        menu=row.menu,
        notice=Notice(row.notice) if row.notice else None,
        state=BoardState(row.state),
        revision=row.revision,
        shown=row.shown,
        purpose=Purpose(row.purpose),
        step=row.step,
    )


def _all(tx: Transaction, query: Select[Any]) -> list[Board]:
    return [_from_row(row) for row in tx.connection.execute(query)]


def get(tx: Transaction, board_id: int) -> Board | None:
    return next(map(_from_row, _BY_ID(tx.connection, board=board_id)), None)


def in_message(tx: Transaction, chat: Chat, message: str) -> Board | None:
    return next(iter(_all(tx, _BOARDS.where(boards.c.chat_id == chat.id, boards.c.message == message))), None)


def chat_of_inline(tx: Transaction, message: str) -> Chat | None:
    """The chat that an inline message's board is filed under."""
    tx.lock("inline", message)
    return next((board.chat for board in _all(tx, _BOARDS.where(boards.c.message == message, chats.c.inline))), None)


def of_match(tx: Transaction, match_id: int, chat: Chat | None = None, purpose: Purpose = Purpose.PLAY) -> list[Board]:
    """Its boards that have not been posted again, in one chat or in all, the newest first."""
    query = _BOARDS.where(boards.c.match_id == match_id, boards.c.purpose == purpose, _IN_USE)
    found = _all(tx, query.order_by(boards.c.id.desc()))
    return [board for board in found if chat is None or board.chat.id == chat.id]


def latest(tx: Transaction, player: Player, chat: Chat, *, live_first: bool = False) -> Board | None:
    """The board of the game in `chat` that the player last used, as its player or its host."""
    own = (boards.c.state == BoardState.FLEETING) & (boards.c.seat == seats.c.seat) & (boards.c.purpose == Purpose.PLAY)
    query = (
        _BOARDS.join(matches, matches.c.id == boards.c.match_id)
        .join(seats, seats.c.match_id == matches.c.id)
        .where(boards.c.chat_id == chat.id, _CURRENT | own, matches.c.status != Status.CLOSED)
        .where((seats.c.player_id == player.id) | (matches.c.host_id == player.id))
        .order_by(*[(matches.c.status == Status.LIVE).desc()] * live_first, seats.c.touched_at.desc())
        .order_by(_CURRENT.desc(), boards.c.id.desc())
    )
    return next(iter(_all(tx, query.limit(1))), None)


def open_menu(tx: Transaction, match_id: int, chat: Chat, seat: int) -> Board | None:
    """A player's own menu for a shared board."""
    own = boards.c.match_id == match_id, boards.c.chat_id == chat.id, boards.c.seat == seat
    return next(iter(_all(tx, _BOARDS.where(*own, boards.c.purpose == Purpose.MENU, _MENU_IS_OPEN))), None)


def behind(tx: Transaction) -> list[tuple[int, int]]:
    """The id of each board that needs drawing, and the revision that it shows."""
    return list(map(tuple, tx.connection.execute(select(boards.c.id, boards.c.shown).where(text("revision > shown")))))


def keeping_up(tx: Transaction, match_id: int) -> list[bool]:
    """For each active board of a match, whether it shows all that it should."""
    active = boards.c.match_id == match_id, boards.c.state == BoardState.ACTIVE
    return list(tx.connection.scalars(select(boards.c.shown == boards.c.revision).where(*active)))


def add(tx: Transaction, board: Board) -> Board:
    """Store a new board and give it its id."""
    row = {name: value for name, value in vars(board).items() if name not in ("id", "chat")}
    adding = insert(boards).returning(boards.c.id)
    board_id = tx.connection.execute(adding, {**row, "chat_id": board.chat.id}).scalar_one()
    tx.boards_behind.append(board_id)
    return replace(board, id=board_id)


def note(tx: Transaction, board: Board, **columns: object) -> None:
    """Store facts that need no new drawing."""
    _UPDATE(tx.connection, board=board.id, **columns)


def change(tx: Transaction, board: Board, **columns: object) -> None:
    tx.boards_behind += (row.id for row in _OUTDATE_ONE(tx.connection, board=board.id, **columns))


def change_all(tx: Transaction, match_id: int) -> None:
    """Change every active board of a match."""
    tx.boards_behind += (row.id for row in _OUTDATE_MATCH(tx.connection, match=match_id))


def close_menus(tx: Transaction, match_id: int, seat: int | None = None) -> None:
    """Close the menus that a seat has open in a match, or with None everyone's."""
    if seat is None:
        tx.boards_behind += tx.connection.scalars(_CLOSE_MENUS, {"match": match_id})
    else:
        tx.boards_behind += (row.id for row in _CLOSE_MENUS_OF_SEAT(tx.connection, match=match_id, of=seat))


def notify(tx: Transaction, match_id: int, notice: Notice, seats_told: Collection[int | None]) -> None:
    """Have a notice sent once in each group that shows a match, and in the private chats of these seats that do."""
    told = (board for board in of_match(tx, match_id)[::-1] if not board.chat.private or board.seat in seats_told)
    for board in {board.chat.id: board for board in told}.values():
        change(tx, board, notice=notice)


def redraw_chat(tx: Transaction, chat: Chat) -> None:
    _redraw_unfinished(tx, boards.c.chat_id == chat.id)


def hide_secrets(tx: Transaction, chat: Chat) -> None:
    """Give every board of a chat the public's view."""
    showing = _OUTDATE.where(boards.c.chat_id == chat.id, boards.c.seat.is_not(None), _IN_USE)
    tx.boards_behind += tx.connection.scalars(showing, {"seat": None, "menu": None})


def redraw_platform(tx: Transaction, platform: str) -> None:
    _redraw_unfinished(tx, _on(platform))


def forget_messages(tx: Transaction, chat: Chat) -> None:
    """The chat's messages can no longer be edited, and their ids may be given out again."""
    tx.connection.execute(update(boards).where(boards.c.chat_id == chat.id).values(message=None, thread=None))


def belong_to_bot(tx: Transaction, platform: str, identity: str) -> None:
    """Note which bot runs on a platform. If it is another than before, the unfinished games are posted again."""
    tx.lock("bot", platform)
    known = tx.connection.scalar(select(bots.c.identity).where(bots.c.platform == platform))
    if known is None:
        tx.connection.execute(insert(bots), {"platform": platform, "identity": identity})
    elif known != identity:
        tx.connection.execute(update(bots).where(bots.c.platform == platform).values(identity=identity))
        tx.connection.execute(update(boards).where(_on(platform)).values(message=None))
        redraw_platform(tx, platform)


def _on(platform: str) -> ColumnElement[bool]:
    return boards.c.chat_id.in_(select(chats.c.id).where(chats.c.platform == platform))


def _redraw_unfinished(tx: Transaction, where: ColumnElement[bool]) -> None:
    unfinished = select(matches.c.id).where(matches.c.id == boards.c.match_id, _UNFINISHED).exists()
    tx.boards_behind += sorted(
        tx.connection.scalars(_OUTDATE.where(where, unfinished, _CURRENT), {"state": BoardState.ACTIVE})
    )
