import re

import pytest

from tests.conversations.playing import daily, forget, resign, solution, solve
from tests.process import free_port
from tests.standins.chat import Button
from tests.world import cell_buttons, grid, has, last_line

DAY = 24 * 3600


def forged(board, verb, argument=""):
    return Button("", ".".join([*board.buttons[0].data.split(".")[:3], verb, argument]))


async def solved_daily(person, chat=None, detour=()):
    board = await daily(person, "/bandera daily 4", chat)
    for cell in detour:
        await person.plays(board, cell)
    await solve(person, board)
    return board


def until_midnight(world):
    return DAY - world.clock.time % DAY


async def test_everyone_gets_one_deal_for_a_day_and_size_on_both_platforms(world, abroad):
    first = grid(await daily(world.fox, "/bandera daily 5"))
    await world.restart()
    assert grid(await daily(abroad, "/bandera 5 daily")) == first
    assert grid(await daily(world.owl, "/daily 5", world.group)) == first
    assert grid(await world.fox.types("/bandera 5")) != first
    await world.wait(until_midnight(world) - 60)
    assert grid(await daily(world.elk)) == first
    await world.wait(60)
    assert grid(await daily(world.elk)) != first


async def test_with_no_size_it_is_one_puzzle_whatever_the_platform_or_the_size_last_played(world, abroad):
    await world.fox.taps(await world.fox.types("/bandera"), "Size", "3")
    await world.owl.taps(page := await world.owl.types("/start"), "Daily puzzle", "Play")
    await world.elk.taps(await world.elk.types("/bandera 7"), "⋯", "Daily puzzle")
    await world.elk.taps(world.elk.chat.messages[-1], "Play")
    boards = [await daily(world.fox, "/bandera daily"), await daily(abroad), page.chat.messages[-1]]
    assert [grid(board) for board in boards] == [grid(world.elk.chat.messages[-1])] * 3
    assert len(grid(boards[0])) == 5


@pytest.mark.parametrize("command", ["/daily", "/bandera daily", "/bandera daily 4"])
async def test_the_terms_come_before_the_attempt_begins(world, command):
    terms = await world.fox.types(command)
    assert "one attempt, with no hint or undo. It counts until 00:15 UTC" in terms.text
    assert (grid(terms), world.sql("SELECT * FROM daily_attempts")) == ([], [])


async def test_there_is_one_attempt_with_no_hint_undo_or_new_deal(world):
    fox = world.fox
    board = await daily(fox)
    assert "📅 Jan 15" in last_line(board)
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
    board = await daily(world.fox, "/bandera daily 4")
    await world.fox.plays(board, "a1")
    small = grid(board)
    await world.fox.taps(board, "⋯", "Size", "3")
    assert (len(grid(board)), "📅" in last_line(board)) == (3, True)
    assert grid(await world.fox.types("/bandera daily 4")) == small


async def test_it_takes_nothing_but_a_size(world):
    assert "only a size" in (await world.fox.types("/bandera daily white")).text
    assert "only a size" in (await world.fox.types("/bandera daily", world.group, friend=world.owl)).text


async def test_nobody_in_a_group_ever_sees_an_attempt(world):
    fox, seen = world.fox, []
    world.platform.on_draw = lambda message: seen.append((message.chat, message.visible_to, grid(message)))
    board = await daily(fox, chat=world.group)
    await fox.plays(board, "a1")
    await fox.taps(await fox.types("/start", world.group), "Continue")
    await fox.types("/move c3", world.group)
    await fox.types("/board", world.group)
    board = [message for message in board.chat.messages if grid(message)][-1]
    assert "2 taps" in board.text
    await resign(fox, board)
    assert {(chat, viewer) for chat, viewer, cells in seen if cells} == {
        (fox.chat, None) if world.on_telegram else (world.group, fox.id)
    }


async def test_the_result_shows_par_the_streak_and_a_group_gets_its_table(world):
    elsewhere = await solved_daily(world.elk)
    await solved_daily(world.owl, world.group)
    board = await solved_daily(world.fox, world.group, detour=["a1", "c3"])
    taps, par = map(int, re.search(r"(\d+) taps · score \d+ · par (\d+)", board.text).groups())
    best = int(re.search(r"(\d+) taps", elsewhere.text)[1])
    line = f"📅 Bandera Jan 15, 2027 · 4×4 · {taps} taps · {taps - par:+} to par · 🔥 1 day"
    assert f"{line}\n" in board.text
    table = await world.fox.types("/daily 4", world.group)
    assert table.text.endswith(f"\n1) Owl · {best} taps\n2) Fox · {taps} taps\nFox: 🌍 Place 3 of 3")
    assert table.visible_to is None
    assert "Elk" not in board.text + (await world.fox.types("/top", world.group)).text
    assert "Owl" not in elsewhere.text
    await world.fox.taps(board, "Share")
    way_in = "https://t.me/tabletap_bot?start=daily" if world.on_telegram else "Tabletap: /daily"
    assert (board.chat.messages[-1].text, board.chat.messages[-1].visible_to) == (f"{line}\n{way_in}", None)
    equal = f"1) Elk · {best} taps\n1) Owl · {best} taps\n3) Fox"
    assert equal in (await world.elk.types("/bandera daily 4", world.group)).text
    assert equal in (await world.fox.types("/top bandera", world.group)).text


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
    board = await daily(world.fox, "/bandera daily 4")
    await world.wait(until_midnight(world) + 60 * minutes)
    await world.fox.plays(board, *solution(board))
    assert "Jan 15" in board.text
    assert [part in board.text for part in ("🔥 1 day", "record")] == [counts] * 2
    assert world.sql("SELECT count(taps) FROM daily_attempts") == [(counts,)]
    assert ("too late" in board.text) != counts
    assert cell_buttons(await daily(world.fox, "/bandera daily 4"))


async def test_an_old_review_cannot_be_turned_to_todays_deal(world):
    board = await solved_daily(world.fox)
    await world.wait(DAY)
    await world.fox.taps(board, "Review")
    review = world.fox.chat.messages[-1]
    assert "does not work" in await world.fox.presses(review, forged(review, "size", "5"))
    assert world.sql("SELECT count(*) FROM daily_deals") == [(1,)]


async def test_the_solution_review_and_replay_wait_until_no_attempt_counts(world):
    fox = world.fox
    board = await solved_daily(fox)
    await world.wait(until_midnight(world) + 14 * 60)
    for pressed in ("review", "replay", "same"):
        assert "when the day ends" in await fox.presses(board, forged(board, pressed))
    if world.on_telegram:
        assert "when the day ends" in (await fox.types("/start review1")).text
    assert not any(message.picture for message in fox.chat.messages)
    await world.wait(60)
    await fox.taps(board, "Review", "Replay")
    assert [message.text.split()[1] for message in fox.chat.messages if message.picture] == ["Review", "Replay"]
    await fox.taps(board, "Again")
    assert has(fox.chat.messages[-1], "Hint")


async def test_deleting_ones_data_buys_no_second_attempt_and_nothing_of_it_outlasts_the_day(world):
    fox = world.fox
    await solved_daily(fox)
    await forget(fox)
    world.settings |= {"telegram_token": "1:added", "telegram_api_url": f"http://127.0.0.1:{free_port()}"}
    await world.restart()
    assert "had your attempt" in await fox.taps(await fox.types("/daily 4"), "Play")
    assert cell_buttons(await daily(fox, "/daily 3"))
    assert cell_buttons(await daily(world.owl, "/daily 4"))
    before = world.sql("SELECT * FROM tombstones")
    await world.wait(until_midnight(world))
    assert (len(before), len(world.sql("SELECT * FROM tombstones"))) == (2, 1)
    assert cell_buttons(await daily(fox, "/daily 4"))
    await world.wait(DAY)
    assert world.sql("SELECT * FROM tombstones") == []
