"""The owner of a tournament's message in its group, and of its notes to single players."""

from collections.abc import Mapping
from functools import partial

from bot.delivery.drawing import Drawing
from bot.delivery.platform import DeliveryError, Platform, ThreadGone
from bot.screens import tournament as screens
from bot.storage import boards, tournaments
from bot.storage.database import Transaction
from bot.storage.models.messages import MessageState, Purpose, StoredMessage
from bot.tournament.model import Stage


def drawing(tx: Transaction, stored: StoredMessage, platforms: Mapping[str, Platform]) -> Drawing:
    """The standings of a tournament under way give way to people's games. Its first drawing and its podium do not."""
    if stored.purpose is Purpose.TOURNAMENT_NOTE:
        if (noted := tournaments.noted_in(tx, stored.id)) is None:
            return Drawing(None)
        view = tournaments.view(tx, noted[0])
        return Drawing(partial(screens.note, view, noted[1], stored.chat, tx.now), urgent=False)
    if stored.state is MessageState.RETIRED and stored.message is None:
        return Drawing(None)
    if (tournament := tournaments.in_message(tx, stored.id)) is None:
        return Drawing(partial(screens.moved, stored.chat), urgent=False)
    running = tournament.stage in (Stage.PLAYING, Stage.BREAK)
    screen = partial(screens.draw, tournaments.view(tx, tournament), stored.chat, tx.now)
    return Drawing(screen, urgent=False, gives_way=running and stored.message is not None)


def delivered(tx: Transaction, stored: StoredMessage) -> None:
    """A note is sent once, and is then a page like any other. A podium is not posted again if it is deleted."""
    if stored.purpose is Purpose.TOURNAMENT_NOTE:
        boards.remove(tx, stored)
    elif (tournament := tournaments.in_message(tx, stored.id)) and tournament.over:
        boards.update(tx, stored, state=MessageState.RETIRED)


def failed(tx: Transaction, stored: StoredMessage, error: DeliveryError) -> None:
    """The tournament goes on, and its message is tried again at the next change."""
    if stored.purpose is Purpose.TOURNAMENT_NOTE:
        boards.remove(tx, stored)
    elif stored.state is MessageState.RETIRED:
        boards.update(tx, stored, shown=stored.revision)
    elif isinstance(error, ThreadGone) and stored.thread:
        boards.redraw(tx, stored, thread=None, message=None)
    else:
        boards.update(tx, stored, state=MessageState.UNREACHABLE, shown=stored.revision)
