"""Queries on best scores."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from sqlalchemy import ColumnElement, delete, func, insert, select, update

from bot.games.contract import Options
from bot.match.model import Player
from bot.storage import members, people
from bot.storage.database import Transaction
from bot.storage.models.chats import Chat
from bot.storage.models.club import Ranked, Record
from bot.storage.schema import records


def _where(**values: Any) -> list[ColumnElement[bool]]:
    return [records.c[name] == value for name, value in values.items()]


def _contest(game: str, options: Options) -> dict[str, Any]:
    return {"game": game, "size": options.size, "variant": " ".join(sorted(options.words))}


def _owned_by(owner: Player | Chat) -> ColumnElement[bool]:
    """A player's, or those set in a chat and in the rest of its server."""
    if isinstance(owner, Player):
        return records.c.player_id == owner.id
    return records.c.chat_id.in_(members.chats_of(owner))


def best(tx: Transaction, game: str, options: Options, owner: Player | Chat) -> int | None:
    highest = select(func.max(records.c.score)).where(*_where(**_contest(game, options)), _owned_by(owner))
    score: int | None = tx.connection.scalar(highest)
    return score


def submit(tx: Transaction, game: str, options: Options, score: int, *, player_id: int, chat_id: int) -> None:
    _keep_best(tx, {**_contest(game, options), "player_id": player_id, "chat_id": chat_id}, score, tx.now)


def table(tx: Transaction, owner: Player | Chat, asker: Player) -> list[Record]:
    """The best at each size and variant. A tie stays with whoever came first."""
    ranked = (
        select(records)
        .where(_owned_by(owner))
        .order_by(records.c.game, records.c.size, records.c.variant, records.c.score.desc(), records.c.at)
    )
    contests: dict[tuple[str, int, str], dict[int, int]] = defaultdict(dict)
    for row in tx.connection.execute(ranked):
        contests[row.game, row.size, row.variant].setdefault(row.player_id, row.score)
    found = []
    for (game, size, variant), bests in contests.items():
        holder_id, score = next(iter(bests.items()))
        own = None if holder_id == asker.id else bests.get(asker.id)
        place = None if own is None else Ranked(1 + sum(each > own for each in bests.values()), asker, own)
        found.append(
            Record(game, Options(size, frozenset(variant.split())), score, people.get_player(tx, holder_id), place)
        )
    return found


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
