"""Opening a database: creating it, or bringing it up to date."""

import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.errors import StartError

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the migrations inside the package, and a checkout beside it.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"


def open_database(url: str) -> Engine:
    engine = connect(url)
    try:
        with engine.begin() as connection:
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")
            # A read-only file opens without complaint, and would fail at the first tap instead.
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    except (DBAPIError, CommandError) as error:
        engine.dispose()
        reason = error.orig if isinstance(error, DBAPIError) else "it was written by a newer release"
        raise StartError(f"Cannot use the database {engine.url.database}: {reason}. Check DATABASE_URL.") from None
    return engine


def connect(url: str) -> Engine:
    try:
        supported = make_url(url).drivername == "sqlite"
    except (ArgumentError, ValueError):
        supported = False
    if not supported:
        raise StartError("DATABASE_URL must name an SQLite file. Example: sqlite:///tabletap.db")
    engine = create_engine(url, poolclass=StaticPool, connect_args={"check_same_thread": False}, hide_parameters=True)
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    return engine


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    """Take the write lock at once: a transaction that starts as a reader fails if another has written meanwhile."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")
