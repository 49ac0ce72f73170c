"""Queries on best scores."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from bot.games.contract import Options
from bot.storage import people
from bot.storage.database import Transaction
from bot.storage.models.club import Record
from bot.storage.schema import players, records


def _where(**values: Any) -> list[ColumnElement[bool]]:
    return [records.c[name] == value for name, value in values.items()]


def _contest(game: str, options: Options) -> dict[str, Any]:
    return {"game": game, "size": options.size, "variant": " ".join(sorted(options.words))}


def best(tx: Transaction, game: str, options: Options, **owner: int) -> int | None:
    """The highest score of a `player_id` or a `chat_id`."""
    highest = select(func.max(records.c.score)).where(*_where(**_contest(game, options), **owner))
    score: int | None = tx.connection.scalar(highest)
    return score


def submit(tx: Transaction, game: str, options: Options, score: int, *, player_id: int, chat_id: int) -> None:
    _keep_best(tx, {**_contest(game, options), "player_id": player_id, "chat_id": chat_id}, score, tx.now)


def table(tx: Transaction, **owner: int) -> list[Record]:
    """The best of a `player_id` or a `chat_id` at each size and variant. A tie stays with whoever came first."""
    ranked = (
        select(records, players)
        .join(players)
        .where(*_where(**owner))
        .order_by(records.c.game, records.c.size, records.c.variant, records.c.score.desc(), records.c.at)
    )
    found: dict[tuple[str, Options], Record] = {}
    for row in tx.connection.execute(ranked):
        options = Options(row.size, frozenset(row.variant.split()))
        found.setdefault((row.game, options), Record(row.game, options, row.score, people.player_from(row)))
    return list(found.values())


def transfer(tx: Transaction, old_chat_id: int, chat_id: int) -> None:
    for row in tx.connection.execute(delete(records).where(*_where(chat_id=old_chat_id)).returning(records)).all():
        key = {column.name: getattr(row, column.name) for column in records.primary_key}
        _keep_best(tx, {**key, "chat_id": chat_id}, row.score, row.at)


def _keep_best(tx: Transaction, key: Mapping[str, Any], score: int, at: float) -> None:
    held = tx.connection.scalar(select(records.c.score).where(*_where(**key)))
    if held is None:
        tx.connection.execute(insert(records).values(score=score, at=at, **key))
    elif score > held:
        tx.connection.execute(update(records).where(*_where(**key)).values(score=score, at=at))
