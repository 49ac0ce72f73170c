"""A ban holds on the web board."""

import pytest

from bot import banning
from tests.web.client import hello_for


@pytest.mark.only("discord")
async def test_an_open_page_and_an_unused_link_both_stop_working(world, web):
    board = await world.game_of("/reversi")
    page, unused = await web.open(world.fox, board), await hello_for(world.fox, board)
    banning.ban(world.database_url, "discord", str(world.fox.id), chat=False)
    assert "banned" in await page.plays("f5") and "played" not in board.text
    assert "banned" in (await web.connect(unused)).refusal
    banning.unban(world.database_url, "discord", str(world.fox.id), chat=False)
    assert await page.plays("f5") == ""


@pytest.mark.only("discord")
async def test_a_move_that_a_chats_ban_turns_away_calls_off_a_game_with_a_clock(world, web):
    board = await world.game_of("/reversi 1+0")
    page = await web.open(world.fox, board)
    banning.ban(world.database_url, "discord", str(world.group.id), chat=True)
    assert "banned" in await page.plays("f5")
    await world.settle()
    assert "Called off" in board.text
