"""A consistent copy of an SQLite database, made while the bot goes on using it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.errors import StartError
from bot.storage.opening import sqlite_file


def backup(url: str, destination: Path) -> None:
    """The copy appears under its name only once it is whole, and never takes the place of another file."""
    source = sqlite_file(url)
    if source is None:
        raise StartError("This command copies SQLite. Back up PostgreSQL with pg_dump.")
    if not source.is_file():
        raise StartError(f"There is no database at {source}. Check DATABASE_URL.")
    if destination.exists():
        raise StartError(f"{destination} exists already. Choose another name.")
    partial = destination.with_name(f"{destination.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
        partial.rename(destination)
    except (sqlite3.Error, OSError) as error:
        if partial.is_file():
            partial.unlink()
        raise StartError(f"Cannot copy {source} to {destination}: {error}.") from None
