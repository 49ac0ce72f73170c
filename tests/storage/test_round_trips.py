"""One worker on PostgreSQL: jobs side by side, and statements that share a round trip."""

import asyncio
from contextlib import suppress
from random import Random

import psycopg
import pytest
from sqlalchemy import bindparam, insert, make_url, select, update

from bot.clock import Clock
from bot.storage import opening, people, postgres
from bot.storage.database import StorageError
from bot.storage.models.chats import User
from bot.storage.postgres_connection import PostgresConnection
from bot.storage.prepared import Prepared
from bot.storage.schema import bots
from tests.databases import database_at, on_server
from tests.world import cell_buttons

ADD = Prepared(insert(bots))
RENAME = Prepared(update(bots).where(bots.c.platform == bindparam("on")))
READ = Prepared(select(bots.c.identity).where(bots.c.platform == bindparam("on")))


@pytest.fixture
async def database(postgres_url):
    database = opening.start_database(postgres_url, Clock(), Random(0))
    yield database
    await database.close()


@pytest.fixture
def round_trips(monkeypatch):
    made, wait = [], PostgresConnection.wait
    monkeypatch.setattr(PostgresConnection, "wait", lambda *given, **named: (made.append(1), wait(*given, **named))[1])
    return made


@pytest.mark.database("postgres")
async def test_a_tap_takes_few_round_trips(world, round_trips):
    board = await world.fox.types("/bandera 5")
    await world.fox.plays(board, "a1", "b2")
    await world.wait(10)
    round_trips.clear()
    await world.fox.presses(board, cell_buttons(board)["c3"], after=0)
    assert "3 taps" in board.text
    # Three to the answer, three more to the edit, and two after it. An answer on Discord needs no flood budget.
    assert len(round_trips) <= (8 if world.on_telegram else 7)


async def test_only_jobs_on_the_same_subject_wait_for_one_that_is_held_up(database, postgres_url):
    done = []

    def job(tx, name):
        tx.lock(name)
        people.find_player(tx, "test", User(name, name))
        done.append(name)

    with database_at(postgres_url) as other:
        postgres.lock(other, repr(("held",)))
        waiting = asyncio.gather(
            database.run_for(["fox"], job, "held"),
            database.run_for(["owl", "fox"], job, "same subject"),
            database.run(job, "after all"),
        )
        await database.run_for(["elk"], job, "other subject")
    await waiting
    assert done == ["other subject", "held", "same subject", "after all"]


@pytest.mark.parametrize("between", ["prepared write", "other write", "lock"])
async def test_rows_that_were_read_ahead_are_not_used_once_they_may_be_stale(database, postgres_url, between):
    def job(tx):
        READ.read_ahead(tx.connection, on="test")
        assert READ(tx.connection, on="test") == [("old",)]
        if between == "prepared write":
            RENAME(tx.connection, on="test", identity="new")
        elif between == "other write":
            tx.connection.execute(update(bots).values(identity="new"))
        else:
            with database_at(postgres_url) as other:
                other.execute(update(bots).values(identity="new"))
            tx.lock("bot")
        return READ(tx.connection, on="test")

    await database.run(lambda tx: ADD(tx.connection, platform="test", identity="old"))
    assert await database.run(job) == [("new",)]


@pytest.mark.parametrize("error_is_caught", [False, True])
async def test_a_queued_write_that_fails_undoes_its_transaction_and_is_not_acknowledged(database, error_is_caught):
    def job(tx):
        for _ in range(2):
            ADD(tx.connection, platform="test", identity="twice")
        if error_is_caught:
            with suppress(psycopg.IntegrityError):
                READ(tx.connection, on="test")

    with pytest.raises(Exception, match=r"duplicate key|nothing was committed"):
        await database.run(job)
    assert await database.run(lambda tx: READ(tx.connection, on="test")) == []


async def test_a_value_larger_than_the_sockets_buffers_gets_through(database):
    await database.run(lambda tx: ADD(tx.connection, platform="test", identity="é" * 10**7))
    assert await database.run(lambda tx: READ(tx.connection, on="test")) == [("é" * 10**7,)]


async def test_a_server_that_allows_one_connection_runs_every_job(postgres_url):
    name = make_url(postgres_url).database
    on_server(f"CREATE ROLE {name} LOGIN")
    try:
        on_server(f"ALTER DATABASE {name} OWNER TO {name}")
        url = make_url(postgres_url).set(username=name).render_as_string(hide_password=False)
        database = opening.start_database(url, Clock(), Random(0))
        await database.run(people.meet, "test", User("0", "Fox"))
        on_server(f"ALTER ROLE {name} CONNECTION LIMIT 1")
        jobs = (database.run_for([number], people.meet, "test", User(str(number), "Fox")) for number in range(100))
        assert len({player.id for player in await asyncio.gather(*jobs)}) == 100
        await database.close()
    finally:
        with database_at(postgres_url) as connection:
            connection.exec_driver_sql(f"REASSIGN OWNED BY {name} TO CURRENT_USER")
        on_server(f"DROP ROLE {name}")


async def test_a_lock_that_cannot_be_had_fails_no_job_that_came_later(postgres_url, monkeypatch):
    monkeypatch.setattr(opening, "LOCK_SECONDS", 0.2)
    monkeypatch.setattr("bot.storage.postgres_database.SAME_MOMENT_SECONDS", 0)
    database, begun = opening.start_database(postgres_url, Clock(), Random(0)), asyncio.Event()
    with database_at(postgres_url) as other:
        postgres.lock(other, repr(("held",)))
        held = asyncio.create_task(database.run(lambda tx: (begun.set(), tx.lock("held"))))
        await begun.wait()
        assert (await database.run(people.meet, "test", User("1", "Fox"))).name == "Fox"
        with pytest.raises(StorageError, match="lock timeout"):
            await held
    await database.close()
