import pytest
from playwright.async_api import expect

from tests.conversations.tournaments import board_of, pings, press, rest, started
from tests.world import button


async def test_a_web_board_goes_on_to_the_next_pairing(world, web):
    fox, owl = world.fox, world.owl
    await started(world, "reversi", fox, owl)
    page = await web.open(owl, board_of(world, owl))
    first = page.view["match"]
    await page.taps("Menu", "Resign", "Yes")
    assert "1) Fox · 2" in await page.taps("Standings")
    await page.taps("Pause")
    await rest(world)
    assert len(pings(world, owl)) == 1
    await page.taps("Go on")
    await rest(world)
    await page.catch_up()
    assert page.view["match"] != first and page.view["seat"] == 0 and not page.view["over"]


@pytest.mark.only("discord")
@pytest.mark.parametrize("threads", [True, False])
async def test_on_discord_games_go_in_a_thread_or_else_in_the_channel_and_never_in_private(world, web, threads):
    if not threads:
        world.platform.forbid_threads(world.group)
    message = await started(world, "reversi", world.fox, world.owl)
    (ping,) = pings(world, world.fox)
    assert ping.pinged == {world.fox.id, world.owl.id}
    assert ping.chat is board_of(world, world.owl).chat is world.platform.threads.get(message.id, world.group)
    assert (ping.chat is not world.group) == threads
    assert world.fox.chat.messages == []
    link = await press(world.elk, message, "Games", "Fox – Owl")
    assert link.visible_to == world.elk.id and "#link=" in button(link, "🌐").data


@pytest.mark.slow
@pytest.mark.only("discord")
async def test_the_standings_make_way_for_the_next_game(world, web, browser):
    await started(world, "reversi", world.fox, world.owl)
    tab = await browser.open(web, world.owl, board_of(world, world.owl))
    for label in ("Menu", "Resign", "Yes", "Standings"):
        await tab.tap(label)
    await expect(tab.find("#alert")).to_be_visible()
    await rest(world)
    await expect(tab.find("#alert")).to_be_hidden()
    await tab.playable("f5")
