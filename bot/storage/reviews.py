"""Queries on reviews. Each is worked out once, when it is first asked for."""

from pydantic import TypeAdapter
from sqlalchemy import func, insert, select, text, update

from bot.match.model import Match, Player
from bot.storage.database import Transaction
from bot.storage.models.club import Review
from bot.storage.schema import reviews

_CODEC = TypeAdapter(Review)
_WANTED = (
    select(reviews.c.match_id)
    .where(text("findings IS NULL"))
    .order_by(func.count().over(partition_by=reviews.c.asker_id), reviews.c.asked_at)
)


def ask(tx: Transaction, match: Match, asker: Player) -> None:
    if tx.connection.scalar(select(reviews.c.match_id).where(reviews.c.match_id == match.id)) is None:
        tx.connection.execute(insert(reviews), {"match_id": match.id, "asked_at": tx.now, "asker_id": asker.id})


def get(tx: Transaction, match: Match) -> Review | None:
    findings = tx.connection.scalar(select(reviews.c.findings).where(reviews.c.match_id == match.id))
    return _CODEC.validate_json(findings) if findings else None


def wanted(tx: Transaction) -> list[int]:
    """The matches that wait for a review. Whoever waits for the fewest comes first, and then who asked first."""
    return list(tx.connection.scalars(_WANTED))


def save(tx: Transaction, match_id: int, review: Review) -> None:
    findings = _CODEC.dump_json(review).decode()
    tx.connection.execute(
        update(reviews).where(reviews.c.match_id == match_id).values(findings=findings, asker_id=None)
    )
