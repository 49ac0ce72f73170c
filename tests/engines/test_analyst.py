import asyncio
from types import SimpleNamespace

from bot.engines import analyst
from bot.engines.loading import Engines
from tests.fake_clock import FakeClock


class Desk:
    """An analyst whose engine only notes what it was asked."""

    def __init__(self):
        self.clock, self.busy, self.searched = FakeClock(), False, []
        engines = Engines(self.clock)
        engines.ready["reversi"].set()
        self._analyst = analyst.Analyst(engines, lambda: self.busy, self.clock)
        rank = lambda view, *_: self.searched.append(view) or [view]  # noqa: E731
        self._game = SimpleNamespace(name="reversi", engine=SimpleNamespace(rank=rank))

    def ask(self, player_id, view):
        return asyncio.create_task(self._analyst.rank(player_id, self._game, view))


async def test_live_moves_come_first_and_a_persons_latest_question_takes_the_place_of_their_others():
    desk = Desk()
    desk.busy = True
    asked = [desk.ask(1, "old"), desk.ask(1, "older"), desk.ask(2, "other"), desk.ask(1, "new")]
    await desk.clock.fell_asleep.wait()
    assert desk.searched == []
    desk.busy = False
    desk.clock.advance_to(desk.clock.time + analyst.PAUSE_SECONDS)
    assert await asyncio.gather(*asked) == [None, None, ["other"], ["new"]]
    assert desk.searched == ["other", "new"]


async def test_someone_who_asks_without_end_waits_and_keeps_nobody_else_waiting():
    desk = Desk()
    for _ in range(analyst.AT_ONCE):
        await desk.ask(1, "rush")
    one_more = desk.ask(1, "more")
    assert await desk.ask(2, "other") == ["other"]
    assert not one_more.done()
    desk.clock.advance_to(desk.clock.time + analyst.SECONDS_APART)
    assert await one_more == ["more"]
