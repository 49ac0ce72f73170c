"""Deleting a group's spent notices and closed challenges, if its admins want that. The owner of spent messages."""

from collections.abc import Mapping

from bot.delivery.drawing import Drawing
from bot.delivery.platform import DeliveryError, Platform
from bot.match.model import Change, Status
from bot.storage import boards, group_rules, matches, removals
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.messages import Board, Notice, NoticeKind, Purpose, StoredMessage
from bot.storage.removals import Removal

READING_SECONDS = 60
"""How long a message stays at least, and how often it is looked at again while it is needed."""
MOST_IN_A_TICK = EARLIER_MESSAGES = 50
_RETRY_SECONDS = 5
_PASSING = (NoticeKind.ACCEPTED, NoticeKind.REMINDER, NoticeKind.TURN)


def on_result(tx: Transaction, change: Change) -> None:
    """Listens to the referee, for a challenge that closes."""
    if change.match.status is Status.CLOSED:
        for message_id in removals.of_challenge(tx, change.match.id):
            schedule(tx, boards.get(tx, message_id))


def catch_up(tx: Transaction, chat: Chat) -> None:
    """Include the latest messages from before a group asked to be kept tidy."""
    for message_id in removals.latest_clutter(tx, chat, EARLIER_MESSAGES):
        schedule(tx, boards.get(tx, message_id))


def schedule(tx: Transaction, stored: StoredMessage | None) -> None:
    """Have a closed challenge or a notice deleted once it is spent, as a notice is when each player has moved since."""
    if not (isinstance(stored, Board) or (isinstance(stored, Notice) and stored.notice in _PASSING)):
        return
    if not stored.chat.private and group_rules.get(tx, stored.chat).tidy:
        turns = matches.get_unlocked(tx, stored.match_id).head.turns
        removals.add(tx, Removal(stored.id, sum(turns) + len(turns)), tx.now + READING_SECONDS)


def mark_spent(tx: Transaction) -> None:
    """Hand the writer what is due, one message of a chat at a time, so that nothing else ever waits behind more."""
    due = removals.due(tx, MOST_IN_A_TICK)
    busy = removals.chats_being_tidied(tx) if due else set()
    for removal in due:
        stored = boards.get(tx, removal.board_id)
        if not isinstance(stored, Board | Notice) or not group_rules.get(tx, stored.chat).tidy:
            removals.drop(tx, removal)
            continue
        match = matches.get_unlocked(tx, stored.match_id)
        if match.result is None and sum(match.head.turns) < removal.turns:
            removals.put_off(tx, removal, tx.now + READING_SECONDS)
        elif stored.chat.id in busy or stored.shown < stored.revision:
            removals.put_off(tx, removal, tx.now + _RETRY_SECONDS)
        else:
            busy.add(stored.chat.id)
            removals.drop(tx, removal)
            boards.redraw(tx, stored, purpose=Purpose.SPENT)


def drawing(tx: Transaction, spent: StoredMessage, platforms: Mapping[str, Platform]) -> Drawing:
    return Drawing(None, delete=True, urgent=False, gives_way=True)


def delivered(tx: Transaction, spent: StoredMessage) -> None:
    boards.remove(tx, spent)


def failed(tx: Transaction, spent: StoredMessage, error: DeliveryError) -> None:
    boards.remove(tx, spent)
