"""No credential reaches a log, or a message that others can read."""

import logging
from urllib.parse import parse_qs

import pytest

from bot.commands.dispatcher import Dispatcher
from tests.web.client import hello_for


@pytest.mark.logs_errors
async def test_no_credential_is_logged_at_any_level(world, web, caplog):
    """Nor when it is refused, is in a frame that makes no sense, or meets a fault of the database."""
    caplog.set_level(logging.DEBUG, "bot")
    board = await world.fox.types("/gomoku")
    hello, unused = await hello_for(world.fox, board), await hello_for(world.fox, board)
    page = await web.connect(hello)
    await page.plays("h8")
    session = {"session": page.session}
    for refused in (hello, unused | {"locale": 1}, session | {"locale": 1}):
        assert (await web.connect(refused)).refusal
    await page.socket.send_json(session)
    await page.until(lambda: page.refusal)
    world.sql("ALTER TABLE web_sessions RENAME COLUMN until TO hidden")
    for failing in (unused, session):
        socket = await web.http.ws_connect(f"{web.address}socket")
        await socket.send_json(failing)
        assert [frame async for frame in socket] == []
    secrets = [each.get("link") or parse_qs(each["telegram"])["hash"][0] for each in (hello, unused)]
    assert [secret for secret in (*secrets, page.session) if secret in caplog.text] == []


@pytest.mark.only("discord")
@pytest.mark.parametrize("way", ["command", "button"])
@pytest.mark.parametrize("pace", ["prompt", "deferred", "spent"])
async def test_a_link_is_shown_to_its_owner_or_to_nobody(world, web, monkeypatch, way, pace):
    """A link whose token is spent never goes by the channel instead."""
    board, handle, drawn = await world.game_of("/gomoku"), Dispatcher.handle, []

    async def late(dispatcher, platform, request):
        await world.platform.until(lambda: world.platform.last_interaction.original)
        if pace == "spent":
            world.clock.time += 15 * 60
        return await handle(dispatcher, platform, request)

    if pace != "prompt":
        monkeypatch.setattr("bot.adapters.discord.adapter.DEFER_AFTER", 0)
        monkeypatch.setattr(Dispatcher, "handle", late)
    world.platform.on_draw = lambda message: drawn.append((message.visible_to, f"{message.text} {message.rows}"))
    await (world.fox.types("/open", world.group) if way == "command" else world.fox.taps(board, "🌐"))
    assert world.sql("SELECT count(link) FROM web_sessions") == [(1,)]
    assert [reader for reader, shown in drawn if "#link=" in shown] == ([] if pace == "spent" else [world.fox.id])
