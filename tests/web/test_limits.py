"""The public port serves the page and its socket alone, and no client can use up the server."""

import asyncio
import socket

import aiohttp
import pytest

from bot import doctor
from bot.adapters.web import sockets
from bot.errors import StartError
from bot.settings import Settings, load
from tests.web.client import Page, hello_for

pytestmark = pytest.mark.only("discord")


async def test_the_port_serves_nothing_but_the_page(web):
    async with web.http.get(web.address) as page:
        policy = page.headers["Content-Security-Policy"]
        assert (page.status, page.headers["Content-Encoding"], page.cookies) == (200, "gzip", {})
        assert "default-src 'none'" in policy
        assert policy.endswith("frame-ancestors https://web.telegram.org")
        assert "X-Frame-Options" not in page.headers
    async with web.http.get(web.address, headers={"If-None-Match": page.headers["ETag"]}) as again:
        assert again.status == 304
    for path in ("metrics", "healthz", "events", "protocol.d.ts", "%2e%2e/site.py", "static/"):
        async with web.http.get(web.address + path) as response:
            assert response.status == 404


@pytest.mark.parametrize("frame", ["", "[]", '{"type":"press","id":"x","data":""}', '{"link":7}', b"\0"])
async def test_a_frame_that_makes_no_sense_is_refused(world, web, frame):
    page = await web.open(world.fox, await world.fox.types("/reversi"))
    stranger = Page(world, await web.http.ws_connect(f"{web.address}socket"))
    for each in (page, stranger):
        await (each.socket.send_bytes if isinstance(frame, bytes) else each.socket.send_str)(frame)
        await each.until(lambda each=each: each.refusal)
    assert "I do not understand" in page.refusal
    assert stranger.view is None


async def test_frames_that_are_too_large_or_too_many_end_the_connection(world, web):
    board = await world.fox.types("/reversi")
    large, fast = [await web.open(world.fox, board) for _ in range(2)]
    await large.socket.send_str(" " * 4097)
    assert (await large.socket.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    for number in range(41):
        await fast.socket.send_json({"type": "press", "id": f"press-{number:03}", "data": "nothing"})
    await fast.until(lambda: fast.refusal)
    assert (len(fast.answers), "too fast" in fast.refusal) == (40, True)


async def test_a_ninth_board_closes_the_first_and_a_full_server_says_so(world, web, monkeypatch):
    board = await world.game_of("/reversi")
    first = await web.open(world.fox, board)
    others = [await web.connect({"session": first.session}) for _ in range(8)]
    await first.until(lambda: first.refusal)
    assert "too many boards" in first.refusal
    assert await others[0].plays("f5") == ""
    monkeypatch.setattr(sockets, "SOCKETS_IN_ALL", 8)
    assert "full" in (await web.connect(await hello_for(world.owl, board))).refusal


async def test_sockets_that_never_say_hello_keep_nobody_out(world, web, monkeypatch):
    monkeypatch.setattr(sockets, "STRANGERS", 3)
    silent = [await web.http.ws_connect(f"{web.address}socket") for _ in range(3)]
    assert (await web.open(world.fox, await world.fox.types("/reversi"))).view
    assert (await silent[0].receive()).type in (aiohttp.WSMsgType.CLOSED, aiohttp.WSMsgType.ERROR)


async def test_a_client_that_leaves_during_the_handshake_is_no_error(world, web, monkeypatch, caplog):
    prepare = aiohttp.web.WebSocketResponse.prepare

    def too_late(response, request):
        request.transport.close()
        return prepare(response, request)

    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "prepare", too_late)
    with pytest.raises(aiohttp.ClientError):
        await web.http.ws_connect(f"{web.address}socket")
    assert "Error handling request" not in caplog.text


async def test_a_reader_that_does_not_read_is_dropped(world, web, monkeypatch):
    board, dropped = await world.fox.types("/reversi"), asyncio.Event()
    slow = await web.open(world.fox, board)
    drop = sockets._Socket.drop
    monkeypatch.setattr(sockets, "READING_SECONDS", 0.05)
    monkeypatch.setattr(sockets._Socket, "drop", lambda self: (drop(self), dropped.set()))
    monkeypatch.setattr("bot.adapters.web.views.as_json", lambda snapshot: {"type": "view", "padding": "x" * 2**23})
    slow.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    slow.socket._conn.transport.pause_reading()
    await world.fox.plays(board, "f5")
    await dropped.wait()
    slow.socket._conn.transport.abort()


async def test_the_doctor_checks_the_address(world, web, unused_tcp_port_factory):
    async def finding(url):
        return [each async for each in doctor.examine(Settings(database_url=world.database_url, web_url=url))][2]

    assert await finding(web.address) == (True, f"Web board: {web.address} serves the page and its socket")
    for url, cause in (
        (f"{web.address}elsewhere", "answers 404"),
        (f"http://127.0.0.1:{unused_tcp_port_factory()}", "reach"),
    ):
        well, line = await finding(url)
        assert (well, cause in line) == (False, True)


def test_the_address_is_read_as_people_write_it(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for written in ("games.example.org", "https://games.example.org", ' "HTTPS://Games.Example.org/" '):
        monkeypatch.setenv("WEB_URL", written)
        assert load().web_url == "https://games.example.org/"
    monkeypatch.setenv("TELEGRAM_TOKEN", "1:x")
    for written, cause in (("http://games.example.org", "https://"), ("https://a.org/?x", "plain"), ("a b", "")):
        monkeypatch.setenv("WEB_URL", written)
        with pytest.raises(StartError, match=f"WEB_URL is wrong: .*{cause}"):
            load()
