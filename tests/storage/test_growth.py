"""No statement of a start, of the bot's own rounds or of a common request works harder in a larger database."""

import re
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from bot.storage import health, scrubbing, sqlite
from bot.storage.opening import open_database
from tests.conversations.playing import resign, short_game
from tests.conversations.tournaments import press
from tests.releases.grow import MATCHES_A_GROUP, grow, take_over

pytestmark = [pytest.mark.only("telegram"), pytest.mark.database("sqlite")]

INSTRUCTIONS_A_COUNT = 20
VALUES = re.compile(r"'[^']*'|\bNULL\b|-?\b\d[\d.e+]*")
FIRST_ROWS = re.compile(r"LIMIT 1( OFFSET 0)?$|FROM \w+ ORDER BY \w+\.match_id DESC\s+LIMIT")
BOUNDED = {"heartbeat", "bots", "receivers", "presses", "tombstones", "sqlite_sequence", "alembic_version"}
"""Tables that do not grow with time, and so may be read whole."""


class Meter:
    """Counts the instructions that SQLite runs for each statement, and keeps the most for each shape of statement."""

    def __init__(self):
        self.most, self.examples = Counter(), {}
        self._shape, self._count = "", 0

    def attach(self, connection):
        connection.set_trace_callback(self._begin)
        connection.set_progress_handler(self._step, INSTRUCTIONS_A_COUNT)

    def _begin(self, statement):
        self._shape, self._count = VALUES.sub("?", " ".join(statement.split())), 0
        self.examples[self._shape] = statement

    def _step(self):
        self._count += INSTRUCTIONS_A_COUNT
        self.most[self._shape] = max(self.most[self._shape], self._count)


async def use(world):
    fox, owl = world.fox, world.owl
    await fox.plays(await fox.types("/bandera 3"), "a1")
    await short_game(world, owl)
    for chat in (world.group, fox.chat):
        for line in ("/top", "/top week", "/top reversi month", "/games", "/games gomoku", "/stats", "/records"):
            await fox.types(line, chat)
    for line in ("/start", "/daily", "/play gomoku"):
        await world.elk.types(line)
    await owl.types("/start")
    arena = await fox.types("/tournament reversi arena", world.group)
    for person in (fox, owl):
        await press(person, arena, "Join")
    await fox.taps(arena, "Start")
    for _ in range(3):
        await world.wait(3)
    await resign(owl, owl.chat.messages[-1])
    await world.wait(6)
    await world.suspend(60)
    await world.app.database.run(lambda tx: health.probe(tx.connection))


async def metered(world, file, groups, monkeypatch):
    await world.stop()
    grow(file, groups * MATCHES_A_GROUP, world.clock.time)
    take_over(file, 0, world.group, [world.fox.user, world.owl.user, world.elk.user])
    world.database_url = f"sqlite:///{file}"
    scrubbing.scrub(engine := open_database(world.database_url))
    engine.dispose()
    meter, configure = Meter(), sqlite._configure
    with monkeypatch.context() as patch:
        patch.setattr(sqlite, "_configure", lambda driver, record: (configure(driver, record), meter.attach(driver)))
        await world.start()
    await use(world)
    return meter


def scans(file, statements):
    """Those that read all of a table or of an index, unless it is a partial one. It finds them in empty tables too."""
    with closing(sqlite3.connect(file)) as database:
        names = dict(database.execute("SELECT name, sql FROM sqlite_master"))
        for statement in statements:
            if re.match("SELECT|UPDATE|DELETE|INSERT", statement) and not FIRST_ROWS.search(statement):
                for *_, step in database.execute(f"EXPLAIN QUERY PLAN {statement}"):
                    scan = re.match(r"SCAN (\w+)(?:.* INDEX (\w+))?", step)
                    if scan and scan[1] in names.keys() - BOUNDED and " WHERE " not in (names.get(scan[2]) or ""):
                        yield step, statement


async def test_no_statement_grows_with_the_tables(world, tmp_path, monkeypatch):
    # The migrated games that wait to be searched stay waiting, and are more than are looked at.
    monkeypatch.setattr("bot.storage.tactics.UNSEARCHED_AT_ONCE", 10)
    monkeypatch.setattr("bot.engines.tactics.MissedChances.wake", lambda *_: None)
    small, large = [await metered(world, tmp_path / f"{groups}.db", groups, monkeypatch) for groups in (1, 6)]
    assert len(large.most) > 80
    assert [shape for shape, most in large.most.items() if most > 3 * small.most[shape] + 300] == []
    assert list(scans(tmp_path / "6.db", large.examples.values())) == []
