"""Moving everything from SQLite to PostgreSQL."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, Table, func, insert, select, text

from bot.errors import StartError
from bot.storage import opening, postgres
from bot.storage.backup import backup
from bot.storage.schema import bots, heartbeat, metadata, receivers

ROWS_AT_ONCE = 2000


def copy_database(source_url: str, destination_url: str) -> int:
    """Copy all or nothing into a database that holds no games, and return the number of rows.

    The copy is made from a snapshot, so the source is left as it is even if its format is older.
    """
    if not opening.sqlite_file(source_url) or opening.sqlite_file(destination_url):
        raise StartError("DATABASE_URL must name the SQLite file, and the argument a PostgreSQL database.")
    with TemporaryDirectory() as folder:
        backup(source_url, snapshot := Path(folder, "snapshot.db"))
        source = opening.open_database(f"sqlite:///{snapshot}")
        try:
            destination = opening.open_database(destination_url)
            with (
                opening.explained(destination),
                source.begin() as old,
                destination.begin() as new,
                postgres.patience(new),
            ):
                _check_empty(new)
                rows = sum(_copy_table(table, old, new) for table in metadata.sorted_tables)
            destination.dispose()
        finally:
            source.dispose()
    return rows


def _check_empty(connection: Connection) -> None:
    """A bot that has been started there and never used has left only its own traces."""
    for table in (heartbeat, receivers, bots):
        connection.execute(table.delete())
    if any(connection.execute(select(table).limit(1)).first() for table in metadata.sorted_tables):
        raise StartError(f"The database {connection.engine.url.database} is in use already. Name an empty one.")


def _copy_table(table: Table, old: Connection, new: Connection) -> int:
    count = 0
    for rows in old.execute(select(table)).mappings().partitions(ROWS_AT_ONCE):
        new.execute(insert(table), [{name: _storable(value) for name, value in row.items()} for row in rows])
        count += len(rows)
    if (column := table.autoincrement_column) is not None:
        # Buttons name rows by id, so even the ids of deleted rows are never given out again.
        given = old.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": table.name})
        if last := given or old.scalar(select(func.max(column))):
            new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, column.name), last)))
    return count


def _storable(value: Any) -> Any:
    return value.replace("\0", "") if isinstance(value, str) else value
