import asyncio

import pytest

from tests.conversations.playing import WIPEOUT, alternate, follow_link, frames, solve
from tests.standins.chat import Button
from tests.world import button, cell_buttons, grid, has, last_line

pytestmark = pytest.mark.only("telegram")


async def titles(person, text):
    return [result["title"] for result in await person.platform.inline_query(person.user, text)]


async def sent(world, text):
    """Fox sends the first result to a group that the bot is not in."""
    return world.platform.send_inline(world.group, (await world.platform.inline_query(world.fox.user, text))[0])


async def test_each_game_is_offered_by_name_in_the_askers_language(world):
    every = ["🎨 Bandera", "⚫ Reversi", "⭐ Gomoku", "🚢 Battleship"]
    assert (
        await titles(world.fox, "") == await titles(world.fox, "chess") == await titles(world.fox, "é" * 256) == every
    )
    assert await titles(world.fox, " REV") == await titles(world.fox, "реверси watch") == ["⚫ Reversi"]
    assert await titles(world.fox, "ba 4") == ["🎨 Bandera 4", "🚢 Battleship 4"]
    assert await titles(world.person("Лиса", language="ru"), "rev") == ["⚫ Реверси"]
    assert world.sql("SELECT * FROM players") == []
    await world.fox.types("/settings ru")
    assert await titles(world.fox, "rev") == ["⚫ Реверси"]


async def test_two_people_play_and_play_again_in_the_one_message(world):
    board = await sent(world, "reversi")
    await world.owl.taps(board, "Play")
    await world.fox.taps(board, "Join")
    await alternate(world.owl, world.fox, board, WIPEOUT[:4])
    await world.restart()
    await alternate(world.owl, world.fox, board, WIPEOUT[4:])
    assert "📈 Owl 1579?" in board.text
    await world.fox.taps(board, "Replay")
    assert len(frames(await follow_link(world.fox))) == 10
    await world.fox.taps(board, "Review")
    assert has(await follow_link(world.fox), "Retry")
    assert "not one of your games" in (await world.elk.types("/start replay1")).text
    final = board.text
    await world.fox.taps(board, "Rematch", "Cancel")
    assert board.text == final
    await world.wait(60)
    await world.fox.taps(board, "Rematch")
    await world.owl.taps(board, "Accept")
    assert "⚫ Fox to move" in last_line(board)
    assert world.group.messages == [board]


async def test_two_who_press_play_at_once_get_one_game(world):
    board = await sent(world, "gomoku")
    play = button(board, "Play")
    await asyncio.gather(*(each.presses(board, play) for each in (world.fox, world.fox, world.owl)))
    assert "⚫ Fox · ⚪ Owl" in board.text
    assert "has changed" in await world.elk.presses(board, play)
    assert world.sql("SELECT count(*) FROM matches") == [(1,)]


async def test_a_puzzle_offers_nothing_that_needs_another_message(world):
    fox, board = world.fox, await sent(world, "bandera 4")
    for data in ("/settings style picture", "/bandera duel", "/bandera daily", "/reversi watch", "/forget", "/board"):
        assert "does not work here" in await fox.presses(board, Button("", data))
    await fox.taps(board, "Play", "⋯")
    assert not any(has(board, label) for label in ("Settings", "Duel", "Daily", "Invite"))
    await fox.taps(board, "Rules")
    assert "edges wrap" in (await follow_link(fox)).text
    await fox.taps(board, "Back")
    await solve(fox, board)
    await fox.taps(board, "Again")
    assert ("0 taps" in board.text, board.picture, world.group.messages) == (True, None, [board])


async def test_fleets_stay_secret_and_two_boards_share_the_chats_budget(world):
    boards = [await sent(world, "battleship") for _ in range(2)]
    for board in boards:
        await world.fox.taps(board, "Play")
        await world.owl.taps(board, "Join")
    assert "4: " in await world.fox.taps(board, "My fleet")
    await world.owl.taps(board, "Arrange")
    assert "🚢" in "".join(grid(await follow_link(world.owl)))
    for _ in range(15):
        await asyncio.gather(*(world.fox.taps(board, "Shuffle") for board in boards))
    assert "🚢" not in "".join(grid(board))


async def test_the_board_itself_reminds_a_silent_player_and_so_does_their_private_chat(world):
    board = await sent(world, "reversi")
    await world.fox.taps(board, "Play", "Cancel", "Play")
    await world.owl.taps(board, "Join")
    await world.fox.taps(await world.fox.types("/start"), "Continue")
    await world.wait(3 * 60 + 5)
    assert world.fox.chat.messages[-1].pinged == {world.fox.id}
    assert "Move soon" in board.text
    await world.wait(10 * 60 + 5)
    await world.owl.taps(board, "Claim")
    assert "Owl wins on time" in last_line(board)


async def test_two_people_whose_presses_name_different_chats_share_one_game(world):
    world.group = world.platform.one_to_one()
    board = await sent(world, "reversi")
    play = button(board, "Play")
    await world.fox.presses(board, play)
    await world.owl.presses(board, play)
    await alternate(world.fox, world.owl, board, WIPEOUT)
    assert last_line(board) == "🏆 ⚫ Fox wins!"


async def test_a_clock_on_a_board_that_its_sender_could_delete_changes_no_rating(world):
    board = await sent(world, "reversi 1+0")
    await world.owl.taps(board, "Play")
    await world.fox.taps(board, "Join")
    await alternate(world.owl, world.fox, board, WIPEOUT[:2])
    await world.wait(61)
    assert ("wins on time" in board.text, world.sql("SELECT * FROM ratings")) == (True, [])


async def test_an_inline_game_shares_the_flood_budget_of_a_group_that_the_bot_is_in(world):
    ordinary = await world.elk.types("/bandera 5", world.group)
    await world.elk.plays(ordinary, "a1")
    inline = await sent(world, "bandera 5")
    await world.fox.taps(inline, "Play")
    await world.restart()
    await world.wait(10)
    taps = ((world.elk, ordinary), (world.fox, inline))
    await asyncio.gather(*(world.platform.press(who.user, board, cell_buttons(board)["c3"]) for who, board in taps))
    await world.settle()
    assert ("2 taps" in ordinary.text, "1 tap " in inline.text, world.platform.violations) == (True, True, [])
