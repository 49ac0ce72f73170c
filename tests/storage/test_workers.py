"""Two workers on one PostgreSQL."""

import asyncio
from contextlib import AsyncExitStack
from random import Random

import pytest
from sqlalchemy import func, insert, select

from bot.delivery.budget import Budgets, GaveWay
from bot.delivery.platform import WRITE_SECONDS
from bot.games.contract import Options
from bot.match.model import Occupant, draft
from bot.match.modes import Duel
from bot.referee import referee, starting
from bot.storage import budgets, matches, opening, people, schema
from bot.storage.database import StorageError
from bot.storage.models.chats import Place, User
from bot.storage.prepared import Prepared
from tests.fake_clock import FakeClock


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
async def workers(postgres_url, clock):
    both = [opening.start_database(postgres_url, clock, Random(0)) for _ in range(2)]
    yield both
    for database in both:
        await database.close()


async def test_workers_that_start_together_migrate_once(postgres_url, monkeypatch):
    upgrade, runs = opening.command.upgrade, []
    monkeypatch.setattr(opening.command, "upgrade", lambda *given: (runs.append(given), upgrade(*given)))
    for engine in await asyncio.gather(*(asyncio.to_thread(opening.open_database, postgres_url) for _ in range(4))):
        engine.dispose()
    assert len(runs) == 1


async def test_a_newcomer_met_by_both_at_once_is_one_player(workers):
    for number in range(20):
        met = await asyncio.gather(*(each.run(people.meet, "test", User(str(number), "Fox")) for each in workers))
        assert met[0] == met[1]


async def test_a_claim_has_one_holder_and_ends_with_its_worker(workers):
    first, second = workers
    async with first.claim("board 1") as ours:
        async with second.claim("board 1") as theirs, second.claim("board 2") as other:
            assert (ours, theirs, other) == (True, False, True)
        process = (await first.coordinator.ask(Prepared(select(func.pg_backend_pid().label("id")))))[0].id
        await second.run(lambda tx: tx.connection.exec_driver_sql(f"SELECT pg_terminate_backend({process}, 5000)"))
        async with second.claim("board 1") as theirs:
            assert theirs


async def test_a_write_that_fails_beside_a_claim_and_a_release_leaves_neither_held(workers):
    first, second = workers

    async def claim():
        async with first.claim("asked for"):
            pass

    async with first.claim("released"):
        pass
    failing = first.jot(Prepared(insert(schema.bots)), platform=None, identity=None)
    assert isinstance((await asyncio.gather(failing, claim(), return_exceptions=True))[0], StorageError)
    await first.coordinator.ask(Prepared(select(func.now().label("now"))))
    async with second.claim("asked for") as one, second.claim("released") as other:
        assert (one, other) == (True, True)


def count_locks(tx):
    here = "database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    return len(tx.connection.exec_driver_sql(f"SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND {here}").all())


async def test_the_loser_of_a_deadlock_is_run_again(workers):
    runs = []

    def take(tx, one, other):
        tx.connection.exec_driver_sql("SET LOCAL deadlock_timeout = 50")
        runs.append(one)
        tx.lock(one)
        while len(runs) <= 2 and count_locks(tx) < 2:
            pass
        tx.lock(other)

    await asyncio.gather(workers[0].run(take, "a", "b"), workers[1].run(take, "b", "a"))
    assert len(runs) == 3


async def test_a_chats_budget_holds_across_workers(workers, clock):
    first, second = (Budgets(clock, database.coordinator) for database in workers)
    group, sent = Place("test", "1", private=False), []

    async def send(worker):
        async with worker.turn(group, 3):
            sent.append(clock.time)

    clock.time += 10
    await send(first)
    await workers[0].coordinator.close()
    waiting = asyncio.create_task(send(second))
    await clock.fell_asleep.wait()
    clock.advance_to(min(at for at, _ in clock.sleepers.values()))
    await waiting
    assert sent[1] - sent[0] == 3


async def test_a_write_that_outlasts_its_reservation_leaves_the_next_workers_whole(workers, clock):
    first, second = (Budgets(clock, database.coordinator) for database in workers)
    group, slow = Place("test", "1", private=False), AsyncExitStack()
    clock.time += 10
    await slow.enter_async_context(first.turn(group, 3))
    clock.time += WRITE_SECONDS + 4
    async with second.turn(group, 3):
        await slow.aclose()
        clock.time += 4
        ours, _until = await budgets.reserve(workers[0].coordinator, ("test", "1"), clock.time, 3)
        assert not ours


async def test_the_halves_of_a_duel_have_one_lock_so_that_their_taps_cannot_deadlock(workers):
    def begin(tx):
        fox, owl = (people.meet(tx, "test", User(name, name)) for name in ("Fox", "Owl"))
        chat = people.add_chat(tx, Place("test", "1", private=False), "en")
        new = draft("bandera", Options(3, frozenset({"duel"})), (Occupant(fox),), chat.id, Duel())
        second = starting.accept(tx, starting.challenge(tx, new), owl, chat)
        return second.duel.twin_id, second.id

    def look(tx, match_id):
        referee.view(tx, matches.get(tx, match_id), None)
        own = "SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()"
        return tx.connection.exec_driver_sql(own).all()

    first, second = [await workers[0].run(look, half) for half in await workers[0].run(begin)]
    assert first == second
    assert len(first) == 1


async def test_a_turn_that_was_slow_to_be_used_is_extended_unless_another_worker_has_taken_it(workers, clock):
    first, second = (Budgets(clock, database.coordinator) for database in workers)
    group = Place("test", "1", private=False)
    clock.time += 10
    async with first.turn(group, 3) as turn:
        clock.time += 10
        await first.confirm(turn)
        kept = await budgets.reserve(workers[1].coordinator, ("test", "1"), clock.time, 3)
        assert kept == (False, clock.time + WRITE_SECONDS + 3)
        clock.time += 60
        async with second.turn(group, 3):
            with pytest.raises(GaveWay):
                await first.confirm(turn)
