"""Which bot last ran on a database, found without creating or migrating it."""

from sqlalchemy import select

from bot.storage import opening
from bot.storage.schema import bots


def identity(url: str, platform: str) -> str | None:
    """The bot's id on that platform. None if no bot has logged in there since the database got its present format."""
    if (file := opening.sqlite_file(url)) and not file.exists():
        return None
    engine = opening.connect(url)
    query = select(bots.c.identity).where(bots.c.platform == platform)
    with opening.explained(engine), engine.connect() as connection:
        found: str | None = None if opening.pending(connection) else connection.scalar(query)
    engine.dispose()
    return found
