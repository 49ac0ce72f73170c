"""The causes that the check of `WEB_URL` names."""

import socket

import pytest

from bot.adapters.web import site
from bot.errors import StartError
from bot.storage.database import StorageError


async def test_an_address_that_never_answers(monkeypatch):
    monkeypatch.setattr(site, "CHECK_SECONDS", 0.01)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(StartError, match="WEB_URL: no answer"):
        await site.check(f"http://127.0.0.1:{silent.getsockname()[1]}/", 8081)


@pytest.mark.only("discord")
async def test_a_database_that_is_away_is_not_blamed_on_the_proxy(world, web, monkeypatch):
    async def away(*work):
        raise StorageError

    monkeypatch.setattr(world.app.database, "run", away)
    assert await site.check(web.address, 8081) == f"{web.address} serves the page and its socket"
