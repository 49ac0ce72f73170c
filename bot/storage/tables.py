"""A chat's tables of players. Each has its leaders, and the row of whoever asks, however far down."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, Select, func, literal, select, union

from bot.match.model import Player
from bot.storage import members, people
from bot.storage.database import AnyRow, Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.club import POINTS_A_MU, PlayerResult, Ranked, Skill
from bot.storage.schema import Id, boards, matches, players, ratings, results


def by_rating(tx: Transaction, chat: Chat, game: str, most: int, own: Player) -> list[Ranked[Skill]]:
    """Of those who have played in the chat."""
    rated = select(ratings).where(ratings.c.game == game, ratings.c.player_id.in_(members.of_chat(chat)))
    rows = _leading(tx, rated, func.round(ratings.c.mu * POINTS_A_MU), ratings.c.mu.desc(), most, own)
    return [Ranked(row.rank, people.player_from(row), Skill(row.mu, row.sigma, row.games)) for row in rows]


def by_results(
    tx: Transaction, chat: Chat, game: str, since: float, most: int, own: Player
) -> list[Ranked[dict[PlayerResult, int]]]:
    """Of the chat's own games between people. A win is worth two draws; of equals, the fewer games comes first.

    With no game named, all count together. A stranger whom a member was paired with has no row.
    """
    counts = {result: func.count().filter(results.c.fate == result) for result in PlayerResult}
    query = (
        select(results.c.player_id, *(count.label(result.value) for result, count in counts.items()))
        .where(results.c.player_id.in_(union(members.of_chat(chat), select(literal(own.id, Id)))))
        .where(results.c.at >= since, results.c.opponent_id.is_not(None), _is_result_in(chat))
        .where(*([results.c.game == game] if game else []))
        .group_by(results.c.player_id)
    )
    rows = _leading(tx, query, 2 * counts[PlayerResult.WON] + counts[PlayerResult.DRAWN], func.count(), most, own)
    return [
        Ranked(row.rank, people.player_from(row), {result: getattr(row, result) for result in PlayerResult})
        for row in rows
    ]


def _is_result_in(chat: Chat) -> ColumnElement[bool]:
    """A private chat's games are those that it has shown, whichever of the two players began them."""
    if not chat.private:
        played_in = select(matches.c.chat_id).where(matches.c.id == results.c.match_id).scalar_subquery()
        return played_in.in_(members.chats_of(chat))
    shown = select(boards.c.match_id).where(boards.c.chat_id == chat.id)
    own = select(results.c.match_id).where(results.c.player_id == chat.owner_id, results.c.match_id.in_(shown))
    return results.c.match_id.in_(union(own, select(matches.c.twin_id).where(matches.c.id.in_(own))))


def _leading(
    tx: Transaction,
    scores: Select[*tuple[Any, ...]],
    score: ColumnElement[Any],
    among_equals: ColumnElement[Any],
    most: int,
    own: Player,
) -> Sequence[AnyRow]:
    """`scores` has a row for each `player_id`. They come back with their player's columns and a `rank`."""
    order = [score.desc(), among_equals, scores.selected_columns.player_id]
    places = func.rank().over(order_by=order[0]).label("rank"), func.row_number().over(order_by=order).label("line")
    ranked = scores.add_columns(*places).subquery()
    query = select(players, ranked).join_from(ranked, players, players.c.id == ranked.c.player_id)
    shown = query.where((ranked.c.line <= most) | (players.c.id == own.id))
    return tx.connection.execute(shown.order_by(ranked.c.line)).all()
