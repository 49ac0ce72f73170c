"""What an operator relies on: health, metrics, logs, stopping, the doctor and backups."""

import asyncio
import json
import logging
import socket
import sqlite3
from contextlib import closing

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families
from telegram.error import Conflict

from bot import doctor, logs
from bot.errors import StartError
from bot.settings import Settings
from bot.storage.backup import backup
from bot.storage.opening import open_database
from tests.process import tabletap
from tests.world import cell_buttons


async def listening(world):
    """Restart on a port that the test knows, and return a way to ask it things."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = world.settings["port"] = free.getsockname()[1]
    await world.restart()

    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
            return response.status, await response.text()

    return get


async def test_health_and_metrics_tell_what_is_going_on(world):
    async def samples():
        families = text_string_to_metric_families((await get("/metrics"))[1])
        return {
            (each.name, *sorted(each.labels.values())): each.value for family in families for each in family.samples
        }

    def grown(name, *labels):
        key = (f"tabletap_{name}", *sorted((world.platform.name, *labels)))
        return after[key] - before.get(key, 0)

    get = await listening(world)
    board, before = await world.fox.types("/bandera", world.group), await samples()
    world.platform.fail("timeout")
    await world.fox.plays(board, "a1")
    await world.owl.plays(board, "a1")
    after = await samples()
    assert [grown("requests_total", "press", outcome) for outcome in ("done", "refused")] == [1, 1]
    assert grown("request_seconds_count") == 2
    assert grown("platform_errors_total", "TryLater") == 1
    assert after["tabletap_queue_depth", "boards"] == 0
    assert await get("/healthz") == (200, json.dumps({"database": True, world.platform.name: True}))


@pytest.mark.only("telegram")
async def test_a_locked_database_is_unhealthy_says_try_again_and_recovers(world, monkeypatch):
    monkeypatch.setattr("bot.storage.opening.LOCK_SECONDS", 0)
    get = await listening(world)
    board = await world.fox.types("/bandera")
    await world.wait(2)
    with closing(sqlite3.connect(world.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "try again" in await world.fox.plays(board, "a1")
        assert (await get("/healthz"))[0] == 503
    await world.fox.plays(board, "a1")
    assert "1 tap ·" in board.text


@pytest.mark.only("telegram")
async def test_a_second_copy_on_the_same_token_says_so(world, monkeypatch, caplog):
    async def poll(self):
        raise Conflict("terminated by other getUpdates request")

    await world.stop()
    monkeypatch.setattr("bot.adapters.telegram.adapter.TelegramAdapter._poll", poll)
    monkeypatch.setattr(world.platform, "ready", lambda: warned.wait())
    warned = asyncio.Event()
    monkeypatch.setattr(caplog.handler, "flush", warned.set)
    await world.start()
    assert "another copy of the bot is using this token" in caplog.text


async def test_a_gentle_stop_draws_the_boards_that_are_behind(world):
    board = await world.fox.types("/bandera", world.group)
    world.platform.fail("timeout")
    await world.platform.press(world.fox.user, board, cell_buttons(board)["a1"])
    await world.settle(skip_pauses=False)
    assert "0 taps" in board.text
    world.app.stopping.set()
    await world.settle()
    await world.running
    assert "1 tap ·" in board.text


async def test_a_backup_of_a_live_database_can_be_played_on(world, tmp_path):
    board = await world.fox.types("/bandera")
    await world.fox.plays(board, "a1")
    backup(f"sqlite:///{world.database}", tmp_path / "copy.db")
    world.database = tmp_path / "copy.db"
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


def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    file = tmp_path / "tabletap.db"
    open_database(f"sqlite:///{file}").dispose()
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    with pytest.raises(StartError, match="format 9999, from a newer release"):
        open_database(f"sqlite:///{file}")
    assert file.read_bytes() == before


async def test_the_doctor_checks_each_part_and_gives_the_bots_link(world):
    async def examine(**changes):
        given = {name.lower(): value for name, value in world.platform.settings.items()} | changes
        return [found async for found in doctor.examine(Settings(database_url=f"sqlite:///{world.database}", **given))]

    _, database, (well, link) = await examine()
    assert database == (True, f"The database {world.database} is up to date.")
    assert well
    assert "https://t.me/tabletap_bot" in link if world.on_telegram else "oauth2/authorize?client_id=" in link
    well, line = (await examine(**{f"{world.platform.name}_token": "123:wrong"}))[-1]
    assert not well
    assert "rejected" in line


async def test_the_doctors_exit_status_says_whether_all_is_well_and_it_creates_nothing(tmp_path):
    for url, status in (("sqlite:///tabletap.db", 0), ("sqlite:///no/such.db", 1)):
        async with tabletap(tmp_path, "doctor", DATABASE_URL=url) as process:
            output, _ = await process.communicate()
        assert (process.returncode, b"FAIL" in output) == (status, bool(status))
    assert list(tmp_path.iterdir()) == []


def test_logs_can_be_json_lines_with_no_token(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    logs.configure("INFO", ["12:secret"], as_json=True)
    logging.getLogger("bot.part").error("Board %d: 12:secret", 7, exc_info=ValueError("12:secret"))
    entry = json.loads(capsys.readouterr().err)
    assert (entry["level"], entry["logger"], entry["message"]) == ("ERROR", "bot.part", "Board 7: [token]")
    assert entry["exception"] == "ValueError: [token]"
