"""A bot that stops or is killed while pages are open."""

import sqlite3
import time
from contextlib import closing

import aiohttp
import pytest

from tests.fake_clock import FakeClock
from tests.process import free_port, tabletap
from tests.standins.telegram import TelegramStandIn
from tests.web.client import Web, hello_for
from tests.world import World


@pytest.mark.only("discord")
async def test_a_gentle_stop_waits_for_no_page(world, web):
    board = await world.game_of("/gomoku")
    pages = [await web.open(each, board) for each in (world.fox, world.owl)]
    stranger = await web.http.ws_connect(f"{web.address}socket")
    world.app.stopping.set()
    await world.running
    for socket in (stranger, *(page.socket for page in pages)):
        assert [frame async for frame in socket] == []
    await world.restart()
    assert (await web.connect({"session": pages[0].session})).view["seat"] == 0


async def test_presses_in_flight_at_a_kill_are_played_once_when_they_are_sent_again(tmp_path, trusted_engines):
    """One has been stored, and its answer is never read. The other is waiting for the database."""
    platform, clock, file, port = TelegramStandIn(time.time), FakeClock(), tmp_path / "tabletap.db", free_port()
    await platform.start()
    clock.time = time.time()
    world = World(platform, clock, f"sqlite:///{file}")
    world.settings |= {"web_url": "games.test", "web_port": port}
    settings = {"WEB_URL": "games.test", "WEB_PORT": str(port), "DATABASE_URL": world.database_url}
    async with aiohttp.ClientSession() as http:
        web, pages = Web(world, http), []
        async with tabletap(tmp_path, **settings, **platform.settings) as bot:
            await platform.ready()
            for person in (world.fox, world.owl):
                await platform.command(person.user, person.chat, "bandera", "8")
                await platform.until(lambda person=person: person.chat.messages)
                pages.append(await web.connect(await hello_for(person, person.chat.messages[0])))
            stored, waiting = pages
            before = stored.view["version"]
            presses = [{"type": "press", "id": "in-flight", "data": page.move("a1")} for page in pages]
            await stored.socket.send_json(presses[0])
            await stored.until(lambda: stored.view["version"] > before)
            with closing(sqlite3.connect(file)) as holder:
                holder.execute("BEGIN IMMEDIATE")
                await waiting.socket.send_json(presses[1])
                bot.kill()
                await bot.wait()
                assert holder.execute("SELECT count(*) FROM events WHERE origin LIKE '%in-flight'").fetchall() == [(1,)]
        await platform.hung_up()
        clock.time, platform.now = time.time(), clock.now
        await world.start()
        for old, press in zip(pages, presses, strict=True):
            page = await web.connect({"session": old.session})
            for _ in range(2):
                assert (await page.press(press["data"], press["id"]), page.view["version"]) == ("", before + 1)
    await world.stop()
    await platform.stop()
