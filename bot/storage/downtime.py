"""Time in which a player could not have moved is not counted against them."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import delete, insert, select, text, update

from bot.storage.database import Transaction
from bot.storage.schema import (
    boards,
    bots,
    budgets,
    chats,
    entrants,
    heartbeat,
    matches,
    players,
    receivers,
    seats,
    tournaments,
)
from bot.tournament.model import Stage

UNNOTICED_SECONDS = 10
"""A shorter silence is only the gap between two heartbeats, perhaps another worker's."""
RECEIVING_SECONDS = 12
"""A worker that has not said for so long that it receives a shard is taken to have lost it."""

_WAITING = update(matches).where(matches.c.wake_at.is_not(None))


class Share(NamedTuple):
    """The part of a platform's requests that one worker receives."""

    platform: str
    shards: Collection[int] = (0,)
    of: int = 1


def discount(tx: Transaction, receiving: Iterable[Share] = ()) -> None:
    """Make a heartbeat, and put off the deadlines of those who could not have moved since the last.

    A gap in the heartbeat is a stop, an outage, a suspend or a step of the system clock, and concerns everyone.
    Otherwise it is the players of each platform that the workers between them do not receive all of.
    """
    tx.lock("heartbeat")
    gap = tx.now - (tx.connection.scalar(select(heartbeat.c.at)) or tx.now)
    unheard = _unheard(tx, receiving)
    if gap > UNNOTICED_SECONDS:
        tx.connection.execute(_WAITING.values(wake_at=matches.c.wake_at + gap))
    elif gap < -UNNOTICED_SECONDS:
        set_before_the_step = ~matches.c.updated_at.between(tx.now - UNNOTICED_SECONDS, tx.now)
        tx.connection.execute(_WAITING.where(set_before_the_step).values(wake_at=matches.c.wake_at + gap))
        tx.connection.execute(update(budgets).values(free_at=budgets.c.free_at + gap))
    elif unheard:
        there = select(seats).join_from(seats, players).where(seats.c.match_id == matches.c.id)
        there = there.where(players.c.platform.in_(unheard))
        tx.connection.execute(_WAITING.where(there.exists()).values(wake_at=matches.c.wake_at + gap))
    if abs(gap) > UNNOTICED_SECONDS or unheard:
        _put_off_tournaments(tx, gap, None if abs(gap) > UNNOTICED_SECONDS else unheard)
    if not tx.connection.execute(update(heartbeat).values(at=tx.now)).rowcount:
        tx.connection.execute(insert(heartbeat).values(id=1, at=tx.now))


def _put_off_tournaments(tx: Transaction, seconds: float, platforms: Collection[str] | None) -> None:
    """Give the last `seconds` back to those that were under way, on these platforms or on all. A start time stays."""
    there = select(boards).join(chats).where(boards.c.id == tournaments.c.message_id)
    there = there if platforms is None else there.where(chats.c.platform.in_(platforms))
    unfinished = update(tournaments).where(text("look_at IS NOT NULL"), there.exists())
    running = tournaments.c.stage != Stage.OPEN, tournaments.c.deadline > tx.now - seconds
    tx.connection.execute(unfinished.where(*running).values(deadline=tournaments.c.deadline + seconds, stale=True))
    tx.connection.execute(unfinished.values(look_at=tx.now))
    if seconds < 0:
        tx.connection.execute(update(entrants).where(entrants.c.free_at > tx.now).values(free_at=tx.now))


def accounted_until(tx: Transaction) -> float:
    """The last heartbeat. A deadline after it may yet be put off."""
    return tx.connection.scalar(select(heartbeat.c.at)) or 0


def _unheard(tx: Transaction, receiving: Iterable[Share]) -> set[str]:
    """Note what this worker receives, and return the platforms with a shard that no worker does."""
    recent = receivers.c.at.between(tx.now - RECEIVING_SECONDS, tx.now + RECEIVING_SECONDS)
    tx.connection.execute(delete(receivers).where(~recent))
    for platform, shards, total in receiving:
        ours = receivers.c.platform == platform, receivers.c.shard.in_(shards)
        tx.connection.execute(delete(receivers).where(*ours))
        rows = [{"platform": platform, "shard": shard, "total": total, "at": tx.now} for shard in shards]
        tx.connection.execute(insert(receivers), rows)
    heard = Counter((row.platform, row.total) for row in tx.connection.execute(select(receivers)))
    whole = {platform for (platform, total), count in heard.items() if count == total}
    return set(tx.connection.scalars(select(bots.c.platform))) - whole
