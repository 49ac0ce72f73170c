"""Backing up an SQLite database while the bot goes on using it, and restoring one while it is stopped."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from sqlalchemy import URL, select, text, update

from bot.errors import StartError
from bot.storage import opening, sqlite
from bot.storage.models.messages import MessageState
from bot.storage.schema import UNFINISHED, boards, matches


def backup(url: str, destination: Path) -> None:
    """The copy appears under its name only once it is whole and checked, and never takes the place of another file."""
    source = opening.sqlite_file(url)
    if source is None:
        raise StartError("This command copies SQLite. Back up PostgreSQL with pg_dump.")
    if not source.is_file():
        raise StartError(f"There is no database at {source}. Check DATABASE_URL.")
    # SQLite would replay into the copy any log that it found under the copy's name.
    for file in sqlite.files(destination):
        if file.exists():
            raise StartError(f"{file} exists already. Choose another name.")
    with _checked_copy(source, destination) as copy:
        copy.rename(destination)


def restore(url: str, source: Path) -> Path | None:
    """Put a copy of `source` in the database's place, and return where the replaced database, if any, is kept.

    The last step is one rename, so a kill leaves either the old database or the new one.
    """
    named = opening.sqlite_file(url)
    if named is None:
        raise StartError("This command restores SQLite. Restore PostgreSQL with pg_restore.")
    if not source.is_file():
        raise StartError(f"There is no backup at {source}.")
    live = named.resolve()
    if live.exists() and live.samefile(source):
        raise StartError(f"{source} is the database itself. Name a backup.")
    with _checked_copy(source, live) as copy:
        _outdate_boards(copy)
        if os.name == "posix" and os.geteuid() == 0:
            owner = (live if live.exists() else live.parent).stat()
            os.chown(copy, owner.st_uid, owner.st_gid)
        with _sole_use(live):
            kept = _set_aside(live)
            copy.replace(live)
    return kept


@contextmanager
def _checked_copy(source: Path, destination: Path) -> Iterator[Path]:
    """A consistent, undamaged, owner-only copy beside `destination`. It is deleted unless the block renames it."""
    partial = Path(f"{destination}.partial")
    if partial.exists() and partial.samefile(source):
        raise StartError(f"{source} is the name of an unfinished copy. If it is whole, rename it first.")
    try:
        _delete(partial)
        partial.touch(sqlite.OWNER_ONLY, exist_ok=False)
        with closing(sqlite3.connect(partial)) as copy:
            with closing(sqlite3.connect(source)) as original:
                original.backup(copy)
            if damage := sqlite.find_damage(copy, "integrity_check"):
                raise StartError(f"{source} is damaged, so it was not copied: {damage}.")
            if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'matches'").fetchall():
                raise StartError(f"{source} is not a Tabletap database.")
            # With no log, it is one file that can be read even from a read-only disk.
            copy.execute("PRAGMA journal_mode = DELETE")
        yield partial
    except (sqlite3.Error, OSError) as error:
        raise StartError(f"Cannot copy {source} to {destination}: {error}.") from None
    finally:
        if partial.is_file():
            _delete(partial)


def _delete(database: Path) -> None:
    for file in sqlite.files(database):
        file.unlink(missing_ok=True)


def _outdate_boards(copy: Path) -> None:
    """Have the next start redraw unfinished games, whose messages may show moves that the copy lacks."""
    unfinished = boards.c.match_id.in_(select(matches.c.id).where(text(UNFINISHED)))
    outdate = update(boards).where(unfinished, boards.c.state == MessageState.ACTIVE)
    engine = sqlite.connect(URL.create("sqlite", database=str(copy)), opening.LOCK_SECONDS)
    with opening.explained(engine), engine.begin() as connection:
        opening.pending(connection)  # Refuses a newer release's format.
        connection.execute(outdate.values(revision=boards.c.revision + 1))
        connection.commit()
        # Only the file itself is renamed, so nothing may stay in its log.
        driver: Any = connection.connection.driver_connection
        driver.execute("PRAGMA journal_mode = DELETE")
    engine.dispose()


@contextmanager
def _sole_use(live: Path) -> Iterator[None]:
    """Refuse if another program has the database open. Otherwise fold its log into it, and keep others out."""
    if not live.exists() or not live.stat().st_size:
        yield
        return
    with closing(sqlite3.connect(live, timeout=0, isolation_level=None)) as connection:
        try:
            for statement in ("PRAGMA locking_mode = EXCLUSIVE", "PRAGMA journal_mode = MEMORY", "BEGIN EXCLUSIVE"):
                connection.execute(statement)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise StartError(f"{live} is in use. Stop the bot first.") from None
            if not sqlite.is_damage(error):
                raise
        if os.name == "nt":
            connection.close()  # Windows replaces no open file, which keeps others out just as well.
        yield


def _set_aside(live: Path) -> Path | None:
    """Give the database and its logs a second name, and take away the logs' first."""
    kept = Path(f"{live}.replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}")
    names = {old: new for old, new in zip(sqlite.files(live), sqlite.files(kept), strict=True) if old.exists()}
    sqlite.make_private(live)
    for old, new in names.items():
        if not old.name.endswith("-shm"):  # It is only an index of the log.
            new.hardlink_to(old)
    for log in names.keys() - {live}:
        log.unlink()
    return kept if live in names else None
