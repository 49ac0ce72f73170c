"""Queries on how each finished game went for each person in it."""

from collections import Counter

from sqlalchemy import ColumnElement, func, insert, select

from bot.match.model import Match, Player
from bot.storage import members, people, ratings
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.club import Career, Played, PlayerResult
from bot.storage.schema import results


def add(
    tx: Transaction, match: Match, player: Player, result: PlayerResult, opponent: Player | None, **flags: bool
) -> None:
    """`flags` are `rated` and `assisted`."""
    about = {"match_id": match.id, "game": match.game, "level": match.level, "fate": result, "at": tx.now}
    pair = {"player_id": player.id, "opponent_id": opponent and opponent.id}
    tx.connection.execute(insert(results), {"rated": False, "assisted": match.help.used, **about, **pair, **flags})


def _between(player: Player, opponent: Player) -> ColumnElement[bool]:
    return (results.c.player_id == player.id) & (results.c.opponent_id == opponent.id)


def head_to_head(tx: Transaction, game: str, player: Player, opponent: Player) -> Counter[PlayerResult]:
    return _count(tx, _between(player, opponent), results.c.game == game)


def rated_since(tx: Transaction, player: Player, opponent: Player, moment: float) -> int:
    return _count(tx, _between(player, opponent), results.c.rated, results.c.at >= moment).total()


def career(tx: Transaction, player: Player, game: str) -> Career:
    own = (results.c.player_id == player.id) & (results.c.game == game)
    beaten = select(func.max(results.c.level)).where(own, results.c.fate == PlayerResult.WON, ~results.c.assisted)
    return Career(
        with_people=_count(tx, own, results.c.opponent_id.is_not(None)),
        alone=_count(tx, own, results.c.opponent_id.is_(None)),
        best_level=tx.connection.scalar(beaten),
        skill=ratings.get(tx, player, game),
    )


def recent(tx: Transaction, player: Player, chat: Chat, most: int) -> list[Played]:
    """The latest first. Only opponents who have played in `chat` are named."""
    query = (
        select(results, results.c.opponent_id.in_(members.of_chat(chat)).label("known_here"))
        .where(results.c.player_id == player.id)
        .order_by(results.c.at.desc(), results.c.match_id.desc())
        .limit(most)
    )
    return [
        Played(
            row.game,
            PlayerResult(row.fate),
            row.at,
            row.level,
            against_person=row.opponent_id is not None,
            opponent=people.get_player(tx, row.opponent_id) if row.known_here else None,
        )
        for row in tx.connection.execute(query).all()
    ]


def _count(tx: Transaction, *conditions: ColumnElement[bool]) -> Counter[PlayerResult]:
    counted = select(results.c.fate, func.count()).where(*conditions).group_by(results.c.fate)
    return Counter({PlayerResult(result): count for result, count in tx.connection.execute(counted)})
