import asyncio
from types import SimpleNamespace

import pytest

from bot.delivery.budget import Budgets
from bot.delivery.pages import DATABASE_WAIT_SECONDS, Pages
from bot.delivery.platform import Target
from bot.screens.screen import Screen
from bot.storage.coordinator import Coordinator
from bot.storage.models.chats import Place
from bot.storage.opening import connect
from bot.tasks import Tasks
from tests.fake_clock import FakeClock


@pytest.mark.parametrize(("others", "wait"), [(False, 0), (True, DATABASE_WAIT_SECONDS)])
async def test_a_page_waits_for_the_database_only_if_other_workers_may_answer_too(others, wait, unused_tcp_port):
    clock, tasks, sent = FakeClock(), Tasks(), []
    away = Coordinator(connect(f"postgresql://127.0.0.1:{unused_tcp_port}/away"))
    pages = Pages(Budgets(clock, away), clock, tasks)
    pages.others_answer_too = others
    began = clock.time = clock.time + 10

    async def post(target, screen):
        sent.append(clock.time - began)

    async def skip_pauses():
        while await clock.fell_asleep.wait():
            clock.fell_asleep.clear()
            clock.advance_to(clock.time + 1)

    platform = SimpleNamespace(pace=lambda target: 1, post=post)
    pages.send(platform, Target(Place("test", "1", private=True)), Screen("Please try again."), "fox", "en")
    skipping = asyncio.create_task(skip_pauses())
    await asyncio.gather(*tasks.running)
    skipping.cancel()
    await away.close()
    assert sent == [wait]
