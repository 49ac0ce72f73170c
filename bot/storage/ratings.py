"""Queries on ratings."""

from sqlalchemy import ColumnElement, insert, select, update

from bot.match.model import Player
from bot.storage import members, people
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.club import Skill
from bot.storage.schema import players, ratings


def _of(player: Player, game: str) -> ColumnElement[bool]:
    return (ratings.c.player_id == player.id) & (ratings.c.game == game)


def get(tx: Transaction, player: Player, game: str) -> Skill:
    row = tx.connection.execute(select(ratings).where(_of(player, game))).first()
    return Skill(row.mu, row.sigma, row.games) if row else Skill()


def save(tx: Transaction, player: Player, game: str, skill: Skill) -> None:
    if not tx.connection.execute(update(ratings).where(_of(player, game)), vars(skill)).rowcount:
        tx.connection.execute(insert(ratings), {"player_id": player.id, "game": game, **vars(skill)})


def ranking(tx: Transaction, chat: Chat, game: str, most: int) -> list[tuple[Player, Skill]]:
    """The best of those who have played in `chat`."""
    query = (
        select(players, ratings)
        .join_from(ratings, players)
        .where(ratings.c.game == game, ratings.c.player_id.in_(members.of_chat(chat.id)))
        .order_by(ratings.c.mu.desc(), players.c.id)
        .limit(most)
    )
    return [(people.player_from(row), Skill(row.mu, row.sigma, row.games)) for row in tx.connection.execute(query)]
