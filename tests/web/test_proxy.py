"""The web board behind a real nginx, under a path."""

import asyncio
import shutil
from contextlib import asynccontextmanager
from subprocess import PIPE

import pytest

from bot import doctor
from bot.settings import Settings
from tests.process import free_port

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = [pytest.mark.skipif(not NGINX, reason="nginx is not installed"), pytest.mark.only("discord")]

UPGRADING = """
    proxy_http_version 1.1;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
"""


@asynccontextmanager
async def behind_nginx(world, folder, directives):
    """Gives the bot's new `WEB_URL`."""
    address = f"127.0.0.1:{free_port()}"
    kept = " ".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}"
        f" http {{ access_log off; {kept} server {{ listen {address}; location /play/ {{ {directives} }} }} }}"
    )
    nginx = await asyncio.create_subprocess_exec(NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr", stderr=PIPE)
    try:
        assert "event method" in (await nginx.stderr.readline()).decode()  # It says so once it is listening.
        world.settings["web_url"] = f"http://{address}/play/"
        await world.restart()
        yield world.settings["web_url"]
    finally:
        nginx.kill()
        await nginx.communicate()


async def finding(world, url):
    return [each async for each in doctor.examine(Settings(database_url=world.database_url, web_url=url))][2]


@pytest.mark.parametrize("end", ["/", ""], ids=["stripped", "kept"])
async def test_a_game_is_played_through_it_whether_or_not_it_strips_the_path(world, web, tmp_path, end):
    async with behind_nginx(world, tmp_path, f"proxy_pass {web.address[:-1]}{end}; {UPGRADING}") as url:
        assert await finding(world, url) == (True, f"Web board: {url} serves the page and its socket")
        board, web.address = await world.game_of("/gomoku"), url
        link = (await world.fox.types("/open", world.group)).buttons[0].data
        assert link.startswith(f"{url}#link=")
        page = await web.connect({"link": link.partition("=")[2]})
        await page.plays("h8")
        assert "h8" in board.text
        for name, status in (("main.js", 200), ("metrics", 404)):
            async with web.http.get(f"{url}{name}") as response:
                assert response.status == status


async def test_the_doctor_names_a_proxy_that_does_not_pass_websockets_on(world, web, tmp_path):
    async with behind_nginx(world, tmp_path, f"proxy_pass {web.address};") as url:
        cause = "WEB_URL serves the page, but its proxy does not pass WebSockets on."
        assert await finding(world, url) == (False, cause)
