"""The daily puzzle's reminder."""

from itertools import pairwise

import pytest

from bot.delivery.daily_reminders import PACE
from bot.match.timing import DAY
from tests.conversations.playing import daily, follow_link, forget, solve
from tests.world import has


def reminders(person):
    return [each for each in person.chat.messages if "is waiting for you" in each.text]


async def ask(person):
    await person.taps(page := await person.types("/daily reminder"), "Remind")
    assert has(page, "Stop reminders")


async def test_it_comes_once_a_day_to_whoever_asked_and_has_not_played(world):
    await solve(world.owl, await daily(world.owl))
    await solve(world.fox, board := await daily(world.fox))
    await world.fox.taps(board, "Remind")
    await world.wait(DAY)
    assert [each.text for each in reminders(world.fox)] == ["📅 Today's puzzle is waiting for you. · 🔥 1 day"]
    await world.restart()
    await world.wait(DAY - 60)
    await daily(world.fox)
    await world.wait(60)
    assert len(reminders(world.fox)) == 1
    await world.restart(after=3 * DAY)
    await world.wait(10)
    await world.wait(10)
    assert len(reminders(world.fox)) == 2
    await world.fox.taps(reminders(world.fox)[-1], "Stop reminders")
    await world.wait(DAY)
    assert len(reminders(world.fox)) == 1 and not reminders(world.owl)


async def test_it_needs_a_private_chat_and_ends_when_that_is_shut(world):
    told = await world.fox.taps(await world.fox.types("/daily reminder", world.group), "Remind")
    assert has(await follow_link(world.fox), "Remind") if world.on_telegram else "private chat" in told
    assert not world.sql("SELECT * FROM daily_reminders")
    await ask(world.fox)
    await ask(world.owl)
    await forget(world.owl)
    world.platform.shut_out(world.fox.chat)
    await world.wait(DAY)
    assert not world.sql("SELECT * FROM daily_reminders") and not reminders(world.fox) + reminders(world.owl)


@pytest.mark.only("telegram")
async def test_they_are_paced_and_a_flood_wait_or_a_timeout_repeats_none(world):
    people, times = [world.fox, world.owl, world.elk, world.person("Emu"), world.person("Yak")], []
    for person in people:
        await person.types("/daily reminder on")
    world.platform.on_draw = lambda message: times.append(world.clock.time)
    world.platform.fail("flood")
    world.platform.fail("timeout", applied=True)
    for seconds in (DAY, 30, 30, 30):
        await world.wait(seconds)
    assert [len(reminders(person)) for person in people] == [1] * 5
    assert min(later - earlier for earlier, later in pairwise(times)) >= PACE - 1e-6


@pytest.mark.only("telegram")
async def test_a_shared_line_s_link_leads_to_the_puzzle(world):
    assert "You have one attempt" in (await world.fox.types("/start daily")).text
