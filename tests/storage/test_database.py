import asyncio
from random import Random

import pytest
from sqlalchemy import insert, select

from bot.clock import Clock
from bot.storage import people, schema
from bot.storage.models.chats import User
from bot.storage.opening import start_database
from bot.storage.prepared import Prepared
from tests.databases import database_at


@pytest.fixture
async def database(database_url):
    database = start_database(database_url, Clock(), Random(0))
    yield database
    await database.close()


async def test_a_job_that_fails_is_undone_and_those_committed_with_it_stand(database):
    def add(tx, number):
        people.meet(tx, "test", User(str(number), "Fox"))
        tx.wake("test", [number])
        if number % 3 == 0:
            raise LookupError(number)

    told = []
    database.workers["test"] = told.append
    results = await asyncio.gather(*(database.run(add, number) for number in range(9)), return_exceptions=True)
    assert [isinstance(result, LookupError) for result in results] == [True, False, False] * 3
    assert len(told) == 6
    assert await database.run(
        lambda tx: tx.connection.scalars(select(schema.players.c.user_id).order_by(schema.players.c.id)).all()
    ) == list("124578")


@pytest.mark.database("sqlite")
async def test_a_commit_waits_for_the_disk(database):
    def pragma(tx, name):
        return tx.connection.exec_driver_sql(f"PRAGMA {name}").scalar()

    assert [await database.run(pragma, name) for name in ("journal_mode", "synchronous")] == ["wal", 2]


@pytest.mark.database("sqlite")
async def test_under_load_a_jotting_shares_the_next_commit_or_is_written_by_itself(database, monkeypatch):
    def jot(platform):
        return database.jot(Prepared(insert(schema.bots)), platform=platform, identity="1")

    def jotted(tx):
        return tx.connection.scalars(select(schema.bots.c.platform).order_by(schema.bots.c.platform)).all()

    monkeypatch.setattr("bot.storage.database.Database.busy", True)
    await jot("alone")
    monkeypatch.setattr("bot.storage.database.JOT_SECONDS", 3600)
    waiting = asyncio.create_task(jot("shared"))
    await asyncio.sleep(0)
    assert database.waiting == 1
    assert await database.run(jotted) == ["alone", "shared"]
    await waiting


@pytest.mark.database("sqlite")
async def test_another_programs_lock_is_waited_for_without_holding_up_the_event_loop(database, database_url):
    await database.run(people.meet, "test", User("1", "Fox"))
    with database_at(database_url):
        meeting = asyncio.create_task(database.run(people.meet, "test", User("2", "Owl")))
        for _ in range(10):
            await asyncio.sleep(0)
        assert not meeting.done()
    assert (await meeting).name == "Owl"


async def test_a_job_that_finds_no_next_item_fails_alone(database):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(database.run(lambda tx: next(iter(()))), 10)
    assert await database.run(lambda tx: 1) == 1


@pytest.mark.database("sqlite")
async def test_a_jotting_that_comes_in_the_middle_of_a_batch_needs_no_later_job(database, monkeypatch):
    monkeypatch.setattr("bot.storage.database.Database.busy", True)
    monkeypatch.setattr("bot.storage.database.LONGEST_RUN_SECONDS", -1)
    jotting = database.jot(Prepared(insert(schema.bots)), platform="late", identity="1")
    started, _ = await asyncio.gather(
        database.run(lambda tx: asyncio.create_task(jotting)), database.run(lambda tx: None)
    )
    assert await asyncio.wait_for(started, 10) == []
