"""Databases for tests. PostgreSQL's are made on the server that `TABLETAP_POSTGRES` names."""

import os
import zlib
from contextlib import contextmanager
from uuid import uuid4

import psycopg
from sqlalchemy import MetaData, make_url

from bot.storage import postgres
from bot.storage.opening import connect

SERVER = os.environ.get("TABLETAP_POSTGRES")


def on_server(statement):
    with psycopg.connect(SERVER, autocommit=True) as connection:
        connection.execute(statement)


@contextmanager
def new_postgres(copy_of=None):
    """Yield the URL of a database that is empty, or a copy of the one at the given URL."""
    name = f"tabletap_{uuid4().hex}"
    on_server(f"CREATE DATABASE {name} TEMPLATE {make_url(copy_of).database if copy_of else 'template1'}")
    try:
        yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
    finally:
        on_server(f"DROP DATABASE {name} WITH (FORCE)")


@contextmanager
def database_at(url):
    """A transaction on a connection of its own."""
    engine = connect(url)
    try:
        with engine.begin() as connection:
            yield connection
    finally:
        engine.dispose()


def digests(url):
    """For each table of a database in any format: the names of its indexes, and a checksum of its rows."""
    found, tables = {}, MetaData()
    with database_at(url) as connection, postgres.patience(connection):
        tables.reflect(connection)
        for table in tables.sorted_tables:
            order = ", ".join(column.name for column in table.primary_key)
            rows, checksum = connection.connection.execute(f"SELECT * FROM {table} ORDER BY {order}"), 0
            while some := rows.fetchmany(1000):
                checksum = zlib.crc32(repr(some).encode(), checksum)
            found[table.name] = sorted(index.name for index in table.indexes), checksum
    return found
