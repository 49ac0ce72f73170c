"""Runs the migrations: at start on the bot's own connection, or from the `alembic` command on `DATABASE_URL`."""

from alembic import context
from sqlalchemy import Connection

from bot import settings
from bot.storage.opening import connect
from bot.storage.schema import metadata


def migrate(connection: Connection) -> None:
    # Batch mode, because SQLite can alter a table only by copying it.
    context.configure(connection=connection, target_metadata=metadata, render_as_batch=True)
    context.run_migrations()


if given := context.config.attributes.get("connection"):
    migrate(given)
else:
    with connect(settings.load().database_url).begin() as own:
        migrate(own)
