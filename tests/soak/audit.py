"""What must hold in the database and in the chats, whatever has happened. Each check gives its faults."""

import traceback
from contextlib import contextmanager
from random import Random

from sqlalchemy import bindparam, select

from bot.referee import referee
from bot.screens.board import draw
from bot.screens.scene import Scene
from bot.screens.screen import DISCORD, TELEGRAM
from bot.storage import boards, matches, reviews, schema
from bot.storage.database import Transaction
from bot.storage.models.messages import MessageState, Purpose
from tests.databases import database_at
from tests.soak import flags, fleets, games, standings, traces
from tests.world import action_of, grid

_LOG = select(schema.events).where(schema.events.c.match_id == bindparam("id")).order_by(schema.events.c.sequence)


@contextmanager
def reading(url):
    """On PostgreSQL it takes no locks, which would run out."""
    with database_at(url) as connection:
        tx = Transaction(connection, 0, Random(0))
        tx.lock = lambda *name: None
        yield tx


class History:
    """What the database holds. Logs are read one at a time."""

    def __init__(self, tx):
        self.tx = tx
        numbers = tx.connection.scalars(select(schema.matches.c.id)).all()
        self.matches = {number: matches.get_unlocked(tx, number) for number in numbers}

    def rows(self, name):
        table = getattr(schema, name)
        return self.tx.connection.execute(select(table).order_by(*table.primary_key)).all()

    def log(self, match_id):
        return self.tx.connection.execute(_LOG, {"id": match_id}).all()


def everything(url, witness, presses, platforms, figures):
    """Adds to `figures` as it goes. A check that crashes is a fault, and the others still run."""
    with reading(url) as tx:
        history = History(tx)
        figures.update(games.count(history, witness))
        checks = (
            games.lost_moves(history, witness, presses, figures),
            games.wrong_logs(history),
            games.wrong_results(history),
            boards_shown(history, platforms, figures),
            flags.faults(history, witness, figures),
            standings.faults(history, witness, figures),
            fleets.faults(history, witness, figures),
            traces.in_tables(tx.connection, witness.people),
        )
        for check in checks:
            yield from _guarded(check)
    yield from _guarded(traces.in_files(url, witness.people))


def _guarded(check):
    try:
        yield from check
    except Exception:
        yield f"the audit crashed: {traceback.format_exc()}"


def unfinished_work(url):
    with reading(url) as tx:
        return [
            *(f"board {number} is behind" for number, _ in boards.behind(tx)),
            *(f"the computer is due in match {number}" for number, _ in matches.awaiting_computer(tx)),
            *(f"match {number} waits for its review" for number in reviews.wanted(tx)),
        ]


def boards_shown(history, platforms, figures):
    """Each board's message shows what the database says."""
    telegram = {platform.name: platform for platform in platforms}.get("telegram")
    # A Discord message may be in a thread, and its id is enough. So is that of an inline message.
    messages = {
        (str(chat_id) if platform is telegram else None, str(message_id)): message
        for platform in platforms
        for (chat_id, message_id), message in platform._messages.items()
    } | {(None, key): message for key, message in (telegram._inline_messages if telegram else {}).items()}
    for row in history.rows("boards"):
        if (row.purpose, row.state) != (Purpose.PLAY, MessageState.ACTIVE):
            continue
        board, match = boards.get_board(history.tx, row.id), history.matches[row.match_id]
        message = messages.get((board.chat.address, board.message)) or messages.get((None, board.message))
        if message is None:
            # A group that becomes a supergroup leaves its finished games behind.
            if board.message or not match.result:
                yield f"board {board.id} has no message"
            continue
        limits = TELEGRAM if board.chat.platform == "telegram" else DISCORD
        screen = draw(Scene(referee.view(history.tx, match, board.seat), board, limits))
        shown = {(each.match_id, each.version) for button in message.buttons if (each := action_of(button))}
        figures["boards compared"] += 1
        if not message.deleted and (grid(message) != grid(screen) or shown - {(match.id, match.version)}):
            yield f"board {board.id} shows {shown}, not {match.id, match.version}"
