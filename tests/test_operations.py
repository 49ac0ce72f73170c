"""What an operator relies on: health, metrics, logs, stopping and the doctor."""

import asyncio
import json
import logging

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import make_url

from bot import doctor, logs
from bot.adapters.telegram.updates import KINDS
from bot.match.model import Status
from bot.settings import Settings
from bot.storage import census
from tests.conversations.playing import resign
from tests.databases import database_at
from tests.process import free_port, tabletap
from tests.world import cell_buttons


async def listening(world):
    """Restart on a port that the test knows, and return a way to ask it things."""
    port = world.settings["port"] = free_port()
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
    await world.elk.taps(await world.elk.types("/gomoku", world.group), "Cancel")
    await world.elk.types("/reversi", world.group)
    await resign(world.fox, await world.game_of("/gomoku"))
    await world.owl.taps(await world.owl.types("/forget"), "Yes, delete")
    assert (await samples())["tabletap_players",] == 1
    await world.wait(census.FRESH_SECONDS)
    later = await samples()
    assert [later["tabletap_games", status] for status in Status] == [1, 1, 1, 1]
    assert (later["tabletap_players",], later["tabletap_chats",]) == (2, 1)
    assert await get("/healthz") == (200, json.dumps({"database": True, world.platform.name: True}))


@pytest.mark.only("telegram")
@pytest.mark.database("sqlite")
async def test_counting_needs_neither_the_write_lock_nor_the_database_thread(world):
    get = await listening(world)
    for person in (world.fox, world.owl, world.elk):
        await person.types("/start")
    with database_at(world.database_url):
        assert "tabletap_players 3.0" in (await get("/metrics"))[1]


@pytest.mark.only("telegram")
async def test_a_locked_database_is_unhealthy(world, monkeypatch):
    monkeypatch.setattr("bot.storage.opening.LOCK_SECONDS", 0)
    get = await listening(world)
    with database_at(world.database_url) as connection:
        connection.exec_driver_sql("UPDATE heartbeat SET at = at")
        assert await get("/healthz") == (503, json.dumps({"database": False, "telegram": True}))


@pytest.mark.only("telegram")
async def test_a_second_copy_on_the_same_token_says_so(world, monkeypatch, caplog):
    warned = asyncio.Event()
    monkeypatch.setattr(caplog.handler, "flush", warned.set)
    poll = f"http://{world.platform.address}/bot{world.platform.token}/getUpdates"
    async with aiohttp.request("POST", poll, json={"allowed_updates": KINDS}):
        await warned.wait()
    assert "another copy of the bot is using this token" in caplog.text


@pytest.mark.only("discord")
async def test_one_platform_being_down_does_not_stop_the_other(world):
    world.settings |= {"telegram_token": "1:down", "telegram_api_url": f"http://127.0.0.1:{free_port()}"}
    get = await listening(world)
    board = await world.fox.types("/bandera")
    await world.fox.plays(board, "a1")
    assert "1 tap ·" in board.text
    assert await get("/healthz") == (503, json.dumps({"database": True, "telegram": False, "discord": True}))


@pytest.mark.only("telegram")
async def test_nor_does_the_other(world):
    world.settings |= {"discord_token": "down", "discord_api_url": f"http://127.0.0.1:{free_port()}/api/v10"}
    world.settings["discord_gateway_url"] = f"ws://127.0.0.1:{free_port()}/gateway"
    await world.restart()
    assert "0 taps" in (await world.fox.types("/bandera")).text


@pytest.mark.only("discord")
async def test_a_worker_connects_only_its_own_shards(world, monkeypatch):
    async def at_once(*arguments, **more):
        """In place of the library's five seconds between logins."""

    monkeypatch.setattr("discord.AutoShardedClient.before_identify_hook", at_once)
    world.settings |= {"discord_shard_count": 4, "discord_shards": "1-2"}
    await world.restart()
    await world.platform.until(lambda: world.platform.shards == [(1, 4), (2, 4)])
    world.group.id += (1 - (world.group.id >> 22) % 4) << 22
    assert "0 taps" in (await world.fox.types("/bandera", world.group)).text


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


async def test_the_doctor_checks_each_part_and_gives_the_bots_link(world):
    async def examine(**changes):
        given = {name.lower(): value for name, value in world.platform.settings.items()} | changes
        return [found async for found in doctor.examine(Settings(database_url=world.database_url, **given))]

    _, database, (well, link) = await examine()
    assert database == (True, f"The database {make_url(world.database_url).database} is up to date.")
    assert well
    assert "https://t.me/tabletap_bot" in link if world.on_telegram else "oauth2/authorize?client_id=" in link
    well, line = (await examine(**{f"{world.platform.name}_token": "123:wrong"}))[-1]
    assert not well
    assert "rejected" in line


@pytest.mark.only("telegram")
async def test_the_doctor_checks_the_webhook(world):
    async def last_finding(url):
        given = {name.lower(): value for name, value in world.platform.settings.items()} | {"telegram_webhook_url": url}
        return [found async for found in doctor.examine(Settings(database_url=world.database_url, **given))][-1]

    port = world.settings["port"] = free_port()
    url = world.settings["telegram_webhook_url"] = f"http://127.0.0.1:{port}/telegram"
    await world.restart()
    assert await last_finding(url) == (True, "Telegram webhook: set; updates waiting: 0")
    well, line = await last_finding(f"{url}/other")
    assert (well, "another address" in line) == (False, True)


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
