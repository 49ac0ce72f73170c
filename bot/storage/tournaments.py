"""Queries on tournaments, their entrants and their pairings."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Select, and_, bindparam, delete, exists, func, insert, select, text, union, update

from bot.match.model import Player, Status
from bot.storage import people
from bot.storage.database import AnyRow, Transaction
from bot.storage.models.messages import MessageState, Purpose
from bot.storage.schema import boards, entrants, matches, pairings, players, tournaments, web_sessions
from bot.tournament.model import Entrant, Presence, Stage, Terms, Tournament, TournamentView
from bot.tournament.pairings import Pairing, Verdict

_TERMS = TypeAdapter(Terms)
_UNFINISHED = and_(text("look_at IS NOT NULL"), tournaments.c.stage.not_in([Stage.FINISHED, Stage.CANCELLED]))
_UNSETTLED = text("NOT settled")
_COUNTED = entrants.c.presence.not_in([Presence.GUEST, Presence.REMOVED])
_PAIRINGS = select(*(pairings.c[name] for name in Pairing._fields)).order_by(pairings.c.id)
_ENTRANTS = select(players, entrants).join_from(entrants, players).order_by(entrants.c.seed, players.c.id)

# Tournaments


def _from_row(row: AnyRow) -> Tournament:
    values = {field.name: getattr(row, field.name) for field in fields(Tournament)}
    return replace(Tournament(**values), terms=_TERMS.validate_json(row.terms), stage=Stage(row.stage))


def _where(tx: Transaction, *conditions: Any) -> list[Tournament]:
    """The oldest first. Asked for that order, SQLite would read every tournament that there has been."""
    found = map(_from_row, tx.connection.execute(select(tournaments).where(*conditions)))
    return sorted(found, key=lambda tournament: tournament.id)


def add(tx: Transaction, new: Tournament) -> Tournament:
    """It takes the id of the request that opened it."""
    row = {name: value for name, value in vars(new).items() if name != "id"}
    row |= {"terms": _TERMS.dump_json(new.terms).decode(), "origin": tx.origin, "look_at": tx.now}
    return replace(new, id=tx.connection.execute(insert(tournaments).returning(tournaments.c.id), row).scalar_one())


def was_opened_by(tx: Transaction, origin: str | None) -> bool:
    return origin is not None and bool(_where(tx, tournaments.c.origin == origin))


def get(tx: Transaction, tournament_id: int) -> Tournament | None:
    """It stays locked, with its entrants. A pairing's verdict is set under its match's lock instead."""
    tx.lock("tournament", tournament_id)
    return get_unlocked(tx, tournament_id)


def get_unlocked(tx: Transaction, tournament_id: int) -> Tournament | None:
    return next(iter(_where(tx, tournaments.c.id == tournament_id)), None)


def in_message(tx: Transaction, message_id: int) -> Tournament | None:
    return next(iter(_where(tx, tournaments.c.message_id == message_id)), None)


def unfinished_in(tx: Transaction, chat_id: int) -> list[Tournament]:
    there = select(boards).where(boards.c.id == tournaments.c.message_id, boards.c.chat_id == chat_id)
    return _where(tx, _UNFINISHED, there.exists())


def unfinished_of(tx: Transaction, organiser: Player) -> list[Tournament]:
    return _where(tx, _UNFINISHED, tournaments.c.organiser_id == organiser.id)


def entered_by(tx: Transaction, player: Player) -> list[int]:
    own = select(entrants.c.tournament_id).where(entrants.c.player_id == player.id)
    return sorted(tx.connection.scalars(own))


def change(tx: Transaction, tournament: Tournament, **columns: Any) -> Tournament:
    """Only these columns are written, since downtime puts off a deadline without the lock."""
    changed = replace(tournament, **{name: value for name, value in columns.items() if name != "look_at"})
    columns = {"look_at": tx.now} | columns
    tx.connection.execute(update(tournaments).where(tournaments.c.id == tournament.id).values(columns))
    return changed


def wind_up(tx: Transaction, tournament: Tournament) -> None:
    """Leave no pairing undecided, and count every entrant as not yet told of the end."""
    undecided = pairings.c.tournament_id == tournament.id, pairings.c.verdict.is_(None)
    tx.connection.execute(update(pairings).where(*undecided).values(verdict=Verdict.VOID))
    tx.connection.execute(update(entrants).where(entrants.c.tournament_id == tournament.id).values(note_id=None))


def needing_work(tx: Transaction) -> list[int]:
    """Those whose time has come, and those with a game to start or a result to take in."""
    waiting = pairings.c.verdict.is_not(None) | pairings.c.match_id.is_(None)
    due = select(tournaments.c.id).where(tournaments.c.look_at <= tx.now)
    return list(tx.connection.scalars(union(due, select(pairings.c.tournament_id).where(_UNSETTLED, waiting))))


def view(tx: Transaction, tournament: Tournament) -> TournamentView:
    """The pairings are read first, so that none can name an entrant who has joined since."""
    made = _pairings(tx, _PAIRINGS.where(pairings.c.tournament_id == tournament.id))
    entered = _ENTRANTS.where(entrants.c.tournament_id == tournament.id, entrants.c.presence != Presence.GUEST)
    return TournamentView(tournament, {row.id: _entrant(row) for row in tx.connection.execute(entered)}, made)


# Entrants


def _entrant(row: AnyRow) -> Entrant:
    return Entrant(people.player_from(row), Presence(row.presence), row.seed, row.free_at)


def _entries(tournament: Tournament, player_ids: Collection[int]) -> ColumnElement[bool]:
    return (entrants.c.tournament_id == tournament.id) & entrants.c.player_id.in_(player_ids)


def entrant(tx: Transaction, tournament: Tournament, player_id: int) -> Entrant | None:
    """A guest too."""
    return next(map(_entrant, tx.connection.execute(_ENTRANTS.where(_entries(tournament, [player_id])))), None)


def add_guest(tx: Transaction, tournament: Tournament, player: Player) -> None:
    if entrant(tx, tournament, player.id) is None:
        row = {"tournament_id": tournament.id, "player_id": player.id, "presence": Presence.GUEST}
        tx.connection.execute(insert(entrants).values(seed=0, free_at=0, **row))


def set_entrants(tx: Transaction, tournament: Tournament, player_ids: Collection[int], **columns: object) -> None:
    if player_ids:
        tx.connection.execute(update(entrants).where(_entries(tournament, player_ids)).values(columns))


def seed(tx: Transaction, tournament: Tournament, player_ids: Sequence[int]) -> None:
    """Number these from 0, and let them be paired. Those who were removed before the start get no number."""
    own = entrants.c.tournament_id == tournament.id
    tx.connection.execute(update(entrants).where(own).values(seed=-1, free_at=tx.now))
    numbers = [{"player": player, "seed": number} for number, player in enumerate(player_ids)]
    tx.connection.execute(update(entrants).where(own, entrants.c.player_id == bindparam("player")), numbers)


def free_times(tx: Transaction, tournament: Tournament) -> Sequence[float]:
    playing = entrants.c.tournament_id == tournament.id, entrants.c.presence == Presence.PLAYING
    return tx.connection.scalars(select(entrants.c.free_at).where(*playing)).all()


def count_entered(tx: Transaction, tournament: Tournament) -> tuple[int, int]:
    """How many there are, without guests and those who were removed, and the next seed."""
    query = select(func.count().filter(_COUNTED), func.coalesce(func.max(entrants.c.seed), 0) + 1)
    count, seed = tx.connection.execute(query.where(entrants.c.tournament_id == tournament.id)).one()
    return count, seed


def untold(tx: Transaction, tournament: Tournament, most: int) -> list[Player]:
    query = _ENTRANTS.where(entrants.c.tournament_id == tournament.id, entrants.c.note_id.is_(None), _COUNTED)
    return [people.player_from(row) for row in tx.connection.execute(query.limit(most))]


def noted_in(tx: Transaction, message_id: int) -> tuple[Tournament, int] | None:
    """The tournament that a private message is about, and the id of the player whom it is for."""
    row = tx.connection.execute(select(entrants).where(entrants.c.note_id == message_id)).first()
    tournament = get_unlocked(tx, row.tournament_id) if row else None
    return (tournament, row.player_id) if tournament and row else None


def erase(tx: Transaction, player: Player) -> None:
    """An entry stays, anonymous, only where other players' results name it."""
    theirs = (pairings.c.first == player.id) | (pairings.c.second == player.id)
    paired = select(pairings).where(pairings.c.tournament_id == entrants.c.tournament_id, theirs).exists()
    tx.connection.execute(delete(entrants).where(entrants.c.player_id == player.id, ~paired))


# Pairings


def _pairings(tx: Transaction, query: Select[*tuple[Any, ...]]) -> list[Pairing]:
    rows = tx.connection.execute(query).all()
    return [Pairing(one, other, round_, how and Verdict(how), *rest) for one, other, round_, how, *rest in rows]


def add_pairings(tx: Transaction, tournament: Tournament, new: Iterable[Pairing]) -> None:
    """One that has its verdict already needs no game."""
    common = {"tournament_id": tournament.id, "corrected": False, "lag": 0, "time_left": 0}
    rows = [
        {**common, **dict(zip(Pairing._fields[:4], each, strict=False)), "settled": each.verdict is not None}
        for each in new
    ]
    if rows:
        tx.connection.execute(insert(pairings), rows)


def pairing(tx: Transaction, tournament: Tournament, pairing_id: int) -> Pairing | None:
    query = _PAIRINGS.where(pairings.c.tournament_id == tournament.id, pairings.c.id == pairing_id)
    return next(iter(_pairings(tx, query)), None)


def unsettled(tx: Transaction, tournament: Tournament) -> list[Pairing]:
    """Those that wait for their game, are being played, or have a verdict that has not been acted on."""
    return _pairings(tx, _PAIRINGS.where(_UNSETTLED, pairings.c.tournament_id == tournament.id))


def set_pairing(tx: Transaction, changed: Pairing, **columns: object) -> None:
    tx.connection.execute(update(pairings).where(pairings.c.id == changed.id).values(columns))


def decide(tx: Transaction, match_id: int, verdict: Verdict) -> None:
    """Give the pairing of that match its verdict, unless it has one."""
    undecided = update(pairings).where(pairings.c.match_id == match_id, pairings.c.verdict.is_(None))
    tx.connection.execute(undecided.values(verdict=verdict))


def add_lag(tx: Transaction, match_id: int, sign: int) -> float:
    """In a league: add the time since the last call to the game's lag, or with -1 take it off. Returns the lag.

    Time is measured back from the round's deadline, which downtime puts off, so downtime counts against nobody.
    """
    deadline = select(tournaments.c.deadline).where(tournaments.c.id == pairings.c.tournament_id).scalar_subquery()
    left = func.coalesce(deadline, tx.now) - tx.now
    counting = update(pairings).where(pairings.c.match_id == match_id).returning(pairings.c.lag)
    counting = counting.values(lag=pairings.c.lag + sign * (pairings.c.time_left - left), time_left=left)
    return tx.connection.scalar(counting) or 0


def web_boards_left_behind(tx: Transaction, tournament: Tournament, player: Player) -> Sequence[int]:
    """The ids of the player's web boards that show one of their earlier games in the tournament."""
    theirs = (pairings.c.first == player.id) | (pairings.c.second == player.id)
    earlier = select(pairings.c.match_id).where(pairings.c.tournament_id == tournament.id, theirs)
    query = select(boards.c.id).join(web_sessions).join(matches).where(web_sessions.c.player_id == player.id)
    return tx.connection.scalars(query.where(matches.c.id.in_(earlier) | matches.c.twin_id.in_(earlier))).all()


def watched_in(tx: Transaction, chat_id: int) -> Sequence[int]:
    """The ids of the boards on which a private chat follows other people's tournament games."""
    onlooking = boards.c.chat_id == chat_id, boards.c.seat.is_(None), boards.c.purpose == Purpose.PLAY
    of_game = (pairings.c.match_id == matches.c.id) | (pairings.c.match_id == matches.c.twin_id)
    query = select(boards.c.id).join(matches).where(*onlooking, boards.c.state == MessageState.ACTIVE)
    return tx.connection.scalars(query.where(matches.c.status == Status.LIVE, exists().where(of_game))).all()
