"""Queries on ratings."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, insert, select, update

from bot.match.model import Player
from bot.storage.database import Transaction
from bot.storage.models.club import Skill
from bot.storage.schema import ratings


def _of(player: Player, game: str) -> ColumnElement[bool]:
    return (ratings.c.player_id == player.id) & (ratings.c.game == game)


def get(tx: Transaction, player: Player, game: str) -> Skill:
    row = tx.connection.execute(select(ratings).where(_of(player, game))).first()
    return Skill(row.mu, row.sigma, row.games) if row else Skill()


def of_players(tx: Transaction, player_ids: Collection[int], game: str) -> dict[int, Skill]:
    rows = tx.connection.execute(select(ratings).where(ratings.c.player_id.in_(player_ids), ratings.c.game == game))
    return dict.fromkeys(player_ids, Skill()) | {row.player_id: Skill(row.mu, row.sigma, row.games) for row in rows}


def save(tx: Transaction, player: Player, game: str, skill: Skill) -> None:
    if not tx.connection.execute(update(ratings).where(_of(player, game)), vars(skill)).rowcount:
        tx.connection.execute(insert(ratings), {"player_id": player.id, "game": game, **vars(skill)})
