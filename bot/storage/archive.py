"""Each player's list of games, indexed so that a page of it costs the same however long the list is."""

from dataclasses import replace

from sqlalchemy import ColumnElement, delete, func, insert, select, text

from bot.match.model import Ending, Match, Player, Status
from bot.storage import people
from bot.storage.database import Transaction
from bot.storage.models.archive import NOBODY, Selection
from bot.storage.schema import archive, events, matches, players, seats


def keep_up(tx: Transaction, match: Match, before: Match | None) -> None:
    """Enter a match in its players' lists as it is stored."""
    if match.tactic or match.lesson:
        return
    if before:
        tx.connection.execute(delete(archive).where(archive.c.match_id == match.id))
    never_played = match.fresh and match.result is not None and match.result.ending is Ending.ABANDONED
    if match.status not in (Status.LIVE, Status.FINISHED) or (never_played and match.players):
        return
    owners = [player.id for player in match.players if not player.forgotten]
    if not match.players:
        owners = list(filter(None, [tx.connection.scalar(select(matches.c.host_id).where(matches.c.id == match.id))]))
    about = {"match_id": match.id, "game": match.game, "chat_id": match.chat_id, "live": match.status is Status.LIVE}
    for owner in owners:
        rival = next((player.id for player in match.players if player.id != owner), None) or _rival_in_duel(tx, match)
        tx.connection.execute(insert(archive), {"player_id": owner, "opponent_id": rival, **about})


def _rival_in_duel(tx: Transaction, match: Match) -> int:
    twin_id = match.duel and match.duel.twin_id
    return (twin_id and tx.connection.scalar(select(seats.c.player_id).where(seats.c.match_id == twin_id))) or NOBODY


def page(tx: Transaction, wanted: Selection, most: int) -> list[int]:
    """The ids of the selected matches that lie nearest to the selection's edge, the newest first."""
    order = archive.c.match_id if wanted.after is not None else archive.c.match_id.desc()
    query = select(archive.c.match_id).where(*_conditions(wanted)).order_by(order).limit(most)
    return sorted(tx.connection.scalars(query), reverse=True)


def opponents(tx: Transaction, wanted: Selection, skipped: int, most: int) -> list[Player]:
    """The people whom the selected games were against, whoever is selected: the latest first."""
    everyone = _conditions(replace(wanted, opponent_id=None, before=None, after=None))
    query = select(archive.c.opponent_id).where(*everyone, archive.c.opponent_id > NOBODY)
    latest = query.group_by(archive.c.opponent_id).order_by(func.max(archive.c.match_id).desc())
    return [people.get_player(tx, each) for each in tx.connection.scalars(latest.offset(skipped).limit(most)).all()]


def opponent_called(tx: Transaction, wanted: Selection, *, user_id: str | None, username: str | None) -> int | None:
    """The id of the opponent who has that id on their platform, or else that username."""
    named = players.c.user_id == user_id if user_id else func.lower(players.c.username) == username
    met = select(archive.c.opponent_id).where(*_conditions(wanted))
    found: int | None = tx.connection.scalar(select(players.c.id).where(players.c.id.in_(met), named).limit(1))
    return found


def live_against_people(tx: Transaction, player: Player, game: str) -> list[int]:
    """The ids of the matches."""
    own = select(archive.c.match_id, archive.c.game, archive.c.opponent_id).where(archive.c.player_id == player.id)
    rows = tx.connection.execute(own.where(text("live")))
    return [row.match_id for row in rows if row.game == game and row.opponent_id != NOBODY]


def begun_at(tx: Transaction, match: Match) -> float:
    first = select(events.c.at).where(events.c.match_id == match.id, events.c.sequence == 0)
    return float(tx.connection.execute(first).scalar_one())


def _conditions(wanted: Selection) -> list[ColumnElement[bool]]:
    names = ("player_id", "chat_id", "game", "opponent_id")
    found = [archive.c[name] == getattr(wanted, name) for name in names if getattr(wanted, name) is not None]
    if wanted.after is not None:
        return [*found, archive.c.match_id > wanted.after]
    return found if wanted.before is None else [*found, archive.c.match_id < wanted.before]
