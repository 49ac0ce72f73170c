"""Backups, the move to PostgreSQL, and databases of other releases."""

import asyncio
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.errors import StartError
from bot.storage.backup import backup
from bot.storage.copying import copy_database
from bot.storage.opening import open_database
from bot.storage.schema import metadata
from tests.conversations.playing import code_in, legal, resign, solve
from tests.databases import database_at
from tests.process import tabletap
from tests.releases import keep
from tests.world import grid, has, last_line

RELEASES = sorted(Path(keep.__file__).parent.glob("*.sql"))


def contents(url):
    with database_at(url) as connection:
        return {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }


@pytest.mark.database("sqlite")
async def test_a_backup_of_a_live_database_can_be_played_on(world, tmp_path):
    board = await world.fox.types("/bandera")
    await world.fox.plays(board, "a1")
    backup(world.database_url, tmp_path / "copy.db")
    world.database_url = f"sqlite:///{tmp_path}/copy.db"
    await world.restart()
    await world.fox.plays(board, "c3")
    assert "2 taps" in board.text


@pytest.mark.parametrize(
    ("source", "destination", "cause"),
    [
        ("none.db", "new.db", "no database"),
        ("live.db", "live.db", "exists already"),
        ("live.db", "no/new.db", "Cannot copy"),
    ],
)
def test_a_backup_that_cannot_be_made_says_why_and_leaves_nothing(source, destination, cause, tmp_path):
    open_database(f"sqlite:///{tmp_path}/live.db").dispose()
    with pytest.raises(StartError, match=cause):
        backup(f"sqlite:///{tmp_path / source}", tmp_path / destination)
    assert [file.name for file in tmp_path.iterdir()] == ["live.db"]


@pytest.mark.only("telegram")
@pytest.mark.database("sqlite")
async def test_everything_moves_to_postgresql_and_play_goes_on_there(postgres_url, world, tmp_path):
    boards = await keep.play(world)
    await world.stop()
    short_form = postgres_url.replace("postgresql://", "postgres://")
    async with tabletap(tmp_path, "copy-db", short_form, DATABASE_URL=world.database_url) as process:
        output, errors = await process.communicate()
    assert (process.returncode, errors, output[:7]) == (0, b"", b"Copied ")
    assert contents(postgres_url) == contents(world.database_url)
    with pytest.raises(StartError, match="in use already"):
        copy_database(world.database_url, postgres_url)
    assert contents(postgres_url) == contents(world.database_url)
    world.database_url = short_form
    await world.start()
    await press_old_buttons(world, boards)


@pytest.mark.only("telegram")
@pytest.mark.parametrize("dump", RELEASES, ids=lambda dump: dump.stem)
async def test_a_released_database_opens_and_its_old_buttons_work(world, dump, tmp_path):
    await world.stop()
    with closing(sqlite3.connect(tmp_path / "kept.db")) as connection:
        connection.executescript(dump.read_text("utf-8"))
    kept = f"sqlite:///{tmp_path}/kept.db"
    if world.database_url.startswith("sqlite"):
        world.database_url = kept
    else:
        copy_database(kept, world.database_url)
    boards = {}
    for message in map(json.loads, dump.with_suffix(".jsonl").read_text("utf-8").splitlines()):
        chat = world.fox.chat if message["private"] else world.group
        boards[message["name"]] = world.platform.restore(chat, message["id"], message["content"])
    world.clock.time += 24 * 3600
    await world.start()
    await press_old_buttons(world, boards)


async def press_old_buttons(world, boards):
    fox, owl = world.fox, world.owl
    await fox.plays(boards["puzzle"], "c3")
    assert "2 taps" in boards["puzzle"].text
    await fox.taps(boards["computer"], "↩️")
    assert "⚫" not in "".join(grid(boards["computer"]))
    await fox.plays(boards["people"], legal(boards["people"])[0])
    assert "Owl to move" in last_line(boards["people"])
    await fox.taps(boards["fleets"], "Ready")
    assert "Fox to move" in last_line(boards["fleets"])
    await owl.taps(boards["challenge"], "Join")
    assert grid(boards["challenge"])
    await owl.taps(boards["resigned"], "Rematch")
    assert has(world.group.messages[-1], "Accept")
    await fox.taps(boards["solved"], "Same deal")
    assert "0 taps" in world.group.messages[-1].text
    await fox.taps(boards["page"], "Records")
    assert "Bandera 3×3" in boards["page"].text
    stats = (await owl.types("/stats", world.group)).text
    assert "With people: ❌ 1" in stats
    assert "❌ Reversi · Fox" in stats
    await owl.taps(await owl.types("/board", world.group, reply_to=boards["resigned"]), "Replay")
    assert last_line(world.group.messages[-1]) == "f5d6"
    if "daily" in boards:
        await fox.plays(boards["daily"], "a1")
        assert "1 tap" in boards["daily"].text
        assert grid(await world.elk.types(f"/join {code_in(boards['invitation'])}"))
    assert "0 taps" in (await world.elk.types("/bandera")).text


def test_a_database_from_a_newer_release_is_refused_untouched(database_url):
    open_database(database_url).dispose()
    with database_at(database_url) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    file = Path(database_url.removeprefix("sqlite:///"))
    before = file.is_file() and file.read_bytes()
    with pytest.raises(StartError, match="format 9999, from a newer release"):
        open_database(database_url)
    assert (file.is_file() and file.read_bytes()) == before
    with database_at(database_url) as connection:
        assert connection.exec_driver_sql("SELECT version_num FROM alembic_version").all() == [("9999",)]


@pytest.mark.only("telegram")
async def test_migrating_enters_old_games_just_as_playing_them_does(world):
    fox, owl = world.fox, world.owl
    await keep.play(world)
    await resign(fox, await fox.types("/bandera 4"))
    await resign(fox, await fox.types("/gomoku 3"))
    await fox.taps(await fox.types("/reversi"), "Level", "Swap sides")
    drawn = await world.game_of("/gomoku")
    await fox.taps(drawn, "⋯", "Draw")
    await owl.taps(drawn, "🤝")
    for ending in (resign, solve, lambda person, board: person.plays(board, *["a1"] * 9), lambda *_: asyncio.sleep(0)):
        first = await world.game_of("/bandera 3")
        second = next(message for message in reversed(world.group.messages) if "Owl, in a duel" in message.text)
        await solve(fox, first)
        await ending(owl, second)
    await fox.taps(declined := await fox.types("/gomoku @elk", world.group), "Cancel")
    await world.stop()
    named = """replace(details, '"cancelled"}', '"declined"},"invited_username":"elk"')"""
    assert world.sql(f"UPDATE matches SET details = {named} WHERE status = 'closed' RETURNING details")[0][0].count(
        "elk"
    )
    queries = [
        "SELECT match_id, player_id, game, opponent_id, level, fate, assisted FROM results ORDER BY 1, 2",
        "SELECT * FROM members ORDER BY 1, 2",
        "SELECT id, owner_id FROM chats ORDER BY 1",
    ]
    played = [world.sql(query) for query in queries]
    assert len(played[0]) == 13

    tables = "members results ratings daily_deals daily_attempts reviews tombstones bots presses receivers"
    for table in tables.split():
        world.sql(f"DROP TABLE {table}")
    for index in ("ix_chats_owner_id", "ix_matches_inviting", "ix_boards_message", "ix_matches_challenged"):
        world.sql(f"DROP INDEX {index}")
    added = "chats.inline chats.owner_id chats.server matches.code boards.purpose boards.step players.nicknames"
    for column in added.split():
        world.sql("ALTER TABLE {} DROP COLUMN {}".format(*column.split(".")))
    world.sql("UPDATE alembic_version SET version_num = '0002'")
    await world.start()
    assert [world.sql(query) for query in queries] == played
    await fox.types("/board", world.group, reply_to=declined)
    assert any("Anonymous declined" in message.text for message in world.group.messages)
