"""Statements on the way of a tap, run straight on the driver.

SQLAlchemy still writes the SQL and converts the values. What is skipped is its bookkeeping around each execution, which
costs several times what the database does.
"""

from collections import namedtuple
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

import psycopg
from psycopg.adapt import AdaptersMap, PyFormat, Transformer
from psycopg.types.json import set_json_loads
from pydantic_core import from_json
from sqlalchemy import JSON, Connection, Dialect, Insert, Select, Table, Update
from sqlalchemy.dialects.postgresql.psycopg import PGDialect_psycopg
from sqlalchemy.sql import visitors

from bot.storage.postgres_connection import Call, PostgresConnection, Sql

Converter = Callable[[Any], Any]

_ADAPTERS = AdaptersMap(psycopg.adapters)
set_json_loads(from_json, _ADAPTERS)


class Prepared:
    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
        self._statement = statement
        self._plans: dict[tuple[str, ...], Any] = {}

    def __call__(self, connection: Connection, /, **values: object) -> Sequence[Any]:
        """Its rows, if it has any. For an insert or an update, `values` also says which columns are set.

        On PostgreSQL one without rows is only queued, and an error in it is raised by a later statement or the commit.
        """
        rows: Sequence[Any] = self._plan(connection, values).run(connection.connection.dbapi_connection, values)
        return rows

    def later(self, connection: Connection, /, **values: object) -> Callable[[], Sequence[Any]]:
        """On PostgreSQL: queue it, and return a function that gives its rows."""
        plan, driver = self._plan(connection, values), connection.connection.dbapi_connection
        call = plan.queue(driver, values)
        return lambda: plan.rows(driver, call)

    def read_ahead(self, connection: Connection, /, **values: object) -> None:
        """On PostgreSQL: queue a query, so that calling it with these values takes no round trip of its own.

        The rows are thrown away if a lock is taken, or one of its tables may have been written to, before that call.
        """
        self._plan(connection, values).read_ahead(connection.connection.dbapi_connection, values)

    def read_again(self, connection: Connection, /, **values: object) -> None:
        """On PostgreSQL: read ahead anew behind each write to its tables that makes a round trip anyway."""
        self._plan(connection, values).read_again(connection.connection.dbapi_connection, values)

    def _plan(self, connection: Connection, values: dict[str, object]) -> Any:
        if (key := (connection.dialect.name, *values)) not in self._plans:
            kind = _SqlitePlan if key[0] == "sqlite" else _PostgresPlan
            self._plans[key] = kind(self._statement, list(values), connection.dialect)
        return self._plans[key]


class _Plan:
    def __init__(self, statement: Any, names: list[str], dialect: Dialect, writing: Dialect) -> None:
        compiled = statement.compile(dialect=writing, column_keys=names)
        self._text = str(compiled)
        self._names: list[str] = compiled.positiontup
        binds = [compiled.binds[name] for name in self._names]
        self._defaults = [bind.value for bind in binds]
        writers = (bind.type.dialect_impl(dialect).bind_processor(dialect) for bind in binds)
        self._writers: list[tuple[int, Converter]] = [(place, write) for place, write in enumerate(writers) if write]
        self._row = cast(Any, namedtuple)("Row", statement.exported_columns.keys(), rename=True)

    def _parameters(self, values: dict[str, object]) -> list[Any]:
        parameters = list(map(values.get, self._names, self._defaults))
        for place, write in self._writers:
            parameters[place] = write(parameters[place])
        return parameters


class _SqlitePlan(_Plan):
    def __init__(self, statement: Any, names: list[str], dialect: Dialect) -> None:
        super().__init__(statement, names, dialect, dialect)
        readers = (
            _read_json
            if isinstance(each.type, JSON)
            else each.type.dialect_impl(dialect).result_processor(dialect, None)
            for each in statement.exported_columns
        )
        self._readers: list[tuple[int, Converter]] = [(place, read) for place, read in enumerate(readers) if read]

    def run(self, driver: Any, values: dict[str, object]) -> list[Any]:
        rows = []
        for stored in driver.execute(self._text, self._parameters(values)).fetchall():
            row = list(stored)
            for place, read in self._readers:
                row[place] = read(row[place])
            rows.append(self._row._make(row))
        return rows


def _read_json(text: str | None) -> Any:
    """Most of these columns hold an empty object, which needs no parser."""
    return {} if text == "{}" else text and from_json(text)


class _PostgresPlan(_Plan):
    def __init__(self, statement: Any, names: list[str], dialect: Dialect) -> None:
        super().__init__(statement, names, dialect, cast(Any, PGDialect_psycopg)(paramstyle="numeric_dollar"))
        self._sql, self._formats = Sql(self._text), [PyFormat.TEXT] * len(self._names)
        self._transformer = Transformer(_ADAPTERS)
        self._has_loaders = False
        self._written = None if isinstance(statement, Select) else statement.table.name
        parts = visitors.iterate(statement)
        self._read = {table.name for part in parts if isinstance(table := getattr(part, "table", part), Table)}

    def run(self, driver: PostgresConnection, values: dict[str, object]) -> list[Any]:
        if not self._row._fields:
            self.queue(driver, values)
            return []
        call = self._was_read_ahead(driver, values) or self.queue(driver, values)
        for read_ahead in driver.read_again.get(self._written, ()) if self._written else ():
            read_ahead()
        return self.rows(driver, call)

    def queue(self, driver: PostgresConnection, values: dict[str, object]) -> Call:
        if self._written:
            driver.read_ahead.pop(self._written, None)
        return driver.queue(self._sql, self._transformer.dump_sequence(self._parameters(values), self._formats))

    def rows(self, driver: PostgresConnection, call: Call) -> list[Any]:
        if not (call.result or call.error):
            driver.send()
        if call.error:
            raise call.error
        assert call.result
        self._transformer.set_pgresult(call.result, set_loaders=not self._has_loaders)
        self._has_loaders = True
        return self._transformer.load_rows(0, call.result.ntuples, self._row._make)

    def read_ahead(self, driver: PostgresConnection, values: dict[str, object]) -> None:
        call = self.queue(driver, values)
        for table in self._read:
            driver.read_ahead.setdefault(table, {})[self, *values.values()] = call

    def read_again(self, driver: PostgresConnection, values: dict[str, object]) -> None:
        for table in self._read:
            driver.read_again.setdefault(table, []).append(partial(self.read_ahead, driver, values))

    def _was_read_ahead(self, driver: PostgresConnection, values: dict[str, object]) -> Call | None:
        if self._written or not driver.read_ahead:
            return None
        call, asked = None, (self, *values.values())
        for table in self._read:
            if not (call := driver.read_ahead.get(table, {}).get(asked)):
                break
        return call
