"""When the database may have changed after all, the player is not told that nothing has."""

import sqlite3
from contextlib import closing

import pytest

from tests.storage.files import read_files
from tests.storage.test_hangs import A_JOBS_COMMIT, Proxy
from tests.world import cell_buttons


@pytest.mark.database("postgres")
async def test_a_player_whose_commit_goes_unanswered_is_told_that_the_move_may_stand(world, monkeypatch):
    monkeypatch.setattr("bot.storage.postgres_connection.ANSWER_SECONDS", 0.5)
    direct = world.database_url
    with closing(Proxy(direct)) as proxy:
        world.database_url = proxy.url
        await world.restart()
        board = await world.fox.types("/bandera")
        proxy.hang_at = A_JOBS_COMMIT
        # No time passes, so that no background work commits first.
        told = await world.fox.presses(board, cell_buttons(board)["a1"], after=0)
        proxy.recover()
        world.database_url = direct
        await world.restart()
    assert ("cannot tell whether that was saved" in told, "nothing has changed" in told) == (True, False)
    assert "tap" in (await world.fox.types("/board")).text


@pytest.mark.database("sqlite")
async def test_a_person_whose_traces_a_reader_holds_is_told_so_and_they_go_with_the_reader(
    world, tmp_path, monkeypatch
):
    monkeypatch.setattr("bot.storage.database.SCRUB_WAIT_SECONDS", 0)
    zorro = world.person("Zorro", "vulpes")
    page = await zorro.types("/forget")
    with closing(sqlite3.connect(tmp_path / "tabletap.db")) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        told = await zorro.taps(page, "Yes, delete")
    assert "Your data is deleted. Its last traces on disk will go" in told
    assert "Zorro" not in str(world.sql("SELECT * FROM players"))
    await world.restart()
    assert b"Zorro" not in read_files(*tmp_path.iterdir())
