"""Removing from the database's files the copies that deleted personal data leaves behind.

SQLite overwrites a deleted row, but older copies stay in its write-ahead log, and in the unused parts of pages that the
row was once moved out of. So the tables are written afresh and the log is emptied. The file's `user_version` says
whether that is still to be done, which lets the next start finish what a kill interrupted.
"""

import sqlite3
from contextlib import closing
from typing import Any

from sqlalchemy import Connection, Engine

from bot.storage import postgres
from bot.storage.schema import chats, players

LARGEST_REWRITTEN_WHOLE = 32 * 2**20
"""Bytes. Rewriting holds up every tap, so in a larger file it is kept to the tables of people and chats."""
_PERSONAL = (players.name, chats.name)
_ERASED, _REWRITTEN, _CLEAN = range(3)


def mark_due(connection: Connection) -> None:
    """Record, as part of the SQLite transaction that erases, that a scrub must follow."""
    connection.exec_driver_sql(f"PRAGMA user_version = {_ERASED}")


def scrub(engine: Engine) -> bool:
    """False if a reader, such as a backup, still needs the old pages. Call it outside any transaction."""
    if engine.name == "postgresql":
        return postgres.rewrite(engine, _PERSONAL)
    with closing(engine.raw_connection()) as pooled:
        driver: Any = pooled.driver_connection
        if _pragma(driver, "user_version") == _ERASED:
            if _pragma(driver, "page_count") * _pragma(driver, "page_size") <= LARGEST_REWRITTEN_WHOLE:
                driver.execute("VACUUM")
            else:
                _rewrite_personal_tables(driver)
            driver.execute(f"PRAGMA user_version = {_REWRITTEN}")
        if _pragma(driver, "user_version") == _REWRITTEN:
            if _pragma(driver, "wal_checkpoint(TRUNCATE)"):
                return False
            driver.execute(f"PRAGMA user_version = {_CLEAN}")
    return True


def _rewrite_personal_tables(driver: sqlite3.Connection) -> None:
    """Emptying a table zeroes all its pages and its indexes'. Rows come back with the ids that others refer to."""
    driver.execute("PRAGMA foreign_keys = OFF")
    try:
        with driver:
            driver.execute("BEGIN IMMEDIATE")
            for table in _PERSONAL:
                driver.execute(f"CREATE TEMP TABLE kept AS SELECT * FROM {table}")
                driver.execute(f"DELETE FROM {table}")
                driver.execute(f"INSERT INTO {table} SELECT * FROM kept")
                driver.execute("DROP TABLE kept")
    finally:
        driver.execute("PRAGMA foreign_keys = ON")


def _pragma(driver: sqlite3.Connection, name: str) -> int:
    return int(driver.execute(f"PRAGMA {name}").fetchall()[0][0])
