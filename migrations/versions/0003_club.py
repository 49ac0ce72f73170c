"""Results, ratings, daily puzzles, reviews, invitations and inline chats

Finished games are entered as results, so they count in statistics. None is rated. Closed challenges give up the
username that they were for, since its owner may never have met the bot, and so could not have it deleted.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
MATCHES_AT_ONCE = 5000


def _key(name: str, table: str, **traits: Any) -> sa.Column[Any]:
    return sa.Column(name, Id, sa.ForeignKey(f"{table}.id"), **traits)


def _puzzle() -> list[sa.Column[Any]]:
    numbers = (sa.Column(name, sa.Integer(), primary_key=True) for name in ("day", "size"))
    return [sa.Column("game", sa.Text(), primary_key=True), *numbers]


def _partial(name: str, table: str, column: str, where: str) -> None:
    op.create_index(name, table, [column], sqlite_where=sa.text(where), postgresql_where=sa.text(where))


def upgrade() -> None:
    op.add_column("chats", sa.Column("inline", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("chats", sa.Column("owner_id", Id))
    op.create_index("ix_chats_owner_id", "chats", ["owner_id"])
    op.add_column("matches", sa.Column("code", sa.Text()))
    _partial("ix_matches_inviting", "matches", "code", "code IS NOT NULL")
    op.add_column("boards", sa.Column("purpose", sa.Text(), nullable=False, server_default="play"))
    op.add_column("boards", sa.Column("step", sa.Integer(), nullable=False, server_default="0"))
    op.create_table(
        "members", _key("chat_id", "chats", primary_key=True), _key("player_id", "players", primary_key=True)
    )
    op.create_index("ix_members_player_id", "members", ["player_id"])
    results = op.create_table(
        "results",
        _key("match_id", "matches", primary_key=True),
        _key("player_id", "players", primary_key=True),
        sa.Column("game", sa.Text(), nullable=False),
        _key("opponent_id", "players"),
        sa.Column("level", sa.Integer()),
        sa.Column("fate", sa.Text(), nullable=False),
        sa.Column("assisted", sa.Boolean(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
    )
    op.create_index("ix_results_player_id_opponent_id", "results", ["player_id", "opponent_id"])
    op.create_table(
        "ratings",
        _key("player_id", "players", primary_key=True),
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
    )
    op.create_table(
        "daily_deals",
        *_puzzle(),
        sa.Column("position", sa.Text(), nullable=False),
        sa.Column("par", sa.JSON(), nullable=False),
    )
    op.create_table(
        "daily_attempts",
        _key("player_id", "players", primary_key=True),
        *_puzzle(),
        _key("match_id", "matches", nullable=False, unique=True),
        sa.Column("taps", sa.Integer()),
        sa.Column("solved_at", sa.Double()),
    )
    op.create_table(
        "reviews",
        _key("match_id", "matches", primary_key=True),
        sa.Column("asked_at", sa.Double(), nullable=False),
        sa.Column("findings", sa.Text()),
    )
    _partial("ix_reviews_wanted", "reviews", "asked_at", "findings IS NULL")

    op.execute(
        "INSERT INTO members (chat_id, player_id) SELECT DISTINCT chat_id, player_id "
        "FROM matches JOIN seats ON seats.match_id = matches.id "
        "WHERE status IN ('live', 'finished') AND chat_id IS NOT NULL AND player_id IS NOT NULL"
    )
    op.execute(
        "UPDATE chats SET owner_id = (SELECT max(coalesce(seats.player_id, matches.host_id)) "
        "FROM boards JOIN matches ON matches.id = boards.match_id "
        "LEFT JOIN seats ON seats.match_id = boards.match_id AND seats.seat = boards.seat "
        "WHERE boards.chat_id = chats.id) WHERE private"
    )
    _drop_usernames()
    last = op.get_bind().scalar(sa.text("SELECT max(id) FROM matches")) or 0
    for first in range(1, last + 1, MATCHES_AT_ONCE):
        if rows := [row for match in _read(first, first + MATCHES_AT_ONCE - 1) for row in _results(match)]:
            op.get_bind().execute(results.insert(), rows)


def _drop_usernames() -> None:
    naming = "SELECT id, details FROM matches WHERE status = 'closed' AND details LIKE :pattern"
    for row in op.get_bind().execute(sa.text(naming), {"pattern": "%invited_username%"}).all():
        details = {name: value for name, value in json.loads(row.details).items() if name != "invited_username"}
        values = {"id": row.id, "details": json.dumps(details, separators=(",", ":"))}
        op.get_bind().execute(sa.text("UPDATE matches SET details = :details WHERE id = :id"), values)


def _read(first: int, last: int) -> list[dict[str, Any]]:
    """Each match's details, with its columns and seats."""
    query = sa.text(
        "SELECT id, game, status, details, updated_at, player_id, level FROM matches "
        "JOIN seats ON seats.match_id = matches.id WHERE id BETWEEN :first AND :last ORDER BY id, seat"
    )
    found: dict[int, dict[str, Any]] = {}
    for row in op.get_bind().execute(query, {"first": first, "last": last}):
        match = found.setdefault(row.id, {**json.loads(row.details), **row._asdict(), "people": [], "level": None})
        match["people"].append(row.player_id)
        match["level"] = match["level"] or row.level
    return list(found.values())


def _results(match: dict[str, Any]) -> list[dict[str, Any]]:
    people, result = match["people"], match.get("result")
    if twin_id := match.get("twin_id"):
        (twin,) = _read(twin_id, twin_id)
        winner = _duel_winner(match, twin)
        fates = {people[0]: ("won" if winner is match else "lost", twin["people"][0])} if winner else {}
    elif match["status"] == "finished" and result and result["ending"] != "abandoned":
        drawn = result.get("winner") is None and len(people) > 1
        fates = {
            player: (
                "drawn" if drawn else "won" if result.get("winner") == seat else "lost",
                people[1 - seat] if len(people) > 1 else None,
            )
            for seat, player in enumerate(people)
            if player
        }
    else:
        fates = {}
    about = {"match_id": match["id"], "game": match["game"], "level": match["level"], "at": match["updated_at"]}
    about |= {"assisted": match.get("assisted", False), "rated": False}
    return [
        {"player_id": player, "fate": fate, "opponent_id": other, **about} for player, (fate, other) in fates.items()
    ]


def _duel_winner(one: dict[str, Any], other: dict[str, Any]) -> dict[str, Any] | None:
    """The rule as it stood at this revision: fewer taps wins, and a tie goes to the quicker."""
    first, second = (other, one) if not one.get("result") or one["result"].get("second") else (one, other)
    if not first.get("result"):
        return None
    if first["result"]["ending"] != "played":
        return second
    if second["head"][1] >= first["head"][1]:
        return first
    if not second.get("result"):
        return None
    return second if second["result"]["ending"] == "played" else first
