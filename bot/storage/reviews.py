"""Queries on reviews. Each is worked out once, when it is first asked for."""

from pydantic import TypeAdapter
from sqlalchemy import insert, select, text, update

from bot.storage.database import Transaction
from bot.storage.models import Match, Review
from bot.storage.schema import reviews

_CODEC = TypeAdapter(Review)


def ask(tx: Transaction, match: Match) -> None:
    if tx.connection.scalar(select(reviews.c.match_id).where(reviews.c.match_id == match.id)) is None:
        tx.connection.execute(insert(reviews), {"match_id": match.id, "asked_at": tx.now})


def get(tx: Transaction, match: Match) -> Review | None:
    findings = tx.connection.scalar(select(reviews.c.findings).where(reviews.c.match_id == match.id))
    return _CODEC.validate_json(findings) if findings else None


def longest_waiting(tx: Transaction) -> int | None:
    first = select(reviews.c.match_id).where(text("findings IS NULL")).order_by(reviews.c.asked_at).limit(1)
    return next(iter(tx.connection.scalars(first)), None)


def save(tx: Transaction, match_id: int, review: Review) -> None:
    findings = _CODEC.dump_json(review).decode()
    tx.connection.execute(update(reviews).where(reviews.c.match_id == match_id).values(findings=findings))
