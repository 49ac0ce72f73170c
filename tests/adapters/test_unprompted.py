import asyncio

from bot.adapters.telegram.unprompted import A_SECOND, Unprompted
from tests.fake_clock import FakeClock


async def test_posts_that_wake_late_do_not_go_together():
    clock = FakeClock()
    unprompted, began, sent = Unprompted(clock), clock.time, []

    async def post():
        await unprompted.wait_for_room()
        sent.append(clock.time - began)

    posts = asyncio.gather(*(post() for _ in range(3 * A_SECOND)))
    for moment in (0, 1.75, 2, 2.75):
        clock.advance_to(began + moment)
        await asyncio.sleep(0)
    await posts
    assert sent == [0] * A_SECOND + [1.75] * A_SECOND + [2.75] * A_SECOND
