"""Deleting what is stored only for a short time."""

from bot.storage import budgets, people, tombstones, web_sessions
from bot.storage.database import Transaction


def delete_expired(tx: Transaction) -> None:
    tombstones.delete_expired(tx)
    web_sessions.delete_expired(tx)
    people.delete_old_presses(tx)
    if tx.shared:
        budgets.forget_idle(tx)
