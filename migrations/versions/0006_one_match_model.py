"""Matches in their present form: a mode with its own data, and timing, history and help as values

What a result meant for ratings and records moves to `summaries`. A puzzle whose par was stored empty, because its
engine had failed, gets one. Notices are no longer stored as retired boards, and a message need not belong to a match.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op
from pydantic_core import from_json, to_json

from bot.storage.batches import match_ranges

revision = "0006"
down_revision = "0005"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
Json = dict[str, Any]
MODE_WORDS = {"duel", "invite", "slow", "watch", "daily"}


def upgrade() -> None:
    op.add_column("matches", sa.Column("mode", sa.Text(), nullable=False, server_default="casual"))
    op.add_column("matches", sa.Column("invited_username", sa.Text()))
    op.add_column("matches", sa.Column("twin_id", Id))
    summaries = op.create_table(
        "summaries",
        sa.Column("match_id", Id, sa.ForeignKey("matches.id"), primary_key=True),
        sa.Column("details", sa.Text(), nullable=False),
    )
    _convert_matches(summaries)
    _convert_boards()


def _convert_boards() -> None:
    connection, sqlite = op.get_bind(), op.get_bind().dialect.name == "sqlite"
    # SQLite alters a table by copying it, which would forget the ids of rows that have been deleted.
    last_id = connection.scalar(sa.text("SELECT seq FROM sqlite_sequence WHERE name = 'boards'")) if sqlite else None
    with op.batch_alter_table("boards", table_kwargs={"sqlite_autoincrement": True}) as boards:
        boards.alter_column("match_id", existing_type=Id, nullable=True)
        boards.add_column(sa.Column("follows_id", Id))
    if last_id:
        op.execute("DELETE FROM sqlite_sequence WHERE name = 'boards'")
        connection.execute(sa.text("INSERT INTO sqlite_sequence VALUES ('boards', :last)"), {"last": last_id})
    op.execute("UPDATE boards SET state = 'ephemeral' WHERE state = 'fleeting'")
    op.execute(
        "UPDATE boards SET purpose = 'notice', state = 'active', seat = NULL, menu = NULL "
        "WHERE state = 'retired' AND revision = 0"
    )


def _convert_matches(summaries: sa.Table) -> None:
    connection, columns = op.get_bind(), ("id", "game", "status", "host_id", "code")
    some = sa.text(f"SELECT details, {', '.join(columns)} FROM matches WHERE id BETWEEN :first AND :last")
    store = sa.text(
        "UPDATE matches SET mode = :mode, details = :details, twin_id = :twin_id, par_due = :par_due, "
        "invited_username = :invited_username WHERE id = :id"
    )
    for batch in match_ranges(connection):
        rows = connection.execute(some, batch).all()
        old = [from_json(details) | dict(zip(columns, values, strict=True)) for details, *values in rows]
        connection.execute(store, [_row(match) for match in old])
        if summed := [{"match_id": each["id"], "details": _dump(found)} for each in old if (found := _summary(each))]:
            connection.execute(summaries.insert(), summed)


def _row(old: Json) -> Json:
    words = set(old["options"].get("words", ()))
    mode, data = _mode(old, words)
    par = None if _lacks_par(old, words) else old.get("par", [])
    help_ = _present(used=old.get("assisted") and mode != "daily", **_some(old, "hint_wanted", "advice"))
    details = {
        "options": {"size": old["options"]["size"], "words": sorted(words - MODE_WORDS)},
        "mode": data,
        "history": {"head": old["head"], **_present(start=old.get("deal"), undone=old.get("undone"))},
        "timing": _present(slow="slow" in words, wait=old.get("wait")),
        "help": help_ | ({} if par == [] else {"par": par}),
        **_some(old, "due", "declined", "next_id"),
        **_present(
            challenge="challenger" in old and {"seat": old["challenger"]},
            offer="offer" in old and old["offer"] | {"version": _last_offer(old["id"])},
            result="result" in old and {"ending": old["result"]["ending"], "winner": old["result"].get("winner")},
            previous_id=mode != "retry" and old.get("previous_id"),
        ),
    }
    columns = {"id": old["id"], "twin_id": old.get("twin_id"), "invited_username": old.get("invited_username")}
    return columns | {"mode": mode, "par_due": par is None, "details": _dump(details)}


def _mode(old: Json, words: set[str]) -> tuple[str, Json]:
    invitation = _present(code=old["code"]) if "invite" in words else None
    if old["host_id"]:
        return "exhibition", _some(old, "host_id", "paused", "stepping")
    if "day" in old:
        return "daily", {"day": old["day"]}
    if "duel" in words:
        duel = _present(twin_id=old.get("twin_id"), ended_second=old.get("result", {}).get("second"))
        return "duel", duel | ({} if invitation is None else {"invitation": invitation})
    if invitation is not None:
        return "invited", invitation
    if "opening" in old:
        return "retry", {"opening": old["opening"], "source_id": old.get("previous_id")}
    return "casual", {}


def _lacks_par(old: Json, words: set[str]) -> bool:
    played = old["status"] == "live" or (old["status"] == "finished" and old["result"]["ending"] != "abandoned")
    return old["game"] == "bandera" and "rainbow" not in words and played and not old.get("par")


def _summary(old: Json) -> Json:
    late = "day" in old and old.get("assisted")
    return _present(tally=old.get("tally"), late=late, **_some(old.get("result", {}), "player_record", "chat_record"))


def _last_offer(match_id: int) -> int:
    query = sa.text("SELECT max(sequence) FROM events WHERE match_id = :id AND kind = 'offer'")
    return op.get_bind().scalar(query, {"id": match_id}) or 0


def _some(values: Json, *names: str) -> Json:
    return {name: values[name] for name in names if values.get(name)}


def _present(**values: Any) -> Json:
    """Without the values that are empty, which is every field's default."""
    return {name: value for name, value in values.items() if value}


def _dump(value: Json) -> str:
    return to_json(value).decode()
