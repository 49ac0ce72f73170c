"""The clocks on the web board."""

import pytest

from tests.world import cell_buttons


@pytest.mark.only("telegram")
async def test_a_page_starts_its_players_clock_while_the_chat_is_held_up_and_sees_the_flag(world, web):
    board = await world.game_of("/reversi 1+0")
    foxes = await web.open(world.fox, board)
    assert foxes.view["players"][0]["clock"]["grace"]
    await foxes.plays("f5")
    world.platform.fail("flood", times=3)
    await world.platform.press(world.owl.user, board, cell_buttons(board)["d6"])
    await foxes.until(lambda: foxes.view["players"][0]["clock"] == {"seconds": 60, "running": True, "grace": False})
    assert foxes.view["players"][1]["clock"] == {"seconds": 60, "running": False, "grace": False}
    await world.wait(61)
    await foxes.catch_up()
    assert (foxes.status, foxes.view["players"][0]["clock"]["seconds"]) == ("🏆 ⚪ Owl wins on time.", 0)


@pytest.mark.only("telegram")
async def test_an_onlookers_page_starts_no_clock(world, web):
    board = await world.game_of("/reversi 1+0")
    elks = await web.open(world.elk, board)
    world.platform.fail("flood", times=3)
    await world.platform.press(world.fox.user, board, cell_buttons(board)["f5"])
    await elks.until(lambda: elks.view["players"][1]["due"])
    assert world.sql("SELECT allowed > 3600 FROM matches") == [(True,)]
