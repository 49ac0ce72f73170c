"""Queries on how each finished game went for each person in it."""

from collections import Counter

from sqlalchemy import ColumnElement, func, insert, select

from bot.storage import members, ratings
from bot.storage import players as player_queries
from bot.storage.database import Transaction
from bot.storage.models import Chat, Match, Player
from bot.storage.schema import results
from bot.storage.standings import Career, Fate, Played


def add(tx: Transaction, match: Match, player: Player, fate: Fate, opponent: Player | None, *, rated: bool) -> None:
    about = {"game": match.game, "level": match.level, "assisted": match.assisted, "rated": rated, "at": tx.now}
    people = {"player_id": player.id, "opponent_id": opponent and opponent.id}
    tx.connection.execute(insert(results), {"match_id": match.id, "fate": fate, **people, **about})


def entered(tx: Transaction, match: Match) -> bool:
    either_half = results.c.match_id.in_([match.id, match.twin_id or match.id])
    return tx.connection.scalar(select(results.c.match_id).where(either_half).limit(1)) is not None


def _between(player: Player, opponent: Player) -> ColumnElement[bool]:
    return (results.c.player_id == player.id) & (results.c.opponent_id == opponent.id)


def head_to_head(tx: Transaction, game: str, player: Player, opponent: Player) -> Counter[Fate]:
    return _fates(tx, _between(player, opponent), results.c.game == game)


def rated_since(tx: Transaction, player: Player, opponent: Player, moment: float) -> int:
    return _fates(tx, _between(player, opponent), results.c.rated, results.c.at >= moment).total()


def career(tx: Transaction, player: Player, game: str) -> Career:
    own = (results.c.player_id == player.id) & (results.c.game == game)
    beaten = select(func.max(results.c.level)).where(own, results.c.fate == Fate.WON, ~results.c.assisted)
    return Career(
        with_people=_fates(tx, own, results.c.opponent_id.is_not(None)),
        alone=_fates(tx, own, results.c.opponent_id.is_(None)),
        best_level=tx.connection.scalar(beaten),
        skill=ratings.get(tx, player, game),
    )


def recent(tx: Transaction, player: Player, chat: Chat, most: int) -> list[Played]:
    """The latest first. Only opponents who have played in `chat` are named."""
    query = (
        select(results, results.c.opponent_id.in_(members.of_chat(chat.id)).label("known_here"))
        .where(results.c.player_id == player.id)
        .order_by(results.c.at.desc(), results.c.match_id.desc())
        .limit(most)
    )
    return [
        Played(
            row.game,
            Fate(row.fate),
            row.at,
            row.level,
            against_person=row.opponent_id is not None,
            opponent=player_queries.get(tx, row.opponent_id) if row.known_here else None,
        )
        for row in tx.connection.execute(query).all()
    ]


def _fates(tx: Transaction, *conditions: ColumnElement[bool]) -> Counter[Fate]:
    counted = select(results.c.fate, func.count()).where(*conditions).group_by(results.c.fate)
    return Counter({Fate(fate): count for fate, count in tx.connection.execute(counted)})
