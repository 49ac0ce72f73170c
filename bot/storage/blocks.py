"""Who has blocked whom. A block keeps two people apart, whichever of them made it."""

from sqlalchemy import delete, func, insert, select, union

from bot.match.model import Player
from bot.storage import people
from bot.storage.database import Transaction
from bot.storage.schema import blocks, chats, matches, players, results, seats


def add(tx: Transaction, player: Player, blocked: Player) -> None:
    remove(tx, player, blocked.id)
    tx.connection.execute(insert(blocks), {"player_id": player.id, "blocked_id": blocked.id})


def remove(tx: Transaction, player: Player, blocked_id: int) -> None:
    tx.connection.execute(delete(blocks).where(blocks.c.player_id == player.id, blocks.c.blocked_id == blocked_id))


def kept_from(tx: Transaction, player_id: int) -> set[int]:
    """The ids of all whom the player has blocked, or who have blocked the player."""
    theirs = select(blocks.c.blocked_id).where(blocks.c.player_id == player_id)
    return set(tx.connection.scalars(union(theirs, select(blocks.c.player_id).where(blocks.c.blocked_id == player_id))))


def made_by(tx: Transaction, player: Player) -> list[Player]:
    blocked = select(players).join(blocks, blocks.c.blocked_id == players.c.id).where(blocks.c.player_id == player.id)
    return list(map(people.player_from, tx.connection.execute(blocked.order_by(players.c.id.desc()))))


def with_username(tx: Transaction, ids: set[int], platform: str, username: str) -> Player | None:
    """The one among these players who has that username, which is in lower case."""
    named = select(players).where(players.c.id.in_(ids), func.lower(players.c.username) == username)
    # Told the platform, SQLite would go through all of its players.
    rows = tx.connection.execute(named).all()
    return next((people.player_from(row) for row in rows if row.platform == platform), None)


def met_lately(tx: Transaction, player: Player, platform: str, most: int) -> list[Player]:
    """Who has challenged the player or played with them, the latest first."""
    challenged = matches.c.invitee_id == player.id
    if player.username:
        waiting = select(matches.c.id).where(matches.c.wake_at.is_not(None))
        waiting = waiting.join(chats).where(matches.c.invited_username == player.username.casefold())
        challenged |= matches.c.id.in_(waiting.where(chats.c.platform == platform))
    theirs = union(
        select(matches.c.id).where(challenged), select(seats.c.match_id).where(seats.c.player_id == player.id)
    )
    met = union(
        select(seats.c.player_id, seats.c.match_id).where(seats.c.match_id.in_(theirs)),
        select(results.c.opponent_id, results.c.match_id).where(results.c.player_id == player.id),
    ).subquery()
    latest = select(met.c.player_id, func.max(met.c.match_id).label("last")).group_by(met.c.player_id).subquery()
    query = select(players).join(latest, latest.c.player_id == players.c.id).order_by(latest.c.last.desc())
    others = query.where(players.c.id != player.id, players.c.platform != "").limit(most)
    return list(map(people.player_from, tx.connection.execute(others)))
