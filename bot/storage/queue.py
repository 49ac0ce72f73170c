"""Queries on who is waiting for an opponent."""

from collections import Counter
from typing import NamedTuple

from sqlalchemy import select, text

from bot.match.model import Player
from bot.storage.database import Transaction
from bot.storage.models.chats import BanKind
from bot.storage.schema import CLOCKED, bans, events, matches, players, seats


class Entry(NamedTuple):
    match_id: int
    game: str
    since: float


def entries(tx: Transaction, player: Player | None = None) -> list[Entry]:
    """Everyone's, or one player's, the oldest first."""
    created = select(events.c.at).where(events.c.match_id == matches.c.id, events.c.sequence == 0).scalar_subquery()
    query = select(matches.c.id, matches.c.game, created).where(text("queued")).order_by(matches.c.id)
    if player:
        query = query.where(
            select(seats).where(seats.c.match_id == matches.c.id, seats.c.player_id == player.id).exists()
        )
    return list(map(Entry._make, tx.connection.execute(query)))


def count_by_game(tx: Transaction) -> Counter[str]:
    return Counter(entry.game for entry in entries(tx))


def is_free(tx: Transaction, player: Player, *, active_within: float) -> bool:
    """Whether they have done anything in any game in the last so many seconds, have no clock running, and no ban."""
    theirs = select(seats).where(seats.c.player_id == player.id)
    active = theirs.where(seats.c.touched_at.between(tx.now - active_within, tx.now + active_within)).exists()
    busy = select(matches).where(text(CLOCKED), theirs.where(seats.c.match_id == matches.c.id).exists()).exists()
    account = bans.c.kind == BanKind.ACCOUNT, bans.c.platform == players.c.platform, bans.c.address == players.c.user_id
    banned = select(players).where(players.c.id == player.id, select(bans).where(*account).exists()).exists()
    return bool(tx.connection.scalar(select(active & ~busy & ~banned)))
