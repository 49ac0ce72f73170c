"""The web board of an inline message, and of an invited game."""

import pytest

from tests.conversations.playing import invited_game
from tests.world import last_line


@pytest.mark.only("telegram")
@pytest.mark.parametrize("main_app", [False, True])
async def test_an_inline_game_is_opened_and_played_again_in_the_one_message(world, web, main_app):
    world.platform.has_main_app = main_app
    await world.restart()
    board = world.platform.send_inline(world.group, (await world.platform.inline_query(world.fox.user, "gomoku"))[0])
    await world.fox.taps(board, "Play")
    await world.owl.taps(board, "Join")
    fox, owl, elk = pages = [await web.open(each, board) for each in (world.fox, world.owl, world.elk)]
    assert [page.view["seat"] for page in pages] == [0, 1, None]
    assert bool(world.elk.chat.messages) is not main_app
    await fox.plays("h8")
    assert "h8" in board.text
    await fox.taps("⋯", "Resign", "Yes", "Rematch")
    await owl.catch_up()
    await owl.taps("Rematch")
    await owl.plays("g7")
    await elk.catch_up()
    await elk.taps("Next game")
    await fox.catch_up()
    assert [(page.view["seat"], "g7" in page.view["news"]) for page in pages] == [(1, True), (0, True), (None, True)]
    assert ("g7" in board.text, "Fox to move" in last_line(board), world.group.messages) == (True, True, [board])


def fleets(page):
    return [sorted(sorted(ship["cells"]) for ship in grid["ships"]) for grid in page.view["grids"] if grid["ships"]]


async def test_each_player_of_an_invited_game_and_of_its_rematch_sees_only_their_own_fleet(world, web, abroad):
    await invited_game(world.fox, abroad, "/battleship")
    fox, lynx = pages = [await web.open(each, await each.types("/open")) for each in (world.fox, abroad)]
    for seats in ([0, 1], [1, 0]):
        await fox.catch_up()
        assert [page.view["seat"] for page in pages] == seats
        arranged = [fleets(page) for page in pages]
        assert [len(each) for each in arranged] == [1, 1]
        assert arranged[0] != arranged[1]
        for page in pages:
            await page.catch_up()
            await page.taps("Ready")
        await fox.catch_up()
        assert [(page.view["setup"], fleets(page)) for page in pages] == [(False, each) for each in arranged]
        await fox.taps("⋯", "Resign", "Yes", "Rematch")
        await lynx.catch_up()
        await lynx.taps("Rematch")
