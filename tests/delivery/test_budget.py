import asyncio

from bot.delivery.budget import Budgets, GaveWay
from bot.storage.models.chats import Place
from tests.fake_clock import FakeClock

GROUP = Place("test", "1", private=False)


async def test_the_pause_after_a_restart_runs_from_when_the_platform_answers():
    """A platform that is slow may read the last process's last write only then."""
    clock = FakeClock()
    budgets = Budgets(clock)
    clock.time += 10
    budgets.begin(GROUP.platform)
    first = asyncio.create_task(budgets.turn(GROUP, 3).__aenter__())
    await asyncio.sleep(0)
    assert (first.done(), budgets.delay(GROUP)) == (False, 3)
    first.cancel()


async def test_watched_games_that_are_already_queued_let_a_persons_game_go_first():
    clock, sent = FakeClock(), []
    budgets = Budgets(clock)

    async def send(name, **how):
        async with budgets.turn(GROUP, 3, **how):
            sent.append(name)

    waiting = asyncio.gather(
        *(send("watched", gives_way=True) for _ in range(3)), send("person", for_people=True), return_exceptions=True
    )
    await clock.fell_asleep.wait()
    clock.advance_to(clock.time + 3)
    assert [type(result) for result in await waiting] == [GaveWay, GaveWay, GaveWay, type(None)]
    assert sent == ["person"]
