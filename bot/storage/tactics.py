"""Queries on tactics: their ratings, who has seen which, and the chances that players missed in their own games."""

from sqlalchemy import ColumnElement, Table, bindparam, delete, func, insert, select, update

from bot.games.tactics import Problem
from bot.match.model import Match, Player, Status
from bot.storage.database import Transaction
from bot.storage.models.club import Skill
from bot.storage.schema import matches, missed_chances, seats, tactic_ratings, tactics_seen, unsearched_games

UNSEARCHED_AT_ONCE = 100
"""They are looked at every second, and after an upgrade every game that was ever reviewed is waiting."""
_LATEST = select(unsearched_games).order_by(unsearched_games.c.match_id.desc()).limit(bindparam("most")).subquery()
_UNSEARCHED = select(_LATEST.c.match_id).order_by(
    func.count().over(partition_by=_LATEST.c.player_id), _LATEST.c.match_id.desc()
)


def _of(table: Table, player: Player, game: str) -> ColumnElement[bool]:
    return (table.c.player_id == player.id) & (table.c.game == game)


def live(tx: Transaction, player: Player, game: str) -> list[int]:
    """The ids of the player's matches of this kind that are not over."""
    open_ = (matches.c.mode == "tactic") & (matches.c.status == Status.LIVE) & (matches.c.game == game)
    query = select(matches.c.id).join_from(seats, matches).where(seats.c.player_id == player.id, open_)
    return list(tx.connection.scalars(query))


# The bundled tactics' ratings. One that nobody has tried has no row.


def skills(tx: Transaction, game: str, code: str | None = None) -> dict[str, Skill]:
    """By code: of one tactic, or of all."""
    query = select(tactic_ratings).where(tactic_ratings.c.game == game)
    rows = tx.connection.execute(query.where(tactic_ratings.c.code == code) if code else query)
    return {row.code: Skill(row.mu, row.sigma, row.games) for row in rows}


def save_skill(tx: Transaction, game: str, code: str, skill: Skill) -> None:
    known = update(tactic_ratings).where(tactic_ratings.c.game == game, tactic_ratings.c.code == code)
    if not tx.connection.execute(known, vars(skill)).rowcount:
        tx.connection.execute(insert(tactic_ratings), {"game": game, "code": code, **vars(skill)})


# What a player has been dealt


def seen(tx: Transaction, player: Player, game: str) -> dict[str, float]:
    """When each was last dealt, by code."""
    query = select(tactics_seen.c.code, tactics_seen.c.dealt_at).where(_of(tactics_seen, player, game))
    return {row.code: row.dealt_at for row in tx.connection.execute(query)}


def note_dealt(tx: Transaction, player: Player, game: str, code: str) -> None:
    for table in (missed_chances, tactics_seen):
        tx.connection.execute(delete(table).where(_of(table, player, game), table.c.code == code))
    row = {"player_id": player.id, "game": game, "code": code, "dealt_at": tx.now}
    tx.connection.execute(insert(tactics_seen), row)


# Missed chances


def latest_missed(tx: Transaction, player: Player, game: str) -> Problem | None:
    query = select(missed_chances.c.problem).where(_of(missed_chances, player, game))
    found = tx.connection.scalar(query.order_by(missed_chances.c.found_at.desc(), missed_chances.c.code).limit(1))
    return Problem.parse(found) if found else None


def add_missed(tx: Transaction, player: Player, game: str, problem: Problem) -> None:
    """Unless the player has had it, or has it waiting."""
    for table in (missed_chances, tactics_seen):
        if tx.connection.scalar(select(table.c.code).where(_of(table, player, game), table.c.code == problem.code)):
            return
    row = {"player_id": player.id, "game": game, "code": problem.code, "problem": str(problem), "found_at": tx.now}
    tx.connection.execute(insert(missed_chances), row)


def ask_for_search(tx: Transaction, match: Match) -> None:
    tx.connection.execute(delete(unsearched_games).where(unsearched_games.c.match_id == match.id))
    if rows := [{"match_id": match.id, "player_id": player.id} for player in match.players if not player.forgotten]:
        tx.connection.execute(insert(unsearched_games), rows)


def unsearched(tx: Transaction) -> list[int]:
    """The latest matches that wait to be searched. Whoever waits for the fewest comes first, and then the newest."""
    return list(tx.connection.scalars(_UNSEARCHED, {"most": UNSEARCHED_AT_ONCE}))


def note_searched(tx: Transaction, match_id: int) -> set[int]:
    """The ids of the players who were still waiting."""
    done = delete(unsearched_games).where(unsearched_games.c.match_id == match_id)
    return set(tx.connection.scalars(done.returning(unsearched_games.c.player_id)))
