"""Opening a database: creating it, or bringing it up to date."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, StaticPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.errors import StartError

LOCK_SECONDS = 2
"""How long to wait for another process's write lock before players are told to try again."""
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the migrations inside the package, and a checkout beside it.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"


def open_database(url: str) -> Engine:
    engine = connect(url)
    with _explained(engine), engine.begin() as connection:
        _pending(connection)
        command.upgrade(_config(connection), "head")
        # A read-only file opens without complaint, and would fail at the first tap instead.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    return engine


def inspect(url: str) -> str:
    """A line on the state of the database, which is neither created nor migrated."""
    file = sqlite_file(url)
    if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
        raise StartError(f"Cannot write to {file} or its folder. Check DATABASE_URL.")
    if not file.exists():
        return f"The database {file} will be created at the first start."
    engine = connect(url)
    with _explained(engine), engine.begin() as connection:
        state = "will be migrated at the next start" if _pending(connection) else "is up to date"
    engine.dispose()
    return f"The database {file} {state}."


def sqlite_file(url: str) -> Path:
    with suppress(ArgumentError, ValueError):
        if (parsed := make_url(url)).drivername == "sqlite":
            return Path(parsed.database or ":memory:")
    raise StartError("DATABASE_URL must name an SQLite file. Example: sqlite:///tabletap.db")


def connect(url: str) -> Engine:
    sqlite_file(url)
    options = {"check_same_thread": False, "timeout": LOCK_SECONDS}
    engine = create_engine(url, poolclass=StaticPool, connect_args=options, hide_parameters=True)
    event.listen(engine, "connect", _configure)
    event.listen(engine, "begin", _begin)
    return engine


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _pending(connection: Connection) -> bool:
    """Whether migrations remain to be run. A version that this release has never heard of is refused."""
    known = [script.revision for script in ScriptDirectory.from_config(_config(connection)).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current not in (None, *known):
        raise StartError(f"The database has format {current}, from a newer release. Upgrade Tabletap to open it.")
    return current != known[0]


@contextmanager
def _explained(engine: Engine) -> Iterator[None]:
    try:
        yield
    except DBAPIError as error:
        engine.dispose()
        raise StartError(f"Cannot use the database {engine.url.database}: {error.orig}. Check DATABASE_URL.") from None
    except StartError:
        engine.dispose()
        raise


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin(connection: Connection) -> None:
    """Take the write lock at once: a transaction that starts as a reader fails if another has written meanwhile."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")
