"""Nothing may be left of someone who was told that their data is deleted: no name, id or private chat."""

import re
from collections import defaultdict
from os.path import commonprefix

from sqlalchemy import inspect

from bot.storage import sqlite
from bot.storage.opening import sqlite_file
from tests.storage.files import read_files

_KEPT = ("seats", "entrants", "blocks")
"""The tables that may still hold an anonymous row under the player's own number."""


def in_tables(connection, people):
    search, anonymous = _searcher(people), "SELECT id FROM players WHERE name = ''"
    for table in (tables := inspect(connection)).get_table_names():
        result = connection.exec_driver_sql(f"SELECT * FROM {table}")
        for rows in result.partitions(10_000):
            yield from (f"a trace of {name} in {table}" for name in search(repr(list(map(tuple, rows))).encode()))
        if table not in _KEPT and "player_id" in [column["name"] for column in tables.get_columns(table)]:
            left = connection.exec_driver_sql(
                f"SELECT DISTINCT player_id FROM {table} WHERE player_id IN ({anonymous})"
            )
            yield from (f"a trace of forgotten player {number} in {table}" for number in left.scalars())


def in_files(url, people):
    """PostgreSQL's files are beyond a client's reach."""
    search, database = _searcher(people), sqlite_file(url)
    for file in sqlite.files(database) if database else ():
        if file.exists():
            yield from (f"a trace of {name} in the file {file.name}" for name in search(read_files(file)))


def _searcher(people):
    """A function that gives the names of those whose marks are in some bytes. Marks that begin alike share one pass."""
    alike = defaultdict(dict)
    for person in people.left:
        for mark in (person.name, person.user.username, person.user.id, person.chat.id) if person.forgotten else ():
            mark = str(mark).encode()
            alike[mark[:3], len(mark)][mark] = person.name

    def search(content):
        found = set()
        for (_start, length), marks in alike.items():
            shared = re.escape(commonprefix(list(marks)))  # noqa: RUF071
            places = (each.start() for each in re.finditer(shared, content))
            found.update(marks.get(content[place : place + length]) for place in places)
        return sorted(found - {None})

    return search
