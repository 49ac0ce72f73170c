"""Backups, the move to PostgreSQL, and databases of other releases."""

from pathlib import Path

import pytest
from sqlalchemy import select

from bot.errors import StartError
from bot.storage.backup import backup
from bot.storage.copying import copy_database
from bot.storage.opening import open_database
from bot.storage.schema import metadata
from tests.conversations import tournaments
from tests.conversations.playing import code_in, legal, resign
from tests.databases import database_at
from tests.process import tabletap
from tests.releases import keep
from tests.releases.restore import start_on
from tests.world import grid, has, last_line

RELEASES = sorted(dump.stem for dump in Path(keep.__file__).parent.glob("????.sql"))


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
@pytest.mark.parametrize("release", RELEASES)
async def test_a_released_database_opens_and_its_old_buttons_work(world, release):
    await press_old_buttons(world, await start_on(world, release, after=24 * 3600))


@pytest.mark.only("telegram")
async def test_the_newest_kept_database_is_of_todays_format_and_fills_every_table(world):
    boards = await start_on(world, RELEASES[-1], after=1)
    dump = Path(keep.__file__).with_name(f"{RELEASES[-1]}.sql").read_text("utf-8")
    assert world.sql("SELECT version_num FROM alembic_version") == [(RELEASES[-1],)]
    # Only PostgreSQL uses `budgets`.
    assert [name for name in metadata.tables if f'INSERT INTO "{name}"' not in dump] == ["budgets"]
    await world.elk.taps(boards["queue"], "Cancel")
    assert world.sql("SELECT id FROM matches WHERE queued") == []
    await world.elk.taps(boards["failed tactic"], "Try again")
    assert has(boards["failed tactic"], "🔑")
    await resign(world.owl, boards["arena game"])
    assert "Hare wins" in boards["arena game"].text
    assert [
        row["points"]
        for row in await tournaments.results(
            world.owl, await tournaments.press(world.owl, boards["arena"], "Standings")
        )
    ] == ["2", "0"]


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
    await fox.taps(boards["page"], *["More"] * has(boards["page"], "More"), "Records")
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
    if "clock" in boards:
        await fox.plays(boards["clock"], "h9")
        assert "Fox ⏳ 4:5" in last_line(boards["clock"])
        assert "• Fox" in boards["tournament"].text
        await fox.taps(boards["tournament"], "Leave")
        assert "• Fox" not in boards["tournament"].text
        await fox.taps(boards["tactic"], "🔑")
        assert has(boards["tactic"], "Next") and not has(boards["tactic"], "Hint")
        drawn = grid(boards["lesson"])
        await fox.taps(boards["lesson"], "•")
        assert grid(boards["lesson"]) != drawn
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
