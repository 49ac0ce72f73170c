"""The operator's bans. The command line changes them in the database, where the next request finds them."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from bot.errors import StartError
from bot.storage import opening
from bot.storage.models.chats import BanKind
from bot.storage.schema import bans, chats, players

_IDS = {"telegram": r"-?[1-9]\d{0,18}", "discord": r"[1-9]\d{0,19}", "playground": r"[a-z]+\d*"}


class Ban(NamedTuple):
    kind: BanKind
    platform: str
    address: str

    def __str__(self) -> str:
        return " ".join(self)


@contextmanager
def opened(url: str) -> Iterator[Connection]:
    """A transaction on the bot's database, which is never created: a ban in a new one would do nothing."""
    if (file := opening.sqlite_file(url)) and not file.exists():
        raise StartError(f"There is no database at {file}. Run this in the bot's folder, or set DATABASE_URL.")
    engine = opening.connect(url)
    with opening.explained(engine), engine.begin() as connection:
        if opening.pending(connection):
            raise StartError("The database is not up to date. Start this release of the bot once, and try again.")
        yield connection
    engine.dispose()


def read(connection: Connection, platform: str, who: str, *, chat: bool) -> Ban:
    """What the operator means by an id or a username. Only a Telegram group has a negative id."""
    platform, who = platform.strip().lower(), who.strip().lower().replace("−", "-")
    if platform not in _IDS:
        raise StartError(f"There is no platform {platform!r}. Choose from {', '.join(_IDS)}.")
    if re.fullmatch(_IDS[platform], who, re.ASCII):
        return Ban(BanKind.CHAT if chat or who.startswith("-") else BanKind.ACCOUNT, platform, who)
    if chat:
        raise StartError(f"{who!r} is not the id of a chat on {platform}. Give its number.")
    named = players.c.platform == platform, func.lower(players.c.username) == who.lstrip("@")
    found = connection.scalars(select(players.c.user_id).where(*named)).all()
    if len(found) != 1:
        whose = f"has been used by the accounts {', '.join(found)}" if found else "has not been seen"
        raise StartError(f"The username {who!r} {whose} on {platform}. Give the account's id.")
    return Ban(BanKind.ACCOUNT, platform, found[0])


def add(connection: Connection, ban: Ban) -> None:
    if connection.execute(select(bans).where(*_of(ban))).first() is None:
        connection.execute(insert(bans), {**ban._asdict(), "at": time.time()})


def lift(connection: Connection, ban: Ban) -> None:
    if not connection.execute(delete(bans).where(*_of(ban))).rowcount:
        raise StartError(f"The {ban} is not banned. See `tabletap bans`.")


def listed(connection: Connection) -> list[tuple[Ban, float]]:
    """Each with the time when it was made, the oldest first."""
    rows = connection.execute(select(bans).order_by(bans.c.at))
    return [(Ban(BanKind(row.kind), row.platform, row.address), row.at) for row in rows]


def describe(connection: Connection, ban: Ban) -> str:
    """With an account's name, for as long as the bot has it, or a warning if the id may have been mistyped."""
    if ban.kind is BanKind.CHAT:
        there = chats.c.platform == ban.platform, chats.c.address == ban.address
        used = connection.scalar(select(select(chats).where(*there).exists()))
        used = used or connection.scalar(select(select(chats).where(chats.c.server == ban.address).exists()))
        return str(ban) if used else f"{ban} (not known to the bot)"
    name = connection.scalar(
        select(players.c.name).where(players.c.platform == ban.platform, players.c.user_id == ban.address)
    )
    return f"{ban} ({'not known to the bot' if name is None else repr(name)})"


def _of(ban: Ban) -> list[ColumnElement[bool]]:
    return [bans.c[name] == value for name, value in ban._asdict().items()]
