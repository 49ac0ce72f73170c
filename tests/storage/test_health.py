"""A damaged or full database is never called well."""

import json
import sqlite3
from contextlib import closing, contextmanager

import aiohttp
import pytest

from bot import doctor
from bot.errors import StartError
from bot.settings import Settings
from bot.storage.backup import backup
from bot.storage.copying import copy_database
from bot.storage.opening import open_database, sqlite_file
from tests.process import free_port, playground_address, tabletap
from tests.storage.files import overwrite, read_files
from tests.test_operations import listening

pytestmark = pytest.mark.only("telegram")
PAGE = 4096
WELL, ILL = ((status, json.dumps({"database": status == 200, "telegram": True})) for status in (200, 503))


@contextmanager
def zeroed(url, name, *, leaf=False):
    """Zero the root page of a table or index, or the page of its newest rows, for the time of the block."""
    file = sqlite_file(url)
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0
        [(page,)] = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name])
    content = read_files(file)
    if leaf:
        page = int.from_bytes(content[(page - 1) * PAGE + 8 :][:4])
    overwrite(file, (page - 1) * PAGE, bytes(PAGE))
    yield
    overwrite(file, (page - 1) * PAGE, content[(page - 1) * PAGE : page * PAGE])


async def diagnosis(url):
    return [found async for found in doctor.examine(Settings(database_url=url))][1]


@pytest.mark.database("sqlite")
@pytest.mark.parametrize("name", ["events", "sqlite_autoindex_events_2", "ix_boards_behind"])
async def test_every_tool_tells_of_a_zeroed_root_page(world, name, tmp_path):
    get = await listening(world)
    await world.fox.types("/bandera")
    with zeroed(world.database_url, name):
        assert await get("/healthz") == ILL
        well, line = await diagnosis(world.database_url)
        assert (well, "is damaged" in line) == (False, True)
        with pytest.raises(StartError, match="is damaged"):
            backup(world.database_url, tmp_path / "backup.db")
        assert list(tmp_path.glob("backup*")) == []
        with pytest.raises(StartError, match="is damaged"):
            copy_database(world.database_url, f"postgresql://127.0.0.1:{free_port()}/none")
    assert await get("/healthz") == WELL


@pytest.mark.database("sqlite")
async def test_damage_that_only_a_tap_meets_is_unhealthy_until_it_is_gone(world):
    get = await listening(world)
    board = await world.fox.types("/bandera")
    for sequence in (-3, -2, -1):
        world.sql(
            f"INSERT INTO events (match_id, sequence, kind, at) SELECT id, {sequence}, zeroblob(3000), 0 FROM matches"
        )
    with zeroed(world.database_url, "events", leaf=True):
        assert "could not save" in await world.fox.plays(board, "a1")
        await world.wait(120)
        assert [await get("/healthz") for _ in range(2)] == [ILL, ILL]
    assert await get("/healthz") == WELL
    await world.fox.plays(board, "a1")
    assert "1 tap ·" in board.text


async def test_a_disk_that_takes_no_more_is_unhealthy_until_it_does(tmp_path):
    resource, port = pytest.importorskip("resource"), free_port()

    async def status():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
            return response.status

    async with tabletap(tmp_path, PORT=str(port)) as process:
        await playground_address(process)
        assert await status() == 200
        size = (tmp_path / "tabletap.db-wal").stat().st_size
        usual = resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
        assert await status() == 503
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, usual)
        assert await status() == 200


@pytest.mark.database("sqlite")
async def test_the_doctor_tells_of_a_full_disk(database_url, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    open_database(database_url).dispose()
    monkeypatch.setattr("os.fsync", full)
    well, line = await diagnosis(database_url)
    assert (well, "No space left" in line) == (False, True)


@pytest.mark.database("postgres")
async def test_a_server_with_no_room_for_a_move_is_unhealthy(world):
    get = await listening(world)
    board = await world.fox.types("/bandera")
    world.sql("CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'")
    world.sql("CREATE TRIGGER no_room BEFORE INSERT ON events EXECUTE FUNCTION refuse()")
    assert "could not save" in await world.fox.plays(board, "a1")
    assert await get("/healthz") == ILL
    world.sql("DROP TRIGGER no_room ON events")
    await world.wait(61)
    assert await get("/healthz") == WELL


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "/",
        "tabletap.db",
        "/:memory:",
        "/?timeout=5",
        "/file:?uri=true",
        "/file::memory:?cache=shared&uri=true",
        "/file:%253Amemory%253A?uri=true",
        "/file:games?mode=memory&uri=true",
        "/file:games%3Fmode=memory?uri=true",
        "/file:/games?vfs=memdb&uri=true",
    ],
)
async def test_a_database_in_memory_is_refused(rest):
    with pytest.raises(StartError, match="DATABASE_URL names no file") as refusal:
        open_database(f"sqlite://{rest}")
    assert await diagnosis(f"sqlite://{rest}") == (False, str(refusal.value))
