"""Connecting to SQLite, and looking after its files."""

import logging
import sqlite3
from functools import partial
from pathlib import Path
from typing import Literal

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event

logger = logging.getLogger(__name__)

OWNER_ONLY = 0o600
LOG_BYTES = 64 * 2**20
"""The write-ahead log is cut back to this after a large transaction, such as a migration."""

CACHE_KIB = 8 * 1024
"""Enough for the rows of a few thousand games in play."""


def connect(url: URL, lock_seconds: float) -> Engine:
    options = {"check_same_thread": False, "timeout": lock_seconds}
    engine = create_engine(url, poolclass=StaticPool, connect_args=options, hide_parameters=True)
    event.listen(engine, "connect", _configure)
    # Take the write lock at once: a transaction that starts as a reader fails if another has written meanwhile.
    event.listen(engine, "begin", partial(Connection.exec_driver_sql, statement="BEGIN IMMEDIATE"))
    return engine


def files(database: Path) -> list[Path]:
    """The database's file, and those that SQLite may keep beside it."""
    return [Path(f"{database.resolve()}{ending}") for ending in ("", "-wal", "-shm", "-journal")]


def make_private(database: Path) -> None:
    """Close its files to other accounts. Those that SQLite adds later take the database's own mode."""
    for file in files(database):
        try:
            if file.is_file() and (mode := file.stat().st_mode) & 0o077:
                file.chmod(mode & OWNER_ONLY)
        except OSError as error:
            logger.warning("Other accounts can read %s, and its mode cannot be changed: %s", file, error.strerror)


def find_damage(connection: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]) -> str | None:
    """Read every page, and give the first fault. The slower check also compares each index with its table."""
    try:
        found: str = connection.execute(f"PRAGMA {check}(1)").fetchall()[0][0]
    except sqlite3.DatabaseError as error:
        return str(error)
    return None if found == "ok" else found.splitlines()[-1]


def is_damage(error: BaseException) -> bool:
    return _name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def is_locked(error: BaseException) -> bool:
    return _name(error).startswith("SQLITE_BUSY")


def _name(error: BaseException) -> str:
    return getattr(getattr(error, "orig", error), "sqlite_errorname", "")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
    connection.execute(f"PRAGMA journal_size_limit = {LOG_BYTES}")
    connection.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
