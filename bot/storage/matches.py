"""Queries on matches, their seats and their logs. Only the referee adds or saves a match."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json
from sqlalchemy import ColumnElement, Select, TextClause, bindparam, delete, func, insert, select, text, union, update

from bot.match.model import Event, EventKind, Match, Occupant, Player, Status
from bot.storage import archive, people, postgres
from bot.storage.database import AnyRow, Transaction
from bot.storage.prepared import Prepared
from bot.storage.schema import CLOCKED, UNFINISHED, events, matches, players, seats

_CODEC = TypeAdapter(Match)
_COLUMNS = ("game", "chat_id", "status", "version")
_NOT_IN_DETAILS: dict[str, Any] = {
    **dict.fromkeys(("id", "seats", *_COLUMNS), True),
    "timing": {"deadline"},
    "challenge": {"invitee", "username"},
}

_IS_A_GAME = matches.c.mode.not_in(["tactic", "learning"])
"""A tactic or a lesson is left out of every list and count of unfinished games."""

_WITH_SEATS = Prepared(
    select(*(column for column in matches.c if column.name != "id"), seats.c.level, players)
    .select_from(matches.join(seats).outerjoin(players, seats.c.player_id == players.c.id))
    .where(matches.c.id == bindparam("match"))
    .order_by(seats.c.seat)
)
_LOCK = Prepared(
    select(func.pg_advisory_xact_lock(func.least(matches.c.id, matches.c.twin_id))).where(
        matches.c.id == bindparam("match")
    )
)
_TOUCH = Prepared(update(seats).where(seats.c.match_id == bindparam("match"), seats.c.seat == bindparam("of")))
_UPDATE = Prepared(update(matches).where(matches.c.id == bindparam("match")))
_EVENTS = select(events).where(events.c.match_id == bindparam("match"))
_EVENT_AT = Prepared(_EVENTS.where(events.c.sequence == bindparam("sequence")))
_EVENTS_AFTER = Prepared(_EVENTS.where(events.c.sequence > bindparam("sequence")).order_by(events.c.sequence))
_INSERT_EVENT = Prepared(insert(events))
_WITHOUT_PAR = (
    select(seats.c.match_id)
    .where(seats.c.match_id.in_(select(matches.c.id).where(text("par_due"))))
    .order_by(func.count().over(partition_by=seats.c.player_id), seats.c.match_id.desc())
)


class Erased(LookupError):
    """The match has been deleted, with the person who played it."""


# One match


def lock(tx: Transaction, match_id: int) -> None:
    """It covers the match's events and boards. A duel's halves have one between them, or their taps would deadlock."""
    if tx.shared and (name := f"match {match_id}") not in tx.locks:
        postgres.queue_lock(tx.connection, _LOCK, match=match_id)
        tx.locks.add(name)


def read_ahead(tx: Transaction, match_id: int, version: int) -> None:
    """The match, and the event of that version, which mostly holds its position."""
    _WITH_SEATS.read_ahead(tx.connection, match=match_id)
    _EVENT_AT.read_ahead(tx.connection, match=match_id, sequence=version)


def get(tx: Transaction, match_id: int) -> Match:
    """It stays locked until the transaction ends."""
    lock(tx, match_id)
    return get_unlocked(tx, match_id)


def get_unlocked(tx: Transaction, match_id: int) -> Match:
    """For showing only: another worker may change it at any moment."""
    rows = _WITH_SEATS(tx.connection, match=match_id)
    if not rows:
        raise Erased(match_id)
    first = rows[0]
    fields = from_json(first.details)
    fields |= {name: getattr(first, name) for name in _COLUMNS}
    fields["id"] = match_id
    fields["seats"] = [Occupant(people.player_from(row) if row.id else None, row.level) for row in rows]
    fields["mode"]["kind"] = first.mode
    fields.setdefault("timing", {})["deadline"] = first.wake_at
    if "challenge" in fields:
        invitee = people.get_player(tx, first.invitee_id) if first.invitee_id else None
        fields["challenge"] |= {"invitee": invitee, "username": first.invited_username}
    return _CODEC.validate_python(fields)


def add(tx: Transaction, match: Match) -> Match:
    """Store a new match and give it its id."""
    row = _columns(match) | {"details": _details(match), "updated_at": tx.now}
    match_id = tx.connection.execute(insert(matches).returning(matches.c.id), row).scalar_one()
    match = replace(match, id=match_id)
    _save_seats(tx, match)
    archive.keep_up(tx, match, None)
    return match


def save(tx: Transaction, match: Match, before: Match) -> None:
    """Only the columns that change are set, since each index on one that is set costs time."""
    stored = _columns(before)
    changed = {name: value for name, value in _columns(match).items() if value != stored[name]}
    _UPDATE(tx.connection, match=match.id, **changed, details=_details(match), updated_at=tx.now)
    tx.saved[match.id] = match
    if match.seats != before.seats:
        _save_seats(tx, match)
    if any(getattr(match, name) != getattr(before, name) for name in ("status", "seats", "chat_id", "mode")):
        archive.keep_up(tx, match, before)


def _save_seats(tx: Transaction, match: Match) -> None:
    tx.connection.execute(delete(seats).where(seats.c.match_id == match.id))
    rows = [
        {"match_id": match.id, "seat": seat, "player_id": held.player and held.player.id, "level": held.level}
        for seat, held in enumerate(match.seats)
    ]
    tx.connection.execute(insert(seats).values(touched_at=tx.now), rows)


def _columns(match: Match) -> dict[str, Any]:
    challenge = match.challenge
    return {
        **{name: getattr(match, name) for name in _COLUMNS},
        "mode": match.mode.kind,
        "wake_at": match.timing.deadline,
        "invitee_id": challenge and challenge.invitee and challenge.invitee.id,
        "invited_username": challenge and challenge.username,
        "host_id": match.host_id,
        "twin_id": match.duel and match.duel.twin_id,
        "code": match.invitation and match.invitation.code,
        "allowed": match.timing.clock and match.timing.clock.allowed,
        "queued": match.queued,
        "computer_due": match.computer_due,
        "par_due": match.help.par is None,
    }


def _details(match: Match) -> str:
    return _CODEC.dump_json(match, exclude=_NOT_IN_DETAILS, exclude_defaults=True).decode()


def mark_last_used(tx: Transaction, match: Match, player: Player, chat_id: int, *, on_web: bool = False) -> None:
    """If the player plays or hosts it, make it the game that their typed commands go to, and note where they are."""
    seat = 0 if match.is_hosted_by(player) else match.seat_of(player)
    if seat is not None:
        _TOUCH(tx.connection, match=match.id, of=seat, touched_at=tx.now, touched_in=chat_id, on_web=on_web)


# Its log


@dataclass(frozen=True)
class StoredLog:
    """The append-only log of one match."""

    tx: Transaction
    match_id: int

    def at(self, sequence: int) -> Event:
        if (key := (self.match_id, sequence)) not in self.tx.events:
            self.tx.events[key] = _event(_EVENT_AT(self.tx.connection, match=self.match_id, sequence=sequence)[0])
        return self.tx.events[key]

    def after(self, sequence: int) -> list[Event]:
        return [_event(row) for row in _EVENTS_AFTER(self.tx.connection, match=self.match_id, sequence=sequence)]

    def append(self, sequence: int, event: Event) -> None:
        """The first event of a transaction takes the id of its request."""
        tx = self.tx
        _INSERT_EVENT(
            tx.connection, **vars(event), match_id=self.match_id, sequence=sequence, origin=tx.origin, at=tx.now
        )
        tx.origin, tx.events[self.match_id, sequence] = None, event


def has_event_since(tx: Transaction, match_id: int, moment: float) -> bool:
    since = select(events).where(events.c.match_id == match_id, events.c.at >= moment)
    return bool(tx.connection.scalar(select(since.exists())))


def _event(row: AnyRow) -> Event:
    return Event(EventKind(row.kind), row.seat, row.detail, row.position, row.parent)


# Finding matches


def involves(tx: Transaction, match_id: int, player: Player) -> bool:
    """Whether the match exists, and the player sits at it, is challenged to it, or has set the computer playing it."""
    seated = select(seats).where(seats.c.match_id == match_id, seats.c.player_id == player.id).exists()
    theirs = seated | (matches.c.host_id == player.id) | (matches.c.invitee_id == player.id)
    return bool(_count(tx, matches.c.id == match_id, theirs))


def with_code(tx: Transaction, candidates: Collection[str]) -> Match | None:
    """The invitation that has one of these codes."""
    found = tx.connection.scalar(select(matches.c.id).where(matches.c.code.in_(candidates)))
    return get(tx, found) if found else None


def _of_player(player_id: int, *, challenged: bool = False) -> ColumnElement[bool]:
    """Those that they sit at or have set the computer playing, and if asked, those that they are challenged to."""
    columns = [matches.c.host_id, matches.c.invitee_id] if challenged else [matches.c.host_id]
    seated = select(seats.c.match_id).where(seats.c.player_id == player_id)
    return matches.c.id.in_(union(seated, *(select(matches.c.id).where(column == player_id) for column in columns)))


def unfinished(tx: Transaction, player: Player, chat_id: int | None, most: int) -> list[Match]:
    """The player's live games and the challenges by or to them, in one chat or in all, the latest first."""
    query = (
        select(matches.c.id)
        .where(_of_player(player.id, challenged=True), matches.c.status.in_([Status.CHALLENGE, Status.LIVE]))
        .where(_IS_A_GAME)
        .order_by(matches.c.updated_at.desc(), matches.c.id.desc())
        .limit(most)
    )
    if chat_id is not None:
        query = query.where(matches.c.chat_id == chat_id)
    return [get_unlocked(tx, match_id) for match_id in tx.connection.scalars(query).all()]


def idlest(tx: Transaction, chat_ids: Select[int], skipped: int, most: int) -> list[Match]:
    """The live games between people in these chats, the longest idle first."""
    people_at = select(func.count(seats.c.player_id)).where(seats.c.match_id == matches.c.id).scalar_subquery()
    query = (
        select(matches.c.id)
        .where(text(UNFINISHED), matches.c.status == Status.LIVE, matches.c.chat_id.in_(chat_ids))
        .where((people_at > 1) | matches.c.twin_id.is_not(None))
        .order_by(matches.c.updated_at, matches.c.id)
    )
    return [get_unlocked(tx, match_id) for match_id in tx.connection.scalars(query.offset(skipped).limit(most)).all()]


def clocked_in(tx: Transaction, chat_id: int) -> list[int]:
    """The ids of a chat's games with a clock that are in play."""
    there = text(UNFINISHED), text(CLOCKED), matches.c.chat_id == chat_id
    return sorted(tx.connection.scalars(select(matches.c.id).where(*there)))


def count_of_player(tx: Transaction, player: Player) -> int:
    """Their unfinished games and challenges."""
    return _count(tx, _IS_A_GAME, _of_player(player.id), matches.c.status.in_([Status.CHALLENGE, Status.LIVE]))


def count_imported(tx: Transaction, player: Player, since: float = 0) -> int:
    return _count(tx, matches.c.host_id == player.id, matches.c.mode == "imported", matches.c.updated_at >= since)


def count_in_chat(tx: Transaction, chat_id: int) -> int:
    """Its unfinished games and challenges."""
    return _count(tx, _IS_A_GAME, text(UNFINISHED), matches.c.chat_id == chat_id)


def count_playing_itself(tx: Transaction, chat_id: int) -> int:
    """The chat's games in which the computer is playing both sides, and is not paused."""
    return _count(tx, text("computer_due"), matches.c.chat_id == chat_id, matches.c.host_id.is_not(None))


def _count(tx: Transaction, *conditions: ColumnElement[bool] | TextClause) -> int:
    return tx.connection.execute(select(func.count()).select_from(matches).where(*conditions)).scalar_one()


def awaiting_computer(tx: Transaction) -> list[tuple[int, int]]:
    """The id and the version of each."""
    return list(map(tuple, tx.connection.execute(select(matches.c.id, matches.c.version).where(text("computer_due")))))


def without_par(tx: Transaction) -> list[int]:
    """The puzzles that wait for their par. Whoever waits for the fewest comes first, and then the newest."""
    return list(tx.connection.scalars(_WITHOUT_PAR))


def past_deadline(tx: Transaction, moment: float, most: int) -> list[int]:
    """Those whose deadline came before `moment`, and has not been put off since."""
    return list(tx.connection.scalars(select(matches.c.id).where(matches.c.wake_at <= moment).limit(most)))


def next_flag(tx: Transaction) -> float | None:
    """The earliest deadline of the games with a clock that are in play, if there are any."""
    earliest: float | None = tx.connection.scalar(select(func.min(matches.c.wake_at)).where(text(CLOCKED)))
    return earliest
