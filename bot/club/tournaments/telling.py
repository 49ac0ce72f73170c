"""A tournament's stored messages: the one in its group, and notes to single players."""

from bot.match.model import Player
from bot.storage import boards, people, tournaments
from bot.storage.database import Transaction
from bot.storage.models.messages import MessageState, Purpose, StoredMessage
from bot.tournament.model import Tournament


def message_of(tx: Transaction, tournament: Tournament) -> StoredMessage:
    message = boards.get(tx, tournament.message_id)
    assert message is not None
    return message


def redraw(tx: Transaction, tournament: Tournament) -> None:
    message = message_of(tx, tournament)
    boards.redraw(
        tx, message, state=MessageState.ACTIVE if message.state is MessageState.UNREACHABLE else message.state
    )


def tell(tx: Transaction, tournament: Tournament, player: Player) -> None:
    """Send a player how they stand, when no board will show it: they have no game, are paused, or it is over."""
    chat = people.private_chat_of(tx, player) if tournament.own_boards else None
    note_id = boards.add(tx, StoredMessage(chat=chat, purpose=Purpose.TOURNAMENT_NOTE)).id if chat else 0
    tournaments.set_entrants(tx, tournament, [player.id], note_id=note_id)
