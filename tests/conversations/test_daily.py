import re

import pytest

from tests.conversations.playing import resign, solution, solve
from tests.standins.chat import Button
from tests.world import cell_buttons, grid, has, last_line

DAY = 24 * 3600


def forged(board, verb, argument=""):
    return Button("", ".".join([*board.buttons[0].data.split(".")[:3], verb, argument]))


async def solved_daily(person, chat=None, detour=()):
    board = await person.types("/bandera daily 4", chat)
    for cell in detour:
        await person.plays(board, cell)
    await solve(person, board)
    return board


async def test_everyone_gets_one_deal_for_a_day_and_size_on_both_platforms(world, abroad):
    first = grid(await world.fox.types("/bandera daily 6"))
    await world.restart()
    assert grid(await abroad.types("/bandera 6 daily")) == first
    assert grid(await world.owl.types("/bandera daily 6", world.group)) == first
    assert grid(await world.fox.types("/bandera 6")) != first
    await world.wait(DAY - world.clock.time % DAY - 60)
    assert grid(await world.elk.types("/bandera daily 6")) == first
    await world.wait(60)
    assert grid(await world.elk.types("/bandera daily 6")) != first


async def test_there_is_one_attempt_with_no_hint_undo_or_new_deal(world):
    fox = world.fox
    start = await fox.types("/start")
    await fox.taps(start, "Daily puzzle")
    board = fox.chat.messages[-1]
    assert "📅 2027-01-15" in last_line(board)
    await fox.plays(board, "a1")
    assert not has(board, "Hint")
    assert not has(board, "Undo")
    for verb, argument in (("hint", "sure"), ("undo", "sure"), ("restart", ""), ("same", ""), ("on", "white")):
        assert await fox.presses(board, forged(board, verb, argument))
    assert "no hints or undo" in (await fox.types("/hint")).text
    position, again = grid(board), await fox.types("/bandera daily")
    assert (grid(again), "1 tap" in again.text, "moved down" in board.text) == (position, True, True)
    await resign(fox, again)
    assert "gave up" in last_line(await fox.types("/bandera daily"))


async def test_picking_another_size_keeps_the_first_attempt(world):
    board = await world.fox.types("/bandera daily 4")
    await world.fox.plays(board, "a1")
    small = grid(board)
    await world.fox.taps(board, "⋯", "Size", "3")
    assert (len(grid(board)), "📅" in last_line(board)) == (3, True)
    assert grid(await world.fox.types("/bandera daily 4")) == small


async def test_it_takes_nothing_but_a_size(world):
    assert "only a size" in (await world.fox.types("/bandera daily white")).text
    assert "only a size" in (await world.fox.types("/bandera daily", world.group, friend=world.owl)).text


async def test_the_result_shows_par_the_streak_and_the_chats_table(world):
    elsewhere = await solved_daily(world.elk)
    await solved_daily(world.owl, world.group)
    board = await solved_daily(world.fox, world.group, detour=["a1", "c3"])
    taps, par = map(int, re.search(r"(\d+) taps · score \d+ · par (\d+)", board.text).groups())
    best = int(re.search(r"(\d+) taps", elsewhere.text)[1])
    line = f"📅 Bandera 2027-01-15 · 4×4 · {taps} taps · {taps - par:+} to par · 🔥 1 day"
    assert f"{line}\n1) Owl · {best} taps\n2) Fox · {taps} taps\n" in board.text
    assert "Elk" not in board.text + (await world.fox.types("/top", world.group)).text
    assert "Owl" not in elsewhere.text
    await world.fox.taps(board, "Share")
    assert world.group.messages[-1].text == line
    assert "1) Elk" in (await world.elk.types("/bandera daily 4", world.group)).text
    assert "3) Fox" in (await world.fox.types("/top bandera", world.group)).text


async def test_a_streak_grows_each_day_and_a_missed_day_ends_it(world):
    for days, streak in ((0, "1 day"), (1, "2 days"), (1, "3 days"), (2, "1 day")):
        await world.wait(days * DAY)
        assert f"🔥 {streak}\n" in (await solved_daily(world.fox)).text
    await world.wait(DAY)
    assert "🔥 1 day" in (await world.fox.types("/stats")).text
    await world.wait(DAY)
    assert "🔥" not in (await world.fox.types("/stats")).text


@pytest.mark.parametrize(("minutes", "counts"), [(14, True), (16, False)])
async def test_an_attempt_counts_for_its_own_day_until_a_quarter_past_midnight(world, minutes, counts):
    board = await world.fox.types("/bandera daily 4", world.group)
    await world.wait(DAY - world.clock.time % DAY + 60 * minutes)
    await world.fox.plays(board, *solution(board))
    assert "2027-01-15" in board.text
    assert [part in board.text for part in ("🔥 1 day", "1) Fox", "record")] == [counts] * 3
    assert ("too late" in board.text) != counts
    assert cell_buttons(await world.fox.types("/bandera daily 4"))


async def test_an_old_review_cannot_be_turned_to_todays_deal(world):
    board = await solved_daily(world.fox)
    await world.wait(DAY)
    await world.fox.taps(board, "Review")
    review = world.fox.chat.messages[-1]
    assert "does not work" in await world.fox.presses(review, forged(review, "size", "5"))
    assert world.sql("SELECT count(*) FROM daily_deals") == [(1,)]


async def test_the_solution_review_and_replay_wait_until_the_day_ends(world):
    fox = world.fox
    board = await solved_daily(fox)
    for pressed in ("review", "replay", "same"):
        assert "when the day ends" in await fox.presses(board, forged(board, pressed))
    if world.on_telegram:
        assert "when the day ends" in (await fox.types("/start review1")).text
    assert not any(message.picture for message in fox.chat.messages)
    await world.wait(DAY - world.clock.time % DAY)
    await fox.taps(board, "Review", "Replay")
    assert [message.text.split()[1] for message in fox.chat.messages if message.picture] == ["Review", "Replay"]
    await fox.taps(board, "Again")
    assert has(fox.chat.messages[-1], "Hint")
