"""Statements on the way of a tap, run straight on SQLite's driver.

SQLAlchemy still writes the SQL and converts the values. What is skipped is its bookkeeping around each execution, which
costs several times what SQLite does. On PostgreSQL the trip to the server costs more, and they run as usual.
"""

from collections import namedtuple
from collections.abc import Callable, Sequence
from typing import Any, cast

from sqlalchemy import Connection, Dialect, Insert, Select, Update

Converter = Callable[[Any], Any]


class Prepared:
    def __init__(self, statement: Select[*tuple[Any, ...]] | Insert | Update) -> None:
        self._statement = statement
        self._plans: dict[tuple[str, ...], _Plan] = {}

    def __call__(self, connection: Connection, /, **values: object) -> Sequence[Any]:
        """Its rows, if it has any. For an insert or an update, `values` also says which columns are set."""
        if connection.dialect.name != "sqlite":
            result = connection.execute(self._statement, values)
            return result.all() if self._statement.exported_columns else ()
        if (names := tuple(values)) not in self._plans:
            self._plans[names] = _Plan(self._statement, names, connection.dialect)
        return self._plans[names].run(connection.connection.driver_connection, values)


class _Plan:
    def __init__(self, statement: Any, names: Sequence[str], dialect: Dialect) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        self._sql = str(compiled)
        binds = [(name, compiled.binds[name]) for name in compiled.positiontup]
        self._parameters = [
            (name, bind.value, bind.type.dialect_impl(dialect).bind_processor(dialect)) for name, bind in binds
        ]
        columns = statement.exported_columns
        self._row = cast(Any, namedtuple)("Row", columns.keys())
        readers = (column.type.dialect_impl(dialect).result_processor(dialect, None) for column in columns)
        self._readers: list[tuple[int, Converter]] = [(place, read) for place, read in enumerate(readers) if read]

    def run(self, driver: Any, values: dict[str, object]) -> list[Any]:
        parameters = [
            write(values.get(name, default)) if write else values.get(name, default)
            for name, default, write in self._parameters
        ]
        rows = list(map(list, driver.execute(self._sql, parameters).fetchall()))
        for row in rows:
            for place, read in self._readers:
                row[place] = read(row[place])
        return list(map(self._row._make, rows))
