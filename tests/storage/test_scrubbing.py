"""Once a person is told that their data is deleted, it is in no file."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing, contextmanager
from dataclasses import replace
from random import Random

import pytest

from bot.clock import Clock
from bot.storage import erasing, people, scrubbing
from bot.storage.database import NotScrubbedError
from bot.storage.models.chats import Place, User
from bot.storage.opening import start_database
from tests.databases import database_at
from tests.storage.files import copy_files, read_files

ZORRO = User("7123456789", "Zorro", "vulpes")


@asynccontextmanager
async def running(url):
    database = start_database(url, Clock(), Random(0))
    try:
        yield database
    finally:
        await database.close()


def traces(folder, *users):
    stored = read_files(*folder.iterdir())
    return [trace for user in users for trace in (user.id, user.name, user.username) if trace.encode() in stored]


def arrive(tx, user):
    people.meet(tx, "test", user)
    if not people.find_chat(tx, "test", user.id):
        people.add_chat(tx, Place("test", user.id, private=True), "en")


def erase(tx, user):
    erasing.erase(tx, people.find_player(tx, "test", user), "test")
    tx.erased = True


@contextmanager
def reading(file):
    with closing(sqlite3.connect(file)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM players").fetchall()
        yield


@pytest.mark.database("sqlite")
@pytest.mark.parametrize("largest", [2**30, 0], ids=["small file", "large file"])
async def test_nothing_stays_in_the_log_or_in_pages_that_have_split(database_url, tmp_path, monkeypatch, largest):
    monkeypatch.setattr(scrubbing, "LARGEST_REWRITTEN_WHOLE", largest)
    rng = Random(4)  # With this crowd, moved rows leave copies behind that emptying the log does not reach.
    crowd = [User(str(each), f"Name{each:x}.", f"user{each:o}_") for each in rng.sample(range(10**9, 10**10), 600)]
    renamed = [replace(user, name=user.name + "x" * rng.randrange(40)) for user in rng.sample(crowd, len(crowd))]
    leaving = crowd[::3]
    async with running(database_url) as database:
        for users in (crowd, renamed):
            await database.run(lambda tx, users: [arrive(tx, user) for user in users], users)
        await database.run(lambda tx: [erase(tx, user) for user in leaving])
        assert traces(tmp_path, *leaving) == []
        assert (
            await database.run(lambda tx: [user for user in crowd if not people.find_player(tx, "test", user)])
            == leaving
        )
        for pragma, rows in (("integrity_check", [("ok",)]), ("foreign_keys", [(1,)])):
            assert (
                await database.run(lambda tx, name: tx.connection.exec_driver_sql(f"PRAGMA {name}").all(), pragma)
                == rows
            )


@pytest.mark.database("sqlite")
async def test_the_answer_waits_for_a_reader_and_other_work_does_not(database_url, tmp_path):
    async with running(database_url) as database:
        await database.run(arrive, ZORRO)
        with reading(tmp_path / "tabletap.db"):
            erasure = asyncio.create_task(database.run(erase, ZORRO))
            while await database.run(people.find_player, "test", ZORRO):
                pass
            await database.run(arrive, User("2", "Owl"))
            assert not erasure.done()
        await erasure
        assert traces(tmp_path, ZORRO) == []


@pytest.mark.database("sqlite")
async def test_a_scrub_that_a_kill_prevents_is_made_at_the_next_start(
    database_url, tmp_path, tmp_path_factory, monkeypatch
):
    monkeypatch.setattr("bot.storage.database.SCRUB_WAIT_SECONDS", 0)
    killed = tmp_path_factory.mktemp("killed")
    async with running(database_url) as database:
        await database.run(arrive, ZORRO)
        monkeypatch.setattr(scrubbing, "scrub", lambda engine: False)
        with pytest.raises(NotScrubbedError):
            await database.run(erase, ZORRO)
        copy_files(tmp_path, killed)
    monkeypatch.undo()
    assert traces(killed, ZORRO)
    async with running(f"sqlite:///{killed}/tabletap.db") as database:
        assert await database.run(people.find_player, "test", ZORRO) is None
        assert traces(killed, ZORRO) == []


async def test_postgresql_moves_people_to_new_files_and_drops_its_samples_of_them(postgres_url):
    def found():
        with database_at(postgres_url) as connection:
            files = "SELECT pg_read_binary_file(pg_relation_filepath(name)) FROM unnest('{players,chats}'::text[]) name"
            connection.exec_driver_sql("CHECKPOINT")
            samples = connection.exec_driver_sql("SELECT histogram_bounds::text FROM pg_stats").all()
            return ZORRO.id.encode() in b"".join(connection.exec_driver_sql(files).scalars()), ZORRO.id in str(samples)

    async with running(postgres_url) as database:
        for user in (ZORRO, User("2", "Owl"), User("3", "Elk")):
            await database.run(arrive, user)
        await database.run(lambda tx: tx.connection.exec_driver_sql("ANALYZE players, chats"))
        assert found() == (True, True)
        await database.run(erase, ZORRO)
        assert found() == (False, False)
        assert await database.run(lambda tx: tx.connection.exec_driver_sql("SHOW lock_timeout").scalar()) == "2s"


@pytest.mark.database("sqlite")
async def test_a_person_who_is_told_that_they_are_deleted_is_in_no_file(world, tmp_path):
    zorro = world.person("Zorro", "vulpes")
    await zorro.types("/bandera")
    await zorro.types("/move a1")
    await zorro.taps(page := await zorro.types("/forget"), "Yes, delete")
    assert "has been deleted" in page.text
    assert traces(tmp_path, User(str(zorro.id), "Zorro", "vulpes")) == []
