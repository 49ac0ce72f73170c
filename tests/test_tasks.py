import asyncio

from bot.tasks import TASKS_A_ROUND, Tasks


async def test_a_long_line_goes_in_order_and_holds_up_nobody_else():
    tasks, done = Tasks(), []

    async def draw(number):
        await tasks.stand_in_line()
        done.append(number)

    async def poll():
        for _round in range(3):
            await asyncio.sleep(0)
        return len(done)

    *_, drawn_first = await asyncio.gather(*map(draw, range(100)), poll())
    assert done == list(range(100))
    assert 0 < drawn_first <= 2 * TASKS_A_ROUND
