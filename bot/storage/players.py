"""Queries on players."""

from dataclasses import replace

from sqlalchemy import bindparam, insert, select, update

from bot.i18n import language_of
from bot.storage.database import AnyRow, Transaction
from bot.storage.models import Player, User
from bot.storage.prepared import Prepared
from bot.storage.schema import players

_BY_ID = select(players).where(players.c.id == bindparam("id"))
_BY_USER = Prepared(
    select(players).where(players.c.platform == bindparam("platform"), players.c.user_id == bindparam("user"))
)


def from_row(row: AnyRow) -> Player:
    languages = row.client_language, row.chosen_language
    return Player(row.id, row.user_id, row.name, row.username, *languages, row.sizes, row.nicknames)


def get(tx: Transaction, player_id: int) -> Player:
    return from_row(tx.connection.execute(_BY_ID, {"id": player_id}).one())


def find(tx: Transaction, platform: str, user: User) -> Player | None:
    return next(map(from_row, _BY_USER(tx.connection, platform=platform, user=user.id)), None)


def meet(tx: Transaction, platform: str, user: User, server: str | None = None) -> Player:
    """The player who is `user`, created or brought up to date. `server` is where they have their nickname."""
    tx.lock("player", platform, user.id)
    name = _storable(user.name)
    known = find(tx, platform, user)
    if known is None:
        values = {"name": name, "username": user.username, "client_language": language_of(user.locale)}
        adding = insert(players).values(platform=platform, user_id=user.id, sizes={}, **values)
        known = from_row(tx.connection.execute(adding.returning(players)).one())
    language = language_of(user.locale) if user.locale else known.client_language
    nicknames = {where: nickname for where, nickname in known.nicknames.items() if where != server}
    if server and user.nickname:
        nicknames[server] = _storable(user.nickname)
    met = replace(known, name=name, username=user.username, client_language=language, nicknames=nicknames)
    return known if met == known else save(tx, met)


def _storable(name: str) -> str:
    """PostgreSQL stores no NUL."""
    return name.replace("\0", "")


def save(tx: Transaction, player: Player) -> Player:
    values = {name: value for name, value in vars(player).items() if name != "id"}
    tx.connection.execute(update(players).where(players.c.id == player.id).values(values))
    return player
