"""The web board with a second worker on the same PostgreSQL."""

import asyncio
from random import Random

import pytest

from bot import listening
from bot.adapters.web.site import site
from bot.adapters.web.sockets import Sockets
from bot.commands.dispatcher import Dispatcher
from bot.delivery import board_updates
from bot.storage import boards, erasing, matches, people, web_sessions
from bot.storage.models.chats import User
from bot.storage.opening import start_database
from bot.storage.postgres_database import PAUSE_SECONDS
from tests.databases import database_at
from tests.fake_clock import FakeClock
from tests.web.client import Web, hello_for

pytestmark = [pytest.mark.database("postgres"), pytest.mark.only("discord")]

LISTENERS = "FROM pg_stat_activity WHERE datname = current_database() AND starts_with(query, 'LISTEN')"
WAITING = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"


@pytest.fixture
async def other(world):
    """The second worker's database. It has a clock of its own."""
    other = start_database(world.database_url, FakeClock(), Random(0))
    other.on_change.append(board_updates.on_change)
    yield other
    await other.close()


@pytest.fixture
async def far(world, web, other):
    """As `web`, on the second worker."""
    sockets = Sockets(other, Dispatcher(other, None, other._clock), None, other._clock)
    relaying = asyncio.create_task(sockets.run())
    async with listening.serve(site(sockets), "127.0.0.1", 0, "WEB_PORT") as port:
        far = Web(world, web.http)
        far.address = f"http://127.0.0.1:{port}/"
        await until_found(world, f"SELECT 1 {LISTENERS} AND state = 'idle' HAVING count(*) = 2")
        yield far
    relaying.cancel()
    await asyncio.wait([relaying])


async def until_found(world, query):
    while not await asyncio.to_thread(world.sql, query):
        pass


async def test_each_worker_wakes_the_others_sockets(world, web, far):
    board = await world.game_of("/gomoku")
    fox, owl = await web.open(world.fox, board), await far.open(world.owl, board)
    await fox.plays("h8")
    await owl.until(lambda: "h8" in owl.view["news"])
    await owl.plays("h9")
    await fox.until(lambda: "h9" in fox.view["news"])
    await world.fox.types("/move g7", world.group)
    await owl.until(lambda: "g7" in owl.view["news"])


async def test_a_worker_that_was_cut_off_catches_up_and_listens_again(world, web, other, far):
    board = await world.game_of("/gomoku")
    fox, owl = await web.open(world.fox, board), await far.open(world.owl, board)
    world.sql(f"SELECT pg_terminate_backend(pid, 5000) {LISTENERS}")
    await other._clock.fell_asleep.wait()
    await fox.plays("h8")
    other._clock.advance_to(other._clock.time + PAUSE_SECONDS)
    await owl.until(lambda: "h8" in owl.view["news"])
    await owl.plays("h9")
    await world.fox.types("/move g7", world.group)
    await owl.until(lambda: "g7" in owl.view["news"])


async def meanwhile(world, other, first, then):
    """Begin a transaction on the second worker that does `first`, and does `then` once something waits for it.

    Returns its task and a list with an item for each time that it is run.
    """
    begun, runs = asyncio.Event(), []

    def work(tx):
        runs.append(None)
        tx.connection.exec_driver_sql("SET LOCAL deadlock_timeout = 1")
        first(tx)
        tx.connection.exec_driver_sql("SELECT 1")  # Its locks travel with this.
        begun.set()
        while len(runs) == 1 and not world.sql(WAITING):
            tx.connection.exec_driver_sql("SELECT pg_sleep(0.01)")
        then(tx)

    task = asyncio.create_task(other.run(work))
    await begun.wait()
    return task, runs


@pytest.mark.parametrize("by", ["link", "session"])
async def test_a_page_that_connects_while_its_person_is_being_forgotten_waits_its_turn(world, web, other, by):
    hello = await hello_for(world.fox, await world.game_of("/gomoku"))
    if by == "session":
        hello = {"session": (await web.connect(hello)).session}

    def fox(tx):
        return people.find_player(tx, "discord", User(str(world.fox.id), "Fox"))

    forgetting, runs = await meanwhile(
        world, other, lambda tx: (fox(tx), matches.lock(tx, 1)), lambda tx: web_sessions.end_all(tx, fox(tx))
    )
    page = await web.connect(hello)
    await forgetting
    assert (page.view, page.session, len(runs)) == (None, None, 1)


@pytest.mark.parametrize("table", ["boards", "web_sessions"])
async def test_expiry_leaves_a_session_that_another_worker_is_using_for_later(world, web, other, table):
    await hello_for(world.fox, await world.game_of("/gomoku"))
    other._clock.time = world.clock.time + web_sessions.LINK_SECONDS
    with database_at(world.database_url) as using:
        using.exec_driver_sql(f"SELECT * FROM {table} FOR NO KEY UPDATE")
        await other.run(web_sessions.delete_expired)
    assert world.sql("SELECT count(*) FROM web_sessions") == [(1,)]
    await other.run(web_sessions.delete_expired)
    assert world.sql("SELECT count(*) FROM web_sessions") == [(0,)]


async def test_a_page_whose_game_is_erased_while_it_is_drawn_is_told_that_its_time_is_up(world, web, other):
    page = await web.open(world.fox, await world.fox.types("/gomoku"))

    def erase(tx):
        erasing.erase(tx, people.find_player(tx, "discord", User(str(world.fox.id), "Fox")), "discord")

    ((board_id,),) = world.sql("SELECT board_id FROM web_sessions")
    forgetting, _runs = await meanwhile(world, other, lambda tx: matches.lock(tx, 1), erase)
    world.app.database.workers[boards.WEB_CHANGED](board_id)
    await page.until(lambda: page.refusal)
    await forgetting
    assert "time is up" in page.refusal
