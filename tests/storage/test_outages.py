"""A locked, full or unreachable database: the player is asked to try again, nothing is lost, and the bot recovers."""

import asyncio
from contextlib import contextmanager

import pytest
from sqlalchemy import event, make_url

from bot.storage import sqlite
from bot.storage.database import StorageError
from bot.storage.health import TRIAL_BYTES
from tests.conversations.playing import solve
from tests.databases import database_at, on_server

pytestmark = pytest.mark.only("telegram")


async def check_outage(world, outage):
    board = await world.fox.types("/bandera")
    await world.fox.plays(board, "a1")
    with outage:
        assert "Please try again" in await world.fox.plays(board, "c3")
        assert "Please try again" in (await world.fox.types("/move c3")).text
    assert "1 tap ·" in board.text
    await world.fox.plays(board, "c3")
    assert "2 taps" in board.text


@contextmanager
def locked(url):
    with database_at(url) as connection:
        if connection.dialect.name == "postgresql":
            connection.exec_driver_sql("LOCK TABLE events")
        yield


async def test_locked(world, monkeypatch):
    monkeypatch.setattr("bot.storage.opening.LOCK_SECONDS", 0)
    await world.restart()
    await check_outage(world, locked(world.database_url))


@pytest.mark.database("sqlite")
async def test_full(world, monkeypatch):
    """SQLite's own limit on pages gives the same error as a full disk."""
    connect, most_pages = sqlite.connect, [10**9]

    def limited(*given):
        engine = connect(*given)
        event.listen(engine, "begin", lambda each: each.exec_driver_sql(f"PRAGMA max_page_count = {most_pages[0]}"))
        return engine

    @contextmanager
    def full():
        world.sql("CREATE TABLE ballast (weight)")
        # More than the pages that a health probe leaves free.
        weigh_down = f"INSERT INTO ballast VALUES (zeroblob({10 * TRIAL_BYTES}))"
        world.sql(f"CREATE TRIGGER heavy AFTER INSERT ON events BEGIN {weigh_down}; END")
        most_pages[0] = 1
        yield
        most_pages[0] = 10**9

    monkeypatch.setattr(sqlite, "connect", limited)
    await world.restart()
    await check_outage(world, full())


@contextmanager
def altered(url, change, back):
    name = make_url(url).database
    hang_up = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    for statement in (f"ALTER DATABASE {name} {change}", hang_up):
        on_server(statement)
    yield
    for statement in (f"ALTER DATABASE {name} {back}", hang_up):
        on_server(statement)


@pytest.mark.database("postgres")
async def test_unreachable(world):
    await check_outage(world, altered(world.database_url, "ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true"))


@pytest.mark.database("postgres")
async def test_read_only_as_a_hosted_server_becomes_when_it_is_full(world):
    await check_outage(world, altered(world.database_url, "SET default_transaction_read_only = on", "RESET ALL"))


async def test_the_time_of_an_outage_is_not_counted_against_a_player(world, monkeypatch):
    monkeypatch.setattr("bot.storage.opening.LOCK_SECONDS", 0)
    await world.restart()
    await world.game_of("/reversi")
    with database_at(world.database_url) as connection:
        connection.exec_driver_sql("UPDATE heartbeat SET at = at")
        await world.suspend(3600)
    await world.suspend(10)
    assert "⏰" not in world.group.messages[-1].text
    await world.wait(180)
    assert "⏰" in world.group.messages[-1].text


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_group_that_is_upgraded_during_an_outage_keeps_its_records(world, monkeypatch, restarted):
    await solve(world.fox, await world.fox.types("/bandera 3", world.group))
    failed = asyncio.Event()

    def away(*given):
        failed.set()
        raise StorageError("it is away")

    with monkeypatch.context() as patch:
        patch.setattr("bot.storage.moving.move_chat", away)
        upgrading = asyncio.create_task(world.platform.upgrade(world.group))
        await failed.wait()
        if restarted:
            await world.stop()
    await (world.start() if restarted else world.settle())
    await upgrading
    assert "Fox" in (await world.owl.types("/records", world.group)).text
