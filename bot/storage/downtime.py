"""Time in which a player could not have moved is not counted against them."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, delete, insert, select, text, true, update

from bot.storage.database import Transaction
from bot.storage.prepared import Prepared
from bot.storage.schema import (
    CLOCKED,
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
STALL_SECONDS = 2
"""The same for games with a clock. While there are any, the heartbeat is quick."""
UNDETECTED_SECONDS = 60
"""How long a platform may have been out of reach before that was noticed."""
RECEIVING_SECONDS = 12
"""A worker that has not said for so long that it receives a shard is taken to have lost it."""

_WAITING = update(matches).where(matches.c.wake_at.is_not(None), matches.c.allowed.is_(None))
_CLOCKED = update(matches).where(text(CLOCKED))
_LAST_BEAT = Prepared(select(heartbeat.c.at))
_BEAT_AND_DEADLINE = Prepared(
    select(select(heartbeat.c.at).scalar_subquery().label("beat"), matches.c.wake_at).where(
        matches.c.id == bindparam("match")
    )
)


class Share(NamedTuple):
    """The part of a platform's requests that one worker receives."""

    platform: str
    shards: Collection[int] = (0,)
    of: int = 1


def accounted_until(tx: Transaction) -> float:
    """The last heartbeat. A deadline after it may yet be put off."""
    return next((float(beat.at) for beat in _LAST_BEAT(tx.connection)), 0)


def stall(tx: Transaction, match_id: int, deadline: float) -> float:
    """The seconds of downtime that have just ended, and that a match's deadline lacked when it was read.

    `discount` takes no match's lock and may have run since, so the heartbeat and the deadline are read as one.
    """
    beat, stored = _BEAT_AND_DEADLINE(tx.connection, match=match_id)[0]
    gap, given = tx.now - float(beat or tx.now), float(stored or deadline) - deadline
    return (gap if gap > STALL_SECONDS else 0) + max(given, 0)


def discount(tx: Transaction, receiving: Iterable[Share] = (), just_lost: Collection[str] = ()) -> None:
    """Make a heartbeat, and put off the deadlines of those who could not have moved since the last.

    A gap in the heartbeat is a stop, an outage, a suspend or a step of the system clock, and concerns everyone.
    Otherwise it is the players of each platform that the workers between them do not receive all of. `just_lost` are
    the platforms that this worker received at its last heartbeat, and does no longer.
    """
    tx.lock("heartbeat")
    gap = tx.now - (accounted_until(tx) or tx.now)
    _note_receiving(tx, receiving)
    _discount_waits(tx, gap)
    _discount_clocks(tx, gap, just_lost)
    if not tx.connection.execute(update(heartbeat).values(at=tx.now)).rowcount:
        tx.connection.execute(insert(heartbeat).values(id=1, at=tx.now))


def _discount_waits(tx: Transaction, gap: float) -> None:
    putting_off, unheard = _WAITING.values(wake_at=matches.c.wake_at + gap), _unheard(tx, RECEIVING_SECONDS)
    if gap > UNNOTICED_SECONDS:
        tx.connection.execute(putting_off)
    elif gap < -UNNOTICED_SECONDS:
        tx.connection.execute(putting_off.where(~_set_since(tx, UNNOTICED_SECONDS)))
        tx.connection.execute(update(budgets).values(free_at=budgets.c.free_at + gap))
    elif unheard:
        tx.connection.execute(putting_off.where(_played_on(unheard)))
    if abs(gap) > UNNOTICED_SECONDS or unheard:
        _put_off_tournaments(tx, gap, None if abs(gap) > UNNOTICED_SECONDS else unheard)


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


def _discount_clocks(tx: Transaction, gap: float, just_lost: Collection[str]) -> None:
    if gap > STALL_SECONDS:
        _put_off_flags(tx, gap, true())
    elif gap < -STALL_SECONDS:
        _put_off_flags(tx, gap, ~_set_since(tx, STALL_SECONDS))
        _put_off_flags(tx, 0, true())
    elif unheard := _unheard(tx, STALL_SECONDS):
        _put_off_flags(tx, gap, _played_on(unheard))
    if just_lost:
        _put_off_flags(tx, UNDETECTED_SECONDS, _played_on(just_lost))


def _put_off_flags(tx: Transaction, seconds: float, which: ColumnElement[bool]) -> None:
    """Nobody gets more than they began their turn with, so it does no harm to give back too much."""
    later, latest = matches.c.wake_at + seconds, matches.c.allowed + tx.now
    tx.connection.execute(_CLOCKED.where(which).values(wake_at=case((later < latest, later), else_=latest)))


def _set_since(tx: Transaction, seconds: float) -> ColumnElement[bool]:
    """Matches saved in the last seconds, and so since a step of the system clock that has only now been noticed."""
    return matches.c.updated_at.between(tx.now - seconds, tx.now)


def _played_on(platforms: Collection[str]) -> ColumnElement[bool]:
    there = select(seats).join_from(seats, players).where(seats.c.match_id == matches.c.id)
    return there.where(players.c.platform.in_(platforms)).exists()


def _note_receiving(tx: Transaction, receiving: Iterable[Share]) -> None:
    recent = receivers.c.at.between(tx.now - RECEIVING_SECONDS, tx.now + RECEIVING_SECONDS)
    tx.connection.execute(delete(receivers).where(~recent))
    for platform, shards, total in receiving:
        ours = receivers.c.platform == platform, receivers.c.shard.in_(shards)
        tx.connection.execute(delete(receivers).where(*ours))
        rows = [{"platform": platform, "shard": shard, "total": total, "at": tx.now} for shard in shards]
        tx.connection.execute(insert(receivers), rows)


def _unheard(tx: Transaction, seconds: float) -> set[str]:
    """The platforms with a shard that no worker has said, in so many seconds, that it receives."""
    rows = tx.connection.execute(select(receivers))
    heard = Counter((row.platform, row.total) for row in rows if tx.now - row.at <= seconds)
    whole = {platform for (platform, total), count in heard.items() if count == total}
    return set(tx.connection.scalars(select(bots.c.platform))) - whole
