"""A PostgreSQL session runs its work in a greenlet."""

import asyncio

from greenlet import getcurrent
from psycopg.waiting import Ready, Wait

from bot.storage.opening import connect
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
