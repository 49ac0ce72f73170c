"""Queries on who is asking, and where: players, their chats, and each player's latest press."""

from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, or_, select, update
from sqlalchemy.dialects.postgresql import insert as upsert  # SQLite spells it the same way.

from bot.i18n import language_of
from bot.match.model import Player
from bot.storage import tombstones
from bot.storage.database import AnyRow, Transaction
from bot.storage.models.chats import BanKind, Chat, Place, Section, Style, User
from bot.storage.prepared import Prepared
from bot.storage.schema import bans, blocks, chats, events, players, presses
from bot.texts import storable

PRESS_KEPT_SECONDS = 5

_IS_USER = (players.c.platform == bindparam("platform")) & (players.c.user_id == bindparam("user"))
_PLAYER = Prepared(select(players).where(_IS_USER))
_CHAT = Prepared(
    select(chats).where(chats.c.platform == bindparam("platform"), chats.c.address == bindparam("address"))
)
_LATEST_PRESS = Prepared(select(presses).join(players, players.c.id == presses.c.player_id).where(_IS_USER))
_SAVE_PRESS = Prepared(
    upsert(presses).on_conflict_do_update(
        index_elements=[presses.c.player_id],
        set_={each.name: each for each in upsert(presses).excluded if each.name != "player_id"},
    )
)
_LATER_PRESSES = Prepared(
    select(presses.c.at).where(
        (presses.c.message == bindparam("message")) | (presses.c.match_id == bindparam("match")),
        presses.c.player_id != bindparam("player"),
        presses.c.at > bindparam("since"),
    )
)
_SCROLLS = Prepared(select(presses).where(presses.c.player_id < 0, presses.c.message == bindparam("chat")))
_BAN = select(bans).where(bans.c.platform == bindparam("platform"))
_VETTING = Prepared(
    select(
        select(events.c.sequence).where(events.c.origin == bindparam("origin")).exists().label("handled"),
        _BAN.where(bans.c.kind == BanKind.ACCOUNT, bans.c.address == bindparam("user")).exists().label("account"),
        or_(
            *(
                _BAN.where(bans.c.kind == BanKind.CHAT, bans.c.address == bindparam(name)).exists()
                for name in ("chat", "server", "channel")
            ),
        ).label("place"),
    )
)


class Vetting(NamedTuple):
    handled: bool
    """Whether the transaction's request has been handled before, and left an event."""
    account_banned: bool
    chat_banned: bool

    @property
    def banned(self) -> bool:
        return self.account_banned or self.chat_banned


def lock(tx: Transaction, place: Place, user: User) -> None:
    """The sender of a request and then its chat, which is the order for everyone who locks both."""
    tx.lock("player", place.platform, user.id)
    tx.lock("chat", place.platform, place.chat)


def read_ahead(tx: Transaction, place: Place, user: User, section: Section | None) -> None:
    """All that a press asks about its sender and its chat."""
    _PLAYER.read_ahead(tx.connection, platform=place.platform, user=user.id)
    _VETTING.read_ahead(tx.connection, **_vetted(tx, place, user.id, section))
    _CHAT.read_ahead(tx.connection, platform=place.platform, address=place.chat)
    _LATEST_PRESS.read_ahead(tx.connection, platform=place.platform, user=user.id)


def vet(tx: Transaction, place: Place, user_id: str, section: Section | None = None) -> Vetting:
    """The two reasons to leave a request alone, in one query, since every tap asks."""
    return Vetting(*_VETTING(tx.connection, **_vetted(tx, place, user_id, section))[0])


def _vetted(tx: Transaction, place: Place, user_id: str, section: Section | None) -> dict[str, str | None]:
    where = {"chat": place.chat, "server": place.server, "channel": section.id if section and place.server else None}
    return {"origin": tx.origin, "platform": place.platform, "user": user_id, **where}


# Players


def player_from(row: AnyRow) -> Player:
    languages = row.client_language, row.chosen_language
    return Player(row.id, row.user_id, row.name, row.username, *languages, row.sizes, row.nicknames, row.levels)


def get_player(tx: Transaction, player_id: int) -> Player:
    return player_from(tx.connection.execute(select(players).where(players.c.id == player_id)).one())


def hold(tx: Transaction, player: Player) -> Player:
    """The player as stored now. No other transaction can erase them, or hold them, until this one ends."""
    tx.lock("erasing", player.id)
    return get_player(tx, player.id)


def platform_of(tx: Transaction, player: Player) -> str:
    return str(tx.connection.scalar(select(players.c.platform).where(players.c.id == player.id)))


def find_player(tx: Transaction, platform: str, user: User) -> Player | None:
    """It stays locked, so one person's requests are handled one at a time."""
    tx.lock("player", platform, user.id)
    return next(map(player_from, _PLAYER(tx.connection, platform=platform, user=user.id)), None)


def add_player(tx: Transaction, platform: str, user: User) -> Player:
    values = {"name": storable(user.name), "username": user.username, "client_language": language_of(user.locale)}
    adding = insert(players).values(platform=platform, user_id=user.id, sizes={}, **values)
    player = player_from(tx.connection.execute(adding.returning(players)).one())
    # Having one's data deleted is no way round a block.
    theirs = update(blocks).where(blocks.c.digest == tombstones.digest_of(tx, platform, user.id, blocks.name))
    tx.connection.execute(theirs.values(blocked_id=player.id, digest=None))
    return player


def refresh_player(tx: Transaction, player: Player, user: User, server: str | None) -> Player:
    """Store any change in how the platform describes them. `server` is where they have the user's nickname."""
    language = language_of(user.locale) if user.locale else player.client_language
    nicknames = {where: nickname for where, nickname in player.nicknames.items() if where != server}
    if server and user.nickname:
        nicknames[server] = storable(user.nickname)
    if (user.name, user.username, language, nicknames) == (
        player.name,
        player.username,
        player.client_language,
        player.nicknames,
    ):
        return player
    name = storable(user.name)
    now = replace(player, name=name, username=user.username, client_language=language, nicknames=nicknames)
    return player if now == player else save_player(tx, now)


def meet(tx: Transaction, platform: str, user: User, server: str | None = None) -> Player:
    """The player who is `user`, created or brought up to date."""
    return refresh_player(tx, find_player(tx, platform, user) or add_player(tx, platform, user), user, server)


def save_player(tx: Transaction, player: Player) -> Player:
    values = {name: value for name, value in vars(player).items() if name != "id"}
    tx.connection.execute(update(players).where(players.c.id == player.id).values(values))
    return player


# Chats


def chat_from(row: AnyRow, chat_id: int) -> Chat:
    traits = row.private, row.language, Style(row.style), row.inline, row.owner_id, row.server, row.inline_address
    return Chat(chat_id, row.platform, row.address, *traits)


def get_chat(tx: Transaction, chat_id: int) -> Chat:
    return chat_from(tx.connection.execute(select(chats).where(chats.c.id == chat_id)).one(), chat_id)


def find_chat(tx: Transaction, platform: str, address: str) -> Chat | None:
    """It stays locked, so one chat's requests are handled one at a time."""
    tx.lock("chat", platform, address)
    rows = _CHAT(tx.connection, platform=platform, address=address)
    return chat_from(rows[0], rows[0].id) if rows else None


def with_budget(tx: Transaction, place: Place) -> Place:
    """An inline message counts against the flood limit of its group, which is known if anyone has pressed there."""
    if not place.inline:
        return place
    query = select(chats.c.address).where(chats.c.inline_address == place.chat, chats.c.platform == place.platform)
    return replace(place, budget_of=tx.connection.scalar(query.limit(1)))


def knows_server(tx: Transaction, server: str) -> bool:
    return tx.connection.scalar(select(chats.c.id).where(chats.c.server == server).limit(1)) is not None


def private_chat_of(tx: Transaction, player: Player) -> Chat | None:
    """None if they have never written to the bot in private."""
    row = tx.connection.execute(select(chats).where(chats.c.owner_id == player.id).order_by(chats.c.id.desc())).first()
    return chat_from(row, row.id) if row else None


def add_chat(tx: Transaction, place: Place, language: str) -> Chat:
    traits = {"private": place.private, "inline": place.inline, "server": place.server, "language": language}
    adding = insert(chats).values(platform=place.platform, address=place.chat, **traits)
    row = tx.connection.execute(adding.returning(chats)).one()
    return chat_from(row, row.id)


def save_chat(tx: Transaction, chat: Chat) -> Chat:
    values = {name: value for name, value in vars(chat).items() if name != "id"}
    tx.connection.execute(update(chats).where(chats.c.id == chat.id).values(values))
    return chat


# Presses


class StoredPress(NamedTuple):
    player_id: int
    message: str
    """With its chat's id, since message ids repeat between chats."""
    match_id: int | None
    layout: str
    place: str
    """On a board, followed by a space and what the button did."""
    on_cell: bool
    at: float


def latest_press(tx: Transaction, platform: str, user: User) -> StoredPress | None:
    return next(map(StoredPress._make, _LATEST_PRESS(tx.connection, platform=platform, user=user.id)), None)


def save_press(tx: Transaction, press: StoredPress) -> None:
    _SAVE_PRESS(tx.connection, **press._asdict())


def followed_by_another(tx: Transaction, press: StoredPress) -> bool:
    """Whether someone else has since pressed in the same message or match."""
    where = {"message": press.message, "match": press.match_id or 0}
    return bool(_LATER_PRESSES(tx.connection, player=press.player_id, since=press.at, **where))


def save_scroll(tx: Transaction, chat_id: int, player_id: int) -> None:
    """A player's menu is coming into a chat or leaving it. This is kept like a press, under their negated id."""
    save_press(tx, StoredPress(-player_id, str(chat_id), None, "", "", False, tx.now))


def scrolled_by_another(tx: Transaction, chat_id: int, player_id: int, *, within: float) -> bool:
    """Whether anyone else's menu has come into the chat or left it in the last `within` seconds."""
    scrolls = _SCROLLS(tx.connection, chat=str(chat_id))
    return any(scroll.player_id != -player_id and 0 <= tx.now - scroll.at < within for scroll in scrolls)


def delete_old_presses(tx: Transaction) -> None:
    old = select(presses.c.player_id).where(
        ~presses.c.at.between(tx.now - PRESS_KEPT_SECONDS, tx.now + PRESS_KEPT_SECONDS)
    )
    tx.connection.execute(delete(presses).where(presses.c.player_id.in_(old.with_for_update(skip_locked=True))))
