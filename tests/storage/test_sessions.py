"""A PostgreSQL session runs its work in a greenlet."""

import asyncio
import select

from greenlet import getcurrent
from psycopg.waiting import Ready, Wait

from bot.storage.opening import connect
from bot.storage.postgres_connection import Sql
from bot.storage.postgres_session import Session


async def test_sockets_are_watched_from_the_loops_own_stack(postgres_url, monkeypatch):
    """From a greenlet, uvloop would write to a stack frame that has been moved away, and the process would crash."""
    loop, engine, callers = asyncio.get_running_loop(), connect(postgres_url), []

    def noting(call):
        return lambda *arguments: (callers.append(getcurrent()), call(*arguments))

    session = await Session.open(engine)
    with monkeypatch.context() as patch:
        for name in ("add_writer", "remove_writer"):
            patch.setattr(loop, name, noting(getattr(loop, name)))
        assert await session.run(lambda: session.driver.pause(Wait.RW)) == Ready.W
    session.close()
    engine.dispose()
    assert callers == [getcurrent()] * 2


async def test_a_session_stays_open_after_its_answer(postgres_url):
    session = await Session.open(connect(postgres_url))
    session.driver.queue(Sql("SELECT 1"))
    await session.run(session.driver.send)
    assert not session.closed
    session.close()


async def test_an_answer_that_came_while_the_loop_stood_still_is_not_late(postgres_url, monkeypatch):
    session = await Session.open(connect(postgres_url))
    monkeypatch.setattr("bot.storage.postgres_connection.ANSWER_SECONDS", 0)
    call = session.driver.queue(Sql("SELECT pg_sleep(0.01)"))
    answer = session.run(session.driver.send)
    select.select([session.driver], [], [])
    session._nudge()
    monkeypatch.undo()
    await answer
    assert call.result.ntuples == 1
    session.close()
