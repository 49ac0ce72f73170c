"""Whether the database could store a tap just now. The answer costs the same however much is stored."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, select, update
from sqlalchemy.exc import ProgrammingError

from bot.clock import Clock
from bot.storage import sqlite
from bot.storage.database import Database, StorageError
from bot.storage.schema import heartbeat, metadata
from bot.tasks import Tasks

TRIAL_BYTES = 128 * 1024
"""More than a tap writes, so that a disk with no room for a tap has none for this."""
DOUBT_SECONDS = 60
"""PostgreSQL cannot be asked whether it is whole and has room, so its complaint is believed for so long."""

_FIRST_ROWS = [select(table).limit(1) for table in metadata.sorted_tables]
_INDEXES = """
    SELECT tbl_name, entry.name, sql, info.name FROM sqlite_master AS entry, pragma_index_info(entry.name) AS info
    WHERE type = 'index' AND seqno = 0
"""


class Health:
    def __init__(self, database: Database, file: Path | None, clock: Clock, tasks: Tasks) -> None:
        """`file` is None for PostgreSQL."""
        self._database = database
        self._file = file
        self._clock = clock
        self._tasks = tasks
        self._reading: asyncio.Task[None] | None = None

    async def is_well(self) -> bool:
        """Damage that a transaction has met may lie where the probe does not look, so it counts until disproved."""
        try:
            await self._database.run(lambda tx: probe(tx.connection))
        except (StorageError, ProgrammingError):  # PostgreSQL's word for a missing table or right.
            return False
        if (met := self._database.fault_met_at) is None:
            return True
        if self._file is None:
            return self._clock.now() - met > DOUBT_SECONDS
        if self._reading is None or self._reading.done():
            self._reading = self._tasks.spawn(self._read_through(self._file, met))
        await asyncio.wait([self._reading])
        return self._database.fault_met_at is None

    async def _read_through(self, file: Path, met: float) -> None:
        """Forget the damage if all of the file now reads well."""
        with closing(sqlite3.connect(file, check_same_thread=False)) as connection:
            reading = asyncio.create_task(asyncio.to_thread(sqlite.find_damage, connection, "quick_check"))
            try:
                if not await asyncio.shield(reading) and self._database.fault_met_at == met:
                    self._database.fault_met_at = None
            finally:
                connection.interrupt()
                await reading


def probe(connection: Connection) -> None:
    """Read from every table and make a real write, which changes nothing. Raises what a tap would."""
    if connection.dialect.name == "postgresql":
        _read_each_table(connection)
        connection.execute(update(heartbeat).values(at=heartbeat.c.at))
        return
    # Pages in memory may be older than a fault on the disk, or than its repair.
    connection.exec_driver_sql("PRAGMA shrink_memory")
    _read_each_table(connection)
    for table, index, definition, column in connection.exec_driver_sql(_INDEXES).all():
        condition = (definition or "").partition(" WHERE ")[2] or "true"
        first = f'SELECT "{column}" FROM "{table}" INDEXED BY "{index}" WHERE {condition} ORDER BY 1 LIMIT 1'
        connection.exec_driver_sql(first).all()
    connection.exec_driver_sql(f"INSERT INTO heartbeat (id, at) VALUES (0, zeroblob({TRIAL_BYTES}))")
    connection.execute(heartbeat.delete().where(heartbeat.c.id == 0))


def _read_each_table(connection: Connection) -> None:
    for first_row in _FIRST_ROWS:
        connection.execute(first_row).all()
