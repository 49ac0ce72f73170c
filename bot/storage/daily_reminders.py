"""Who wants to be reminded of the daily puzzle, and when."""

from sqlalchemy import delete, insert, select, update

from bot.match.model import Player
from bot.match.timing import DAY
from bot.storage.database import Transaction
from bot.storage.schema import daily_reminders as reminders
from bot.storage.schema import players

LATEST = DAY - 2 * 60 * 60
"""In seconds of the UTC day. A later reminder would leave too little time to play."""


def next_at(tx: Transaction, player: Player) -> float | None:
    at: float | None = tx.connection.scalar(select(reminders.c.at).where(reminders.c.player_id == player.id))
    return at


def switch_on(tx: Transaction, player: Player) -> None:
    """From tomorrow, at this time of day, which is one when they are awake."""
    if next_at(tx, player) is None:
        day, second = divmod(int(tx.now), DAY)
        tx.connection.execute(insert(reminders), {"player_id": player.id, "at": (day + 1) * DAY + min(second, LATEST)})


def switch_off(tx: Transaction, player_id: int) -> None:
    tx.connection.execute(delete(reminders).where(reminders.c.player_id == player_id))


def move(tx: Transaction, player_id: int, at: float) -> None:
    tx.connection.execute(update(reminders).where(reminders.c.player_id == player_id).values(at=at))


def first_due(tx: Transaction, platforms: list[str]) -> tuple[int, float] | None:
    """The player's id, and when it fell due. No other worker is given the same one."""
    theirs = select(players).where(players.c.id == reminders.c.player_id, players.c.platform.in_(platforms)).exists()
    due = select(reminders).where(reminders.c.at <= tx.now, theirs).order_by(reminders.c.at).limit(1)
    row = tx.connection.execute(due.with_for_update(skip_locked=True)).first()
    return (row.player_id, row.at) if row else None
