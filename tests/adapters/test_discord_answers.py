"""A move's new board is the answer to its press, and a press is answered even when that cannot be."""

import asyncio

import pytest

from bot.adapters.discord.adapter import DiscordAdapter
from bot.commands.dispatcher import Dispatcher
from tests.standins.discord import DEFER_UPDATE, UPDATE
from tests.world import cell_buttons

pytestmark = pytest.mark.only("discord")


@pytest.fixture
async def board(world, monkeypatch):
    """In a chat that only tokens reach. No press is answered merely because time has run out."""
    monkeypatch.setattr("bot.adapters.discord.adapter.DEFER_AFTER", 600)
    return await world.fox.types("/bandera", world.platform.group_dm())


@pytest.fixture
def calls(world, board, monkeypatch):
    """The kind of each first answer, and the method of any other request."""
    seen, route = [], world.platform._route

    def record(method, path, body, files):
        seen.append(body["type"] if path[0] == "interactions" else method)
        return route(method, path, body, files)

    monkeypatch.setattr(world.platform, "_route", record)
    return seen


async def test_a_move_takes_one_request_which_follows_its_commit(world, board, calls):
    stored, count = [], "select count(*) from events"
    [(before,)] = world.sql(count)
    world.platform.on_draw = lambda message: stored.extend(world.sql(count))
    await world.fox.plays(board, "a1")
    assert (calls, stored, "1 tap ·" in board.text) == ([UPDATE], [(before + 1,)], True)


async def test_an_earlier_drawing_does_not_answer_a_press_whose_move_is_not_stored(world, board, calls, monkeypatch):
    handle, edit, cells = Dispatcher.handle, DiscordAdapter.edit, cell_buttons(board)
    drawing, pressed, storing = asyncio.Event(), asyncio.Event(), asyncio.Event()

    async def edit_after_the_next_press(*given):
        drawing.set()
        await pressed.wait()
        await edit(*given)

    async def handle_later(*given):
        pressed.set()
        await storing.wait()
        return await handle(*given)

    monkeypatch.setattr(DiscordAdapter, "edit", edit_after_the_next_press)
    first = asyncio.create_task(world.platform.press(world.fox.user, board, cells["a1"]))
    await drawing.wait()
    monkeypatch.setattr(Dispatcher, "handle", handle_later)
    second = asyncio.create_task(world.platform.press(world.fox.user, board, cells["c3"]))
    await first
    assert (calls, board.edits) == ([DEFER_UPDATE], 0)
    storing.set()
    await second
    await world.settle()
    assert (board.edits > 0, world.platform.refusals) == (True, [])


@pytest.mark.parametrize("applied", [False, True])
async def test_a_press_whose_answer_is_lost_keeps_its_token(world, board, calls, applied):
    await world.wait(16 * 60)
    world.platform.fail("timeout", applied=applied)
    await world.fox.plays(board, "a1")
    assert (calls, "1 tap ·" in board.text) == ([UPDATE, DEFER_UPDATE, "PATCH"], True)


async def test_a_press_is_answered_in_time_though_its_board_is_held_up(world, board, calls, monkeypatch):
    edit, free = DiscordAdapter.edit, asyncio.Event()

    async def edit_later(*given):
        await free.wait()
        await edit(*given)

    monkeypatch.setattr(DiscordAdapter, "edit", edit_later)
    monkeypatch.setattr("bot.adapters.discord.adapter.DEFER_AFTER", 0.05)
    await world.platform.press(world.fox.user, board, cell_buttons(board)["a1"])
    free.set()
    await world.settle()
    assert (calls, "1 tap ·" in board.text) == ([DEFER_UPDATE, "PATCH"], True)
