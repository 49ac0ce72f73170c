"""A bot that stops or is killed while pages are open."""

import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest

from bot.clock import Clock
from tests.process import free_port, tabletap
from tests.standins.telegram import TelegramStandIn
from tests.web.client import Web, hello_for
from tests.world import Person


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


async def test_presses_in_flight_at_a_kill_are_played_once_when_they_are_sent_again(tmp_path, compiled):
    """One has been stored, and its answer is never read. The other is waiting for the database."""
    platform, file, port = TelegramStandIn(time.time), tmp_path / "tabletap.db", free_port()
    await platform.start()
    settings = {"WEB_URL": "games.test", "WEB_PORT": str(port), "DATABASE_URL": f"sqlite:///{file}"} | platform.settings
    world = SimpleNamespace(clock=Clock(), settings={"web_port": port})
    people = [Person(world, platform, platform.user(name)) for name in ("Fox", "Owl")]
    async with aiohttp.ClientSession() as http:
        web, pages = Web(world, http), []
        async with tabletap(tmp_path, **settings) as bot:
            await platform.ready()
            for person in people:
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
        async with tabletap(tmp_path, **settings):
            await platform.ready()
            for old, press in zip(pages, presses, strict=True):
                page = await web.connect({"session": old.session})
                for _ in range(2):
                    await page.socket.send_json(press)
                    await page.until(lambda page=page: page.answers)
                    assert (page.answers.pop("in-flight"), page.view["version"]) == ("", before + 1)
    await platform.stop()
