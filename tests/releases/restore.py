"""Starting the bot on a database that an earlier release wrote."""

import json
from pathlib import Path

from alembic import command
from sqlalchemy import MetaData, create_engine, func, select

from bot.storage import opening, postgres
from tests.databases import database_at


async def start_on(world, name, after=0):
    """Replace the world's database by a kept one, which the bot migrates as it starts. Returns its messages by name."""
    await world.stop()
    kept = Path(__file__).with_name(name)
    dump = kept.with_suffix(".sql").read_text("utf-8")
    if file := opening.sqlite_file(world.database_url):
        world.database_url = f"sqlite:///{file.with_name('kept.db')}"
    source = create_engine(world.database_url if file else "sqlite://")
    with source.connect() as old:
        old.connection.executescript(f"PRAGMA synchronous = OFF; {dump}")
        written = old.exec_driver_sql("SELECT max(at) FROM events").scalar()
        world.clock.time = max(world.clock.time, written) + after
        if not file:
            copy_unmigrated(old, world.database_url)
    source.dispose()

    chats = {False: world.group, True: world.fox.chat}
    chats |= {person.user.name: person.chat for person in (world.fox, world.owl, world.elk)}
    messages = {
        each["name"]: world.platform.restore(chats[each["private"]], each["id"], each["content"])
        for each in map(json.loads, kept.with_suffix(".jsonl").read_text("utf-8").splitlines())
    }
    await world.start()
    return messages


def copy_unmigrated(old, postgres_url):
    """From an SQLite connection, in the format that it has, so that the migrations meet its rows on PostgreSQL."""
    tables = MetaData()
    tables.reflect(old, only=lambda name, _: name != "alembic_version")
    with database_at(postgres_url) as new, postgres.patience(new):
        new.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        command.upgrade(opening._config(new), old.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())
        for table in tables.sorted_tables:
            columns = ", ".join(f'"{column.name}"' for column in table.c)
            with new.connection.driver_connection.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in old.connection.execute(f"SELECT {columns} FROM {table}"):
                    copy.write_row(row)
            if "id" in table.c:
                new.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id))))
