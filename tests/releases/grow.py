"""An SQLite database of the released format 0003, with a year of play by any number of people.

Its matches are drawn by lot from the 43 that the release itself wrote in two kept databases: every game and mode, at
every stage. Each gets its own time, group and players. There are twenty matches a player, however many there are.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

SAMPLES = {"0003-stages": 1, "0003-finished": 4}
"""How often the matches of each are drawn."""
MEMBERS = 31
"""Of a group. It is prime, so that players who are picked at any even distance round the group differ."""
MATCHES_A_GROUP = 20 * MEMBERS
YEAR = 365 * 86400
LATEST = 200
"""Only so many matches at the end can be waiting for a deadline or a par, as the bot would have seen to older ones."""
UNFINISHED_SHARE = 0.25
"""A match that was left unfinished is drawn so much less often."""
KEYS = {"matches": "id"} | dict.fromkeys(
    ("seats", "events", "boards", "results", "reviews", "daily_attempts"), "match_id"
)


def _player(column):
    return f"club * {MEMBERS} + (start + {column} * stride) % {MEMBERS} + 1"


_CHAT = f"iif(chat_id, {_player('chat_id')}, :players + club + 1)"
_DAY = "CAST(moment / 86400 AS INTEGER)"
_UNLINKED = "json_remove(details, '$.next_id', '$.previous_id')"
_TWIN = "json_extract(details, '$.twin_id') + number - source"
_CHANGED = {
    **{column: _player(column) for column in ("player_id", "opponent_id", "invitee_id", "host_id")},
    **dict.fromkeys(("at", "updated_at", "touched_at", "asked_at"), "moment"),
    "match_id": "number",
    "chat_id": _CHAT,
    "details": f"json_replace({_UNLINKED}, '$.day', {_DAY}, '$.twin_id', {_TWIN})",
    "day": _DAY,
    "solved_at": "iif(solved_at, moment, NULL)",
    "wake_at": "wake_at - updated_at + moment",
    "code": "substr(code, 1, 5) || printf('%07d', number)",
    "origin": "replace(origin, ':', printf(':%07d', number))",
    "message": "number * 100 + id % 100",
}
_PEOPLE = f"""
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :players)
INSERT INTO players SELECT n, iif((n - 1) / {MEMBERS} % 5 = 4, 'discord', 'telegram'), 1000000 + n, 'Player ' || n,
    'player' || n, 'en', NULL, '{{}}' FROM numbers;
INSERT INTO chats SELECT id, platform, user_id, true, 'en', 'emoji', false, id FROM players;
INSERT INTO chats SELECT :players + id / {MEMBERS}, platform, -id, false, 'en', 'emoji', false, NULL FROM players
    WHERE id % {MEMBERS} = 0;
INSERT INTO members SELECT id, id FROM players UNION ALL SELECT :players + (id - 1) / {MEMBERS} + 1, id FROM players;
INSERT INTO heartbeat VALUES (1, :now)
"""
_ACHIEVEMENTS = """
INSERT INTO ratings SELECT player_id, game, 25 + 2 * total(fate = 'won') - count(*), 2 + 6.0 / count(*), count(*)
    FROM results WHERE rated GROUP BY player_id, game;
INSERT INTO records
    SELECT chat_id, player_id, results.game, json_extract(details, '$.options.size'), '', max(id % 9), at
    FROM results JOIN matches ON id = match_id WHERE results.game = 'bandera' AND fate = 'won' GROUP BY 1, 2, 4
"""


def grow(file, matches, now):
    """Write `file`, with its last match at `now`. The same arguments give the same rows."""
    groups = max(1, matches // MATCHES_A_GROUP)
    values = {"players": groups * MEMBERS, "now": now}
    Path(file).unlink(missing_ok=True)
    with closing(sqlite3.connect(file)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -200000")
        indexes = _load_samples(database)
        database.execute("CREATE TEMP TABLE lots (number INTEGER PRIMARY KEY, source, moment, club, start, stride)")
        lots = _draw(_kinds(database), matches, groups, now)
        database.executemany("INSERT INTO lots VALUES (?, ?, ?, ?, ?, ?)", lots)
        copies = [_copying(database, table) for table in KEYS]
        for statement in (*_PEOPLE.split(";"), *copies, *_ACHIEVEMENTS.split(";"), *indexes):
            database.execute(statement, values)
        database.commit()
        database.execute("PRAGMA journal_mode = WAL")


def telegram_groups(matches, count):
    """The numbers of so many groups, evenly spread. Every fifth group is on Discord."""
    numbers = [club for club in range(matches // MATCHES_A_GROUP) if club % 5 != 4]
    if len(numbers) < count:
        raise ValueError(f"{matches:,} matches have only {len(numbers)} groups on Telegram, and {count} are needed")
    return numbers[:: len(numbers) // count][:count]


def take_over(file, club, group, users):
    """Give the stored group of that number to a Telegram stand-in's chat, and its first members to these users."""
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(
            "UPDATE chats SET address = ? WHERE platform = 'telegram' AND address = ?",
            (group.id, -(club + 1) * MEMBERS),
        )
        for number, user in enumerate(users, start=club * MEMBERS + 1):
            database.execute("UPDATE players SET user_id = ? WHERE id = ?", (user.id, number))
            database.execute("UPDATE chats SET address = ? WHERE id = ?", (user.id, number))


def _load_samples(database):
    """Make the tables, and put the samples in temporary ones beside them. Returns the statements that add indexes.

    In a sample, `chat_id` becomes the id of the chat's owner, or 0 for a group.
    """
    for number, name in enumerate(SAMPLES):
        with closing(sqlite3.connect(":memory:")) as sample:
            sample.executescript(Path(__file__).with_name(f"{name}.sql").read_text("utf-8"))
            schema = sample.execute("SELECT type, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'").fetchall()
            if not number:
                database.executescript(";".join(sql for kind, sql in schema if kind == "table"))
                database.execute("INSERT INTO alembic_version VALUES ('0003')")
            for table in ("matches", "boards"):
                sample.execute(
                    f"UPDATE {table} SET chat_id = (SELECT ifnull(owner_id, 0) FROM chats WHERE id = chat_id)"
                )
            for table, key in KEYS.items():
                sample.execute(f"UPDATE {table} SET {key} = {key} + {100 * number}")
                database.execute(f"CREATE TEMP TABLE IF NOT EXISTS sample_{table} AS SELECT * FROM {table}")
                database.execute(f"CREATE INDEX IF NOT EXISTS by_match_{table} ON sample_{table} ({key})")
                for row in sample.execute(f"SELECT * FROM {table}"):
                    database.execute(f"INSERT INTO sample_{table} VALUES ({', '.join('?' * len(row))})", row)
    return [sql for kind, sql in schema if kind == "index"]


def _kinds(database):
    """What can be drawn, which is a match or both halves of a duel: the ids, a weight, and whether it waits."""
    rows = database.execute("SELECT id, game, status, wake_at, details FROM sample_matches").fetchall()
    together = {}
    for number, game, status, wake_at, text in rows:
        details = json.loads(text)
        waits = wake_at is not None or (game == "bandera" and "par" not in details and "rainbow" not in text)
        together.setdefault(min(number, details.get("twin_id", number)), []).append((number, status == "live", waits))
    weights = list(SAMPLES.values())
    halves = (zip(*each, strict=True) for each in together.values())
    return [
        (ids, weights[ids[0] // 100] * (UNFINISHED_SHARE if any(live) else 1), any(waits))
        for ids, live, waits in halves
    ]


def _draw(kinds, matches, groups, now):
    """For each match: its id, its sample's, its time, its group, and the start and the stride of its players there."""
    rng, number = Random(0), 0
    older = [ids for ids, weight, waits in kinds if not waits for _ in range(round(weight / UNFINISHED_SHARE))]
    while number < matches:
        ids = rng.choice(kinds)[0] if matches - number <= LATEST else rng.choice(older)
        cast = rng.randrange(groups), rng.randrange(MEMBERS), rng.randrange(1, MEMBERS)
        for source in ids if number + len(ids) <= matches else ():
            number += 1
            yield number, source, now - YEAR * (1 - number / matches), *cast


def _copying(database, table):
    """The statement that gives each drawn match its rows of a table. A second attempt at a daily puzzle is left out."""
    changed = _CHANGED | {"id": "number" if table == "matches" else "NULL"}
    columns = [changed.get(row[1], f'"{row[1]}"') for row in database.execute(f"PRAGMA table_info({table})")]
    return (
        f"INSERT {'OR IGNORE' * (table == 'daily_attempts')} INTO {table} SELECT {', '.join(columns)} "
        f"FROM lots CROSS JOIN sample_{table} ON {KEYS[table]} = source"
    )
