"""Restoring a backup, and who may read the files."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import StartError
from bot.storage.backup import backup, restore
from bot.storage.opening import open_database
from tests.databases import database_at
from tests.process import tabletap
from tests.storage.files import copy_files, overwrite
from tests.world import cell_buttons


def beats(file):
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return connection.execute("SELECT count(*) FROM heartbeat").fetchone()[0]


@pytest.fixture
def killed(tmp_path):
    """The folder of a killed bot. `backup.db` has no heartbeat, and the database has one, which is only in its log."""
    (tmp_path / "running").mkdir()
    url = f"sqlite:///{tmp_path}/running/live.db"
    open_database(url).dispose()
    backup(url, tmp_path / "running" / "backup.db")
    engine = open_database(url)
    with engine.begin() as connection:
        connection.exec_driver_sql("INSERT INTO heartbeat (id, at) VALUES (1, 1)")
    copy_files(tmp_path / "running", tmp_path / "killed")
    engine.dispose()
    return tmp_path / "killed"


def restore_in(folder, name="backup.db"):
    return restore(f"sqlite:///{folder}/live.db", folder / name)


async def test_an_old_log_goes_with_the_replaced_database_and_not_into_the_backup(killed):
    async with tabletap(killed, "restore", "backup.db", DATABASE_URL="sqlite:///live.db") as process:
        output, errors = await process.communicate()
    assert (process.returncode, errors) == (0, b"")
    kept = Path(output.decode().split()[-1])
    assert {file.name for file in killed.iterdir()} == {"live.db", "backup.db", kept.name}
    assert (beats(killed / "live.db"), beats(kept)) == (0, 1)


@pytest.mark.parametrize(
    "ruin", [Path.unlink, lambda file: file.write_bytes(b""), lambda file: overwrite(file, 0, bytes(8192))]
)
def test_a_ruined_database_can_be_replaced(killed, ruin):
    ruin(killed / "live.db")
    restore_in(killed)
    assert beats(killed / "live.db") == 0


@pytest.mark.parametrize("step", ["hardlink_to", "replace"])
def test_a_restore_that_is_cut_short_leaves_the_old_database_whole_and_can_be_repeated(killed, step, monkeypatch):
    def kill(*_):
        copy_files(killed, killed.with_name("again"))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, step, kill)
        restore_in(killed)
    folder = killed.with_name("again")
    assert beats(folder / "live.db") == 1
    assert (beats(restore_in(folder)), beats(folder / "live.db")) == (1, 0)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("none.db", "no backup at"),
        ("live.db", "the database itself"),
        ("empty.db", "not a Tabletap database"),
        ("notes.txt", "not a database"),
        ("newer.db", "from a newer release"),
        ("backup.db", "is damaged"),
    ],
)
def test_an_unfit_backup_is_refused_and_changes_nothing(killed, name, cause):
    (killed / "empty.db").touch()
    (killed / "notes.txt").write_text("Nothing of a database in here. " * 10)
    (killed / "newer.db").write_bytes((killed / "backup.db").read_bytes())
    with database_at(f"sqlite:///{killed}/newer.db") as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    overwrite(killed / "backup.db", 5 * 4096, bytes(4096))
    before = {file: file.read_bytes() for file in killed.iterdir()}
    with pytest.raises(StartError, match=cause):
        restore_in(killed, name)
    assert {file: file.read_bytes() for file in killed.iterdir()} == before


@pytest.mark.database("sqlite")
async def test_a_restore_waits_for_the_bot_to_stop_and_has_boards_redrawn(world, tmp_path):
    board = await world.fox.types("/bandera")
    await world.fox.plays(board, "a1")
    backup(world.database_url, tmp_path / "backup.db")
    with pytest.raises(StartError, match="is in use"):
        restore(world.database_url, tmp_path / "backup.db")
    await world.fox.plays(board, "c3")
    assert "2 taps" in board.text
    await world.stop()
    restore(world.database_url, tmp_path / "backup.db")
    await world.start()
    assert "1 tap ·" in board.text


async def test_a_button_from_after_a_backup_does_not_move_in_a_new_game_however_often_it_is_restored(world):
    async def go_back():
        """To the start, as any tool that restores rows and sequences would."""
        await world.stop()
        for table in ("boards", "events", "seats", "matches"):
            world.sql(f"DELETE FROM {table}")
        if world.database_url.startswith("sqlite"):
            world.sql("DELETE FROM sqlite_sequence")
        else:
            world.sql("SELECT setval('matches_id_seq', 1, false), setval('boards_id_seq', 1, false)")
        world.sql(f"UPDATE heartbeat SET at = {backed_up_at}")
        world.clock.time += 1
        await world.start()

    backed_up_at, given = world.clock.time, []
    for _ in range(2):
        old = await world.fox.types("/reversi")
        given += world.sql("SELECT id, match_id FROM boards")
        await go_back()
        new = await world.fox.types("/bandera 8")
        given += world.sql("SELECT id, match_id FROM boards")
        await world.fox.presses(old, cell_buttons(old)["d3"])
        assert "0 taps" in new.text
        assert world.sql("SELECT * FROM events WHERE kind = 'move'") == []
        await go_back()
    assert [len(set(ids)) for ids in zip(*given, strict=True)] == [4, 4]


def modes(folder):
    return {file.stat().st_mode & 0o777 for file in folder.iterdir()}


def test_new_files_are_for_their_owner_only(tmp_path, monkeypatch):
    url, rename, meanwhile = f"sqlite:///{tmp_path}/live.db", Path.rename, []
    monkeypatch.setattr(Path, "rename", lambda *names: (meanwhile.append(modes(tmp_path)), rename(*names)))
    engine = open_database(url)
    backup(url, tmp_path / "backup.db")
    assert len(list(tmp_path.iterdir())) == 4
    assert [*meanwhile, modes(tmp_path)] == [{0o600}] * 2
    engine.dispose()


@pytest.mark.parametrize("restored", [False, True])
def test_existing_files_are_closed_to_other_accounts(killed, restored):
    for file in killed.iterdir():
        file.chmod(0o644)
    if restored:
        restore_in(killed)
    (killed / "backup.db").unlink()
    engine = open_database(f"sqlite:///{killed}/live.db")
    assert modes(killed) == {0o600}
    engine.dispose()
