"""Opening a database: creating it, or bringing it up to date."""

import logging
import os
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryFile
from urllib.parse import parse_qsl, urlsplit
from urllib.request import url2pathname

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

from bot.clock import Clock
from bot.errors import StartError
from bot.storage import health, postgres, sqlite
from bot.storage.database import Database, SqliteDatabase, cause
from bot.storage.postgres_database import PostgresDatabase

logger = logging.getLogger(__name__)

LOCK_SECONDS = 2
"""How long to wait for another process's lock before players are told to try again."""
_SCHEMES = ("sqlite", "postgres", "postgresql", "postgresql+psycopg")
_PACKAGE = Path(__file__).parents[1]
# A wheel carries the migrations inside the package, and a checkout beside it.
MIGRATIONS = _PACKAGE / "migrations" if (_PACKAGE / "migrations").is_dir() else _PACKAGE.parent / "migrations"


def start_database(url: str, clock: Clock, rng: Random, keys: Mapping[str, bytes] | None = None) -> Database:
    """Open it, ready to run transactions."""
    return (SqliteDatabase if sqlite_file(url) else PostgresDatabase)(open_database(url), clock, rng, keys)


def open_database(url: str) -> Engine:
    if file := sqlite_file(url):
        # If it cannot be made, SQLite says why.
        with suppress(OSError):
            file.resolve().touch(sqlite.OWNER_ONLY, exist_ok=False)
    engine, began = connect(url), time.monotonic()
    with explained(engine), engine.begin() as connection, postgres.patience(connection):
        if engine.name == "postgresql":
            # Of workers that start together, one migrates and the rest wait, however long it takes.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            postgres.lock(connection, "migrations")
        migrated = pending(connection) and _migrate(connection)
        # A read-only database opens without complaint, and would fail at the first tap instead.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    if migrated:
        logger.info("The database is migrated, after %.0f s", time.monotonic() - began)
    if file:
        sqlite.make_private(file)
    return engine


def _migrate(connection: Connection) -> bool:
    """False if the database is a new one, whose making is not worth logging.

    All steps share one transaction, so after a kill or a full disk the earlier release can still open the database.
    """
    config = _config(connection)
    if (current := MigrationContext.configure(connection).get_current_revision()) is None:
        command.upgrade(config, "head")
        return False
    steps = list(ScriptDirectory.from_config(config).iterate_revisions("head", current))[::-1]
    logger.info(
        "Migrating the database from format %s to %s. If stopped, it is left as it was until the next start",
        current,
        steps[-1].revision,
    )
    for number, step in enumerate(steps, start=1):
        logger.info("Step %d of %d: %s", number, len(steps), step.doc)
        _analyse(connection, "matches, seats, events, players")
        command.upgrade(config, step.revision)
    _analyse(connection)
    logger.info("Saving the migrated database")
    return True


def _analyse(connection: Connection, tables: str = "") -> None:
    """PostgreSQL has no statistics of a new column or a restored table, and without them plans hours of work."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql(f"ANALYZE {tables}")


def inspect(url: str) -> str:
    """A line on the state of the database, which is neither created nor migrated."""
    if file := sqlite_file(url):
        if not os.access(file.parent, os.W_OK) or (file.exists() and not os.access(file, os.W_OK)):
            raise StartError(f"Cannot write to {file} or its folder. Check DATABASE_URL.")
        if not file.exists():
            return f"The database {file} will be created at the first start."
        _check_file(file)
    engine = connect(url)
    with explained(engine), engine.connect() as connection:
        if not (outdated := pending(connection)):
            health.probe(connection)
    engine.dispose()
    return (
        f"The database {engine.url.database} {'will be migrated at the next start' if outdated else 'is up to date'}."
    )


def _check_file(file: Path) -> None:
    """Read all of it, which does not hold up a running bot, and try the disk for room."""
    with closing(sqlite3.connect(file)) as connection:
        if damage := sqlite.find_damage(connection, "quick_check"):
            raise StartError(f"The database {file} is damaged or unreadable: {damage}. See `tabletap restore --help`.")
    try:
        with TemporaryFile(dir=file.resolve().parent) as trial:
            trial.write(os.urandom(health.TRIAL_BYTES))
            trial.flush()
            os.fsync(trial.fileno())
    except OSError as error:
        raise StartError(f"Cannot write beside the database {file}: {error.strerror}.") from None


def sqlite_file(url: str) -> Path | None:
    """None for PostgreSQL. An SQLite database that would not outlive the process is refused."""
    parsed = _parse(url)
    if parsed.drivername != "sqlite":
        return None
    name, options = parsed.database or "", dict(parsed.query)
    if name.startswith("file:") and "uri" in options:
        parts = urlsplit(name)
        name = url2pathname(parts.path)
        options.update(parse_qsl(parts.query))
    if (
        name.removeprefix("file:") in ("", ":memory:")
        or options.get("mode") == "memory"
        or options.get("vfs") == "memdb"
    ):
        raise StartError(
            "DATABASE_URL names no file, so every game would be kept in memory and lost at the next stop. "
            "Example: sqlite:///tabletap.db."
        )
    return Path(name)


def connect(url: str) -> Engine:
    return (sqlite.connect if sqlite_file(url) else postgres.connect)(_parse(url), LOCK_SECONDS)


def _parse(url: str) -> URL:
    with suppress(ArgumentError, ValueError):
        if (parsed := make_url(url)).drivername in _SCHEMES:
            return parsed
    raise StartError(
        "A database's URL must name an SQLite file or a PostgreSQL database. "
        "Example: sqlite:///tabletap.db or postgresql://user:password@host/tabletap. Check DATABASE_URL."
    )


def _config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def pending(connection: Connection) -> bool:
    """Whether migrations remain to be run. A version that this release has never heard of is refused."""
    known = [script.revision for script in ScriptDirectory.from_config(_config(connection)).walk_revisions()]
    current = MigrationContext.configure(connection).get_current_revision()
    if current not in (None, *known):
        raise StartError(f"The database has format {current}, from a newer release. Upgrade Tabletap to open it.")
    return current != known[0]


@contextmanager
def explained(engine: Engine) -> Iterator[None]:
    """Turn the database's errors into one line for the operator."""
    try:
        yield
    except DBAPIError as error:
        engine.dispose()
        raise StartError(f"Cannot use the database {engine.url.database}: {cause(error)}. Check its URL.") from None
    except StartError:
        engine.dispose()
        raise
