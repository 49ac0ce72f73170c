"""The queue of messages that tidy groups want deleted."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, text, update

from bot.match.model import Status
from bot.storage import members
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.messages import MessageState, Purpose
from bot.storage.schema import boards, matches, removals

_IN_A_CHAT = boards.c.state.in_([MessageState.ACTIVE, MessageState.RETIRED])


class Removal(NamedTuple):
    board_id: int
    turns: int
    """The message is needed until its match has had so many turns, or is over."""


def add(tx: Transaction, removal: Removal, at: float) -> None:
    drop(tx, removal)
    tx.connection.execute(insert(removals), {**removal._asdict(), "at": at})


def put_off(tx: Transaction, removal: Removal, at: float) -> None:
    tx.connection.execute(update(removals).where(removals.c.board_id == removal.board_id).values(at=at))


def drop(tx: Transaction, removal: Removal) -> None:
    tx.connection.execute(delete(removals).where(removals.c.board_id == removal.board_id))


def due(tx: Transaction, most: int) -> list[Removal]:
    """No other worker is given the same ones."""
    query = select(removals.c.board_id, removals.c.turns).where(removals.c.at <= tx.now).order_by(removals.c.at)
    return list(map(Removal._make, tx.connection.execute(query.limit(most).with_for_update(skip_locked=True))))


def chats_being_tidied(tx: Transaction) -> set[int]:
    waiting = select(boards.c.chat_id).where(text("revision > shown"), boards.c.purpose == Purpose.SPENT)
    return set(tx.connection.scalars(waiting))


def of_challenge(tx: Transaction, match_id: int) -> list[int]:
    """The ids of all its messages, even those that it has been posted again after."""
    return list(tx.connection.scalars(select(boards.c.id).where(boards.c.match_id == match_id, _IN_A_CHAT)))


def latest_clutter(tx: Transaction, chat: Chat, most: int) -> list[int]:
    """The ids of a group's notices and closed challenges."""
    clutter = (boards.c.purpose == Purpose.NOTICE) | (matches.c.status == Status.CLOSED)
    query = select(boards.c.id).join(matches).where(boards.c.chat_id.in_(members.chats_of(chat)), clutter, _IN_A_CHAT)
    return list(tx.connection.scalars(query.order_by(boards.c.id.desc()).limit(most)))
