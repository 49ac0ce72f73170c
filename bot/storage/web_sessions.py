"""Queries on who may see which web board. A session is one person's, and has one board of its own."""

from dataclasses import replace
from hashlib import sha256
from secrets import token_hex

from sqlalchemy import ColumnElement, Select, bindparam, delete, insert, select, update

from bot.match.model import Player
from bot.storage import boards, people, schema
from bot.storage.database import Transaction
from bot.storage.models.chats import User
from bot.storage.models.messages import Board, MessageState, Purpose
from bot.storage.prepared import Prepared
from bot.storage.schema import players, web_sessions

LINK_SECONDS = 600
SESSION_SECONDS = 24 * 3600
"""Counted from the last time that its page connected."""
SESSIONS_A_PERSON = 20
"""One more ends the one that has been unused for longest."""
_NEVER_BEHIND = 2**31 - 1
"""The revision that a web board counts as showing, so that it is never taken for a message that needs drawing."""

_OWNER = Prepared(select(players).join(web_sessions).where(web_sessions.c.board_id == bindparam("board")))


def add(tx: Transaction, player: Player, source: Board) -> int:
    """Give the player a web board that shows what `source` does, and return its id. Unused, it soon lapses."""
    own = select(web_sessions.c.board_id).where(web_sessions.c.player_id == player.id)
    _end(tx, own.order_by(web_sessions.c.until.desc()).offset(SESSIONS_A_PERSON - 1))
    board = Board(chat=source.chat, match_id=source.match_id, thread=source.thread)
    if source.purpose is Purpose.REVIEW:
        board = replace(board, purpose=source.purpose, step=source.step, reader_id=player.id)
    board = boards.add(tx, replace(board, state=MessageState.WEB, shown=_NEVER_BEHIND))
    row = {"board_id": board.id, "player_id": player.id, "until": tx.now + LINK_SECONDS}
    tx.connection.execute(insert(web_sessions), row)
    return board.id


def make_link(tx: Transaction, board_id: int) -> str:
    """The secret that `take_link` accepts, once."""
    secret = token_hex(16)
    _set(tx, board_id, link=_digest(secret))
    return secret


def take_link(tx: Transaction, secret: str) -> int | None:
    """The link's board, unless it has been used or has lapsed."""
    return _use(tx, web_sessions.c.link == _digest(secret), link=None)


def make_token(tx: Transaction, board_id: int) -> str:
    """The secret that `resume` accepts."""
    token = token_hex(16)
    _set(tx, board_id, token=_digest(token), until=tx.now + SESSION_SECONDS)
    return token


def resume(tx: Transaction, token: str) -> int | None:
    """The session's board, unless it has ended. Its time begins again."""
    return _use(tx, web_sessions.c.token == _digest(token), until=tx.now + SESSION_SECONDS)


def owner(tx: Transaction, board_id: int) -> Player | None:
    """None once the session has ended."""
    return next(map(people.player_from, _OWNER(tx.connection, board=board_id)), None)


def shows(tx: Transaction, player: Player, match_id: int) -> bool:
    """Whether the player has been given a web board for that match, which has not lapsed."""
    own = select(web_sessions).join(schema.boards).where(web_sessions.c.player_id == player.id)
    found = own.where(schema.boards.c.match_id == match_id, web_sessions.c.until > tx.now)
    return tx.connection.execute(found).first() is not None


def end_all(tx: Transaction, player: Player) -> None:
    _end(tx, select(web_sessions.c.board_id).where(web_sessions.c.player_id == player.id))


def delete_expired(tx: Transaction) -> None:
    """Those that another worker is using are left: it may be renewing one, or be about to wait for the others."""
    lapsed = select(web_sessions.c.board_id).join(schema.boards).where(web_sessions.c.until <= tx.now)
    _end(tx, lapsed.with_for_update(skip_locked=True))


def _use(tx: Transaction, which: ColumnElement[bool], **columns: object) -> int | None:
    """Set columns of a session that has not lapsed, and return its board's id.

    Its person is locked before its row, as they are when their sessions are ended.
    """
    which &= web_sessions.c.until > tx.now
    for row in tx.connection.execute(select(players).join(web_sessions).where(which)).all():
        people.find_player(tx, row.platform, User(row.user_id, row.name))
    using = update(web_sessions).where(which).values(columns).returning(web_sessions.c.board_id)
    return next(iter(tx.connection.scalars(using)), None)


def _end(tx: Transaction, board_ids: Select[int]) -> None:
    ending = delete(schema.boards).where(schema.boards.c.id.in_(board_ids.correlate(None)))
    boards.tell_sockets(tx, tx.connection.scalars(ending.returning(schema.boards.c.id)).all())


def _set(tx: Transaction, board_id: int, **columns: object) -> None:
    tx.connection.execute(update(web_sessions).where(web_sessions.c.board_id == board_id).values(columns))


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
