"""Queries on what each result meant for its players."""

from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select

from bot.storage.database import Transaction
from bot.storage.models.club import Summary
from bot.storage.schema import summaries

_CODEC = TypeAdapter(Summary)


def get(tx: Transaction, match_id: int) -> Summary:
    details = tx.connection.scalar(select(summaries.c.details).where(summaries.c.match_id == match_id))
    return _CODEC.validate_json(details or "{}")


def add_to(tx: Transaction, match_id: int, **fields: Any) -> None:
    details = _CODEC.dump_json(replace(get(tx, match_id), **fields), exclude_defaults=True).decode()
    tx.connection.execute(delete(summaries).where(summaries.c.match_id == match_id))
    tx.connection.execute(insert(summaries), {"match_id": match_id, "details": details})
