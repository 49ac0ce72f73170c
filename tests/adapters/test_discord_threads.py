"""Boards in a thread that the bot makes for them, and many boards on one channel's budget."""

from dataclasses import replace

import pytest

from bot.storage import boards
from bot.storage.models.messages import thread_under
from tests.world import button, cell_buttons

pytestmark = pytest.mark.only("discord")


async def add_boards(world, count):
    """More boards of the first game, under its first board."""

    def add(tx):
        first = boards.get(tx, tx.connection.exec_driver_sql("SELECT min(id) FROM boards").scalar())
        for _ in range(count):
            boards.add(tx, replace(first, thread=thread_under(first, "Games"), message=None, revision=1, shown=0))

    await world.app.database.run(add)
    await world.settle()


def boards_in(chat):
    return [message for message in chat.messages if cell_buttons(message)]


async def test_one_thread_is_made_across_a_restart_and_its_boards_work(world):
    first = await world.game_of("/reversi")
    await add_boards(world, 2)
    await world.restart()
    await add_boards(world, 1)
    assert list(world.platform.threads) == [first.id]
    thread = world.platform.threads[first.id]
    await world.fox.plays(thread.messages[0], "f5")
    await world.owl.types("/move d6", thread)
    assert ["played d6" in message.text for message in boards_in(thread)] == [True] * 3
    assert boards_in(world.group) == [first]


async def test_a_thread_whose_making_went_unanswered_is_used(world):
    first = await world.game_of("/reversi")
    world.platform.fail("timeout", applied=True)
    await add_boards(world, 2)
    assert len(boards_in(world.platform.threads[first.id])) == 2


async def test_a_post_whose_answer_was_lost_is_not_repeated(world):
    first = await world.game_of("/reversi")
    await add_boards(world, 1)
    world.platform.fail("timeout", applied=True)
    await add_boards(world, 1)
    assert len(boards_in(world.platform.threads[first.id])) == 2


@pytest.mark.parametrize("obstacle", ["permission", "cap", "taken", "in a thread", "not a member"])
async def test_boards_go_beside_the_message_if_it_can_have_no_thread(world, obstacle):
    discord = world.platform
    if obstacle == "permission":
        discord.forbid_threads(world.group)
    if obstacle == "in a thread":
        world.group = discord.topic(world.group)
    if obstacle == "not a member":
        world.group = discord.group(with_bot=False)
    first = await world.game_of("/reversi")
    discord.most_threads = 0 if obstacle == "cap" else 1000
    if obstacle == "taken":
        discord.start_thread(world.elk.user, first)
    await add_boards(world, 3)
    assert len(boards_in(world.group)) == 4
    assert len(discord.refusals) == (obstacle in ("cap", "taken"))


async def test_an_archived_thread_is_reopened_and_a_deleted_one_is_left(world):
    first = await world.game_of("/reversi")
    await add_boards(world, 1)
    thread = world.platform.threads[first.id]
    world.platform.archive(thread)
    await world.fox.plays(first, "f5")
    assert "played f5" in thread.messages[-1].text
    world.platform.delete_thread(thread)
    await world.owl.plays(first, "d6")
    assert ["played d6" in message.text for message in boards_in(world.group)] == [True] * 2


async def test_a_pressed_board_leaves_the_channels_queue(world):
    first = await world.game_of("/reversi")
    await add_boards(world, 20)
    last = world.platform.threads[first.id].messages[-1]
    began = world.clock.time
    await world.platform.press(world.fox.user, first, cell_buttons(first)["f5"])
    await world.platform.until(lambda: "played f5" in first.text)
    await world.platform.press(world.owl.user, last, button(last, "⋯"))
    await world.platform.command(world.owl.user, world.group, "move", options={"cell": "d6"})
    await world.platform.until(lambda: "played d6" in last.text)
    assert world.clock.time == began
