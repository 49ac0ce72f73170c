"""Connecting to SQLite."""

import sqlite3

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event


def connect(url: URL, lock_seconds: float) -> Engine:
    options = {"check_same_thread": False, "timeout": lock_seconds}
    engine = create_engine(url, poolclass=StaticPool, connect_args=options, hide_parameters=True)
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    return engine


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    """Take the write lock at once: a transaction that starts as a reader fails if another has written meanwhile."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")
