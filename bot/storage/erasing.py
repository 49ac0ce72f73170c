"""Deleting what is stored about one person. A change here needs one in docs/privacy.md."""

from sqlalchemy import delete, select, text, union, update

from bot.i18n import SOURCE_LANGUAGE
from bot.match.model import FORGOTTEN, Player, Status
from bot.storage import tombstones, tournaments, web_sessions
from bot.storage.database import Transaction
from bot.storage.schema import (
    UNFINISHED,
    archive,
    blocks,
    boards,
    chats,
    daily_attempts,
    daily_reminders,
    events,
    matches,
    members,
    missed_chances,
    players,
    presses,
    ratings,
    records,
    results,
    reviews,
    seats,
    summaries,
    tactics_seen,
    unsearched_games,
)

MATCHES_AT_ONCE = 500


def involving(tx: Transaction, player: Player, platform: str) -> list[int]:
    """The unfinished matches that they sit at or are challenged to."""
    seated = select(seats.c.match_id).where(seats.c.player_id == player.id)
    theirs = matches.c.id.in_(seated) | (matches.c.invitee_id == player.id)
    if player.username:
        named = matches.c.invited_username == player.username.casefold()
        theirs |= named & select(chats).where(chats.c.id == matches.c.chat_id, chats.c.platform == platform).exists()
    return sorted(tx.connection.scalars(select(matches.c.id).where(text(UNFINISHED), theirs)))


def erase(tx: Transaction, player: Player, platform: str) -> None:
    """Games with other people stay, and the player's row stays as their anonymous seat."""
    tx.erased = True
    web_sessions.end_all(tx, player)
    tournaments.erase(tx, player)
    for table in (archive, records, ratings, results, daily_attempts, members, presses):
        tx.connection.execute(delete(table).where(table.c.player_id == player.id))
    for table in (tactics_seen, missed_chances, unsearched_games, blocks, daily_reminders):
        tx.connection.execute(delete(table).where(table.c.player_id == player.id))
    digest = tombstones.digest_of(tx, platform, player.user_id, blocks.name)
    tx.connection.execute(update(blocks).where(blocks.c.blocked_id == player.id).values(digest=digest))
    waiting = update(reviews).where(text("findings IS NULL"), reviews.c.asker_id == player.id)
    tx.connection.execute(waiting.values(asker_id=None))
    tx.connection.execute(update(boards).where(boards.c.reader_id == player.id).values(reader_id=None))
    _delete_lone_matches(tx, player)
    own = (chats.c.owner_id == player.id) | ((chats.c.platform == platform) & (chats.c.address == player.user_id))
    for chat in tx.connection.execute(select(chats).where(own, chats.c.private)).all():
        for table in (matches, archive):
            tx.connection.execute(update(table).where(table.c.chat_id == chat.id).values(chat_id=None))
        for table in (boards, records, members):
            tx.connection.execute(delete(table).where(table.c.chat_id == chat.id))
        tx.connection.execute(delete(chats).where(chats.c.id == chat.id))
    blank = {"name": "", "username": None, "client_language": SOURCE_LANGUAGE, "chosen_language": None}
    anonymous = update(players).values(
        platform="", user_id=f"{FORGOTTEN}{player.id}", sizes={}, nicknames={}, levels={}, **blank
    )
    tx.connection.execute(anonymous.where(players.c.id == player.id))


def _delete_lone_matches(tx: Transaction, player: Player) -> None:
    theirs = union(
        select(seats.c.match_id).where(seats.c.player_id == player.id),
        select(matches.c.id).where(matches.c.host_id == player.id),
    )
    shared = select(seats).where(seats.c.match_id == matches.c.id, seats.c.player_id != player.id).exists()
    # A challenge is kept, so that its message can be drawn as closed.
    kept = shared | matches.c.twin_id.is_not(None) | (matches.c.status == Status.CLOSED)
    lone = tx.connection.scalars(select(matches.c.id).where(matches.c.id.in_(theirs), ~kept)).all()
    for first in range(0, len(lone), MATCHES_AT_ONCE):
        some = lone[first : first + MATCHES_AT_ONCE]
        for table in (boards, reviews, summaries, events, seats):
            tx.connection.execute(delete(table).where(table.c.match_id.in_(some)))
        tx.connection.execute(delete(matches).where(matches.c.id.in_(some)))
