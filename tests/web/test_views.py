"""Where a page's words and buttons differ from a chat's."""

import pytest

from tests.conversations.playing import daily, solution

pytestmark = pytest.mark.only("telegram")


async def test_each_side_of_a_challenge_gets_only_its_own_buttons(world, web):
    challenge = await world.fox.types("/reversi", world.group, friend=world.owl)
    fox, owl = [
        await web.open(each, await each.types("/open", world.group, reply_to=challenge))
        for each in (world.fox, world.owl)
    ]
    switches = ["🔲 Balanced", "🔲 Slow: days a move", "🔲 Unrated", "🔄 Swap sides"]
    assert fox.labels == ["⏱️ ∞", "1+0", "3+2", "5+3", "10+5", *switches, "✖️ Cancel"]
    assert owl.labels == ["✅ Accept", "❌ Decline"]


async def test_every_control_has_words(world, web):
    page = await web.open(world.fox, await world.game_of("/gomoku"))
    assert page.labels == ["↩️ Undo", "🤝 Draw", "⋯ Menu", "⌛ Claim"]


async def test_a_puzzle_does_not_repeat_its_players_name_and_ends_with_its_result(world, web):
    board = await daily(world.fox, "/daily 3")
    page = await web.open(world.fox, board)
    assert page.view["status"] == ["📅 Jan 15"]
    await page.plays(*solution(board))
    assert (page.view["status"][0], page.status) == ("🏅 A new personal record!", "🎉 Fox solved it!")


async def test_an_onlooker_is_not_told_to_arrange_a_fleet(world, web):
    board = await world.game_of("/battleship")
    fox, elk = [await web.open(each, board) for each in (world.fox, world.elk)]
    assert (fox.view["news"], elk.view["news"]) == ("Press Ready, or tap a ship to move it.", "")
