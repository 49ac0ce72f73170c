"""Games with a clock, from the challenge to the flag."""

import asyncio

import pytest

from bot.referee import referee
from bot.storage import downtime
from tests.conversations.playing import alternate, invited_game, resign, solve
from tests.world import button, cell_buttons, has, last_line

FOX_LOST = "🏆 ⚪ Owl wins on time."


async def under_way(world, command="/reversi 1+0"):
    """Each has made their first move, and Fox's minute has just begun."""
    board = await world.game_of(command)
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    return board


def seconds_left(world):
    return world.sql("SELECT wake_at FROM matches WHERE allowed IS NOT NULL")[0][0] - world.clock.now()


async def test_the_flag_falls_by_itself_within_a_second_and_once_with_no_edits_before(world):
    board = await under_way(world)
    assert last_line(board) == "⚫ Fox ⏳ 1:00 · ⚪ 1:00"
    writes = world.platform.writes
    await world.wait(seconds_left(world) - 0.1)
    assert world.platform.writes == writes
    await world.wait(0.6)
    assert last_line(board) == FOX_LOST
    await world.restart(after=5)
    await world.wait(60)
    assert world.sql("SELECT count(*) FROM events WHERE kind = 'end'") == [(1,)]
    assert world.sql("SELECT games FROM ratings") == [(1,), (1,)]


async def test_each_drawing_shows_the_time_used_and_the_increment(world):
    board = await under_way(world, "/reversi 5+3")
    await world.wait(seconds_left(world) - 280)
    await world.fox.presses(board, cell_buttons(board)["c3"], after=0)
    assert last_line(board) == "⚪ Owl ⏳ 5:00 · ⚫ 4:43"


async def test_presets_on_the_challenge_set_the_clock_and_a_rematch_keeps_it(world):
    board = await world.fox.types("/gomoku", world.group)
    assert "someone else" in await world.owl.taps(board, "3+2")
    await world.fox.taps(board, "3+2")
    assert "⏱️ 3+2" in board.text
    await world.owl.taps(board, "Join")
    assert "Start within 0:45" in last_line(board)
    await resign(world.fox, board)
    await world.owl.taps(board, "Rematch")
    assert "⏱️ 3+2" in world.group.messages[-1].text


async def test_a_game_that_one_side_never_starts_is_void_and_counts_for_nothing(world):
    board = await world.game_of("/reversi 1+0")
    await world.fox.plays(board, "f5")
    await world.wait(46)
    assert last_line(board) == "🚫 Void: Owl did not start."
    assert world.sql("SELECT * FROM results") == []


async def test_a_flood_wait_costs_no_time(world):
    board = await world.game_of("/reversi 1+0")
    await world.fox.plays(board, "f5")
    # discord.py sleeps through a flood wait in real time, so there the edits are lost instead.
    world.platform.fail(*(("flood", 4) if world.on_telegram else ("timeout", 14)))
    await world.platform.press(world.owl.user, board, cell_buttons(board)["d6"])
    began = world.clock.time
    await world.wait(0)
    assert last_line(board) == "⚫ Fox ⏳ 1:00 · ⚪ 1:00"
    assert world.clock.time - began > 60
    assert seconds_left(world) > 59


@pytest.mark.parametrize("outage", ["restart", "short restart", "suspend", "clock forward", "clock back"])
async def test_downtime_costs_no_time_and_the_flag_still_falls(world, outage):
    board = await under_way(world)
    await world.wait(seconds_left(world) - 5)
    if outage.startswith("clock"):
        await world.wait(0.5)
        world.clock.error = 3600 if outage.endswith("forward") else -3600
        await world.suspend(0.5)
    else:
        await (world.suspend if outage == "suspend" else world.restart)(7 if outage.startswith("short") else 600)
    assert seconds_left(world) == pytest.approx(5, abs=1.1)
    await world.wait(6.2)
    assert last_line(board) == FOX_LOST


async def test_a_move_that_comes_before_the_bot_has_noticed_its_own_stall_is_not_charged_for_it(world):
    board = await under_way(world)
    await world.wait(seconds_left(world) - 50)
    world.clock.time += 600  # Nothing that sleeps is woken.
    await world.platform.press(world.fox.user, board, cell_buttons(board)["c3"])
    await world.settle()
    assert last_line(board).endswith("⚫ 0:50")


async def test_a_move_is_not_charged_for_a_stall_that_is_given_back_just_after_its_match_was_read(world, monkeypatch):
    board = await under_way(world)
    await world.wait(seconds_left(world) - 50)
    world.clock.time += 600
    act = referee.act
    monkeypatch.setattr(referee, "act", lambda tx, *given: (downtime.discount(tx), act(tx, *given))[1])
    await world.platform.press(world.fox.user, board, cell_buttons(board)["c3"])
    await world.settle()
    assert last_line(board).endswith("⚫ 0:50")


async def test_no_flag_falls_while_the_platform_does_not_answer_though_its_connection_looks_well(world, monkeypatch):
    board = await under_way(world)
    with monkeypatch.context() as patched:
        patched.setattr(world.platform, "_serve", hang_up)
        for _ in range(3):
            await world.wait(61)
    assert world.sql("SELECT status FROM matches") == [("live",)]
    await world.fox.plays(board, "c3")
    assert last_line(board).startswith("⚪ Owl ⏳")


async def hang_up(request):
    raise ConnectionResetError


async def test_a_takeback_hands_the_clock_back_and_returns_no_time(world):
    board = await under_way(world)
    await world.owl.taps(board, "Undo")
    await world.wait(seconds_left(world) - 40)
    await world.fox.presses(board, button(board, "✅"), after=0)
    assert last_line(board) == "⚪ Owl ⏳ 1:00 · ⚫ 0:40"
    await world.wait(61)
    assert last_line(board) == "🏆 ⚫ Fox wins on time."


@pytest.mark.parametrize("head_start", [0, 2, 200])
async def test_a_move_that_races_the_flag_either_stands_or_loses_and_never_both(world, head_start):
    board = await under_way(world, "/reversi 1+5")
    await world.wait(seconds_left(world) - 0.1)
    pressing = asyncio.create_task(world.platform.press(world.fox.user, board, cell_buttons(board)["c3"]))
    for _ in range(head_start):
        await asyncio.sleep(0)
    await world.wait(0.6)
    told = (await pressing).text
    await world.settle()
    last = world.sql("SELECT kind FROM events WHERE sequence > 3")
    if last == [("move",)]:
        assert last_line(board).startswith("⚪ Owl ⏳") and last_line(board).endswith(("0:05", "0:06"))
    else:
        assert (last, last_line(board), told) == ([("end",)], FOX_LOST, "This game is over.")


async def test_blocking_the_bot_does_not_stop_ones_clock(world):
    foxes, owls = await invited_game(world.fox, world.owl, "/reversi 1+0")
    await world.fox.plays(foxes, "f5")
    world.platform.shut_out(world.fox.chat)
    await world.restart()
    await world.owl.plays(owls, "d6")
    await world.wait(61)
    assert last_line(owls) == FOX_LOST


async def test_when_the_group_is_lost_the_clock_waits_and_the_game_comes_to_the_private_chat(world):
    await world.fox.types("/help")
    board = await under_way(world)
    await world.owl.taps(await world.owl.types("/start"), "Continue")
    owls = world.owl.chat.messages[-1]
    await world.fox.plays(board, "c3")
    world.platform.shut_out(world.group)
    await world.restart()
    await world.owl.plays(owls, "d3")
    foxes, notice = world.fox.chat.messages[-2:]
    assert "your move" in notice.text and last_line(foxes).startswith("⚫ Fox ⏳")


async def test_a_duel_can_be_lost_on_time(world):
    foxes = await world.fox.types("/bandera 4 1+0", world.group)
    await world.owl.taps(foxes, "Join")
    owls = next(each for each in world.group.messages if each is not foxes and cell_buttons(each))
    await world.fox.plays(foxes, "a1")
    await world.wait(20)
    await world.owl.plays(owls, "a1")
    await world.wait(41)
    assert "Fox timed out · 🏆 Owl wins the duel" in last_line(foxes)


async def test_a_duel_that_is_won_stays_won_if_the_winner_never_starts(world):
    foxes = await world.fox.types("/bandera 4 1+0", world.group)
    await world.owl.taps(foxes, "Join")
    owls = next(each for each in world.group.messages if each is not foxes and cell_buttons(each))
    await world.fox.taps(foxes, "⋯", "Resign", "Yes")
    await world.wait(60)
    assert not cell_buttons(owls)
    assert last_line(foxes) == last_line(owls) == "Fox resigned · 🏆 Owl wins the duel"
    assert world.sql("SELECT fate FROM results ORDER BY player_id") == [("lost",), ("won",)]


async def test_a_solved_half_of_a_duel_is_listed_as_void_if_the_rival_never_starts(world):
    foxes = await world.fox.types("/bandera 3 10+0", world.group)
    await world.owl.taps(foxes, "Join")
    await solve(world.fox, foxes)
    assert "1) ⏳" in (await world.fox.types("/games")).text
    await world.wait(60)
    assert "Void: Owl did not start" in foxes.text
    assert "1) ➖" in (await world.fox.types("/games")).text


@pytest.mark.parametrize("line", ["/reversi 5+3", "/reversi 2 5+3", "/bandera 5+3"])
async def test_a_clock_with_nobody_to_play_is_refused_with_the_way_to_find_someone(world, line):
    assert "Send /play" in (await world.fox.types(line)).text


async def test_a_slow_game_calls_whoever_is_to_move_in_a_group_too(world):
    board = await world.game_of("/reversi slow")
    await world.fox.plays(board, "f5")
    assert ("your move" in world.group.messages[-1].text, world.group.messages[-1].pinged) == (True, {world.owl.id})


async def test_the_challenger_can_take_white_and_leave_the_game_unrated(world):
    board = await world.game_of("/reversi white unrated")
    assert last_line(board) == "⚫ Owl to move"
    await alternate(world.owl, world.fox, board, ["f5", "d6"])
    await resign(world.fox, board)
    assert ("Unrated" in board.text, world.sql("SELECT * FROM ratings")) == (True, [])
    await world.fox.taps(board, "Rematch")
    assert has(world.group.messages[-1], "☑️ Unrated") and "⚫ Fox challenges" in world.group.messages[-1].text


async def test_the_side_and_the_rating_have_buttons(world):
    board = await world.fox.types("/reversi", world.group)
    await world.fox.taps(board, "Swap sides", "Unrated")
    assert "Unrated\n⚪ Fox is looking" in board.text
    await world.owl.taps(board, "Join")
    assert last_line(board) == "⚫ Owl to move"


@pytest.mark.only("telegram")
@pytest.mark.parametrize("game", ["reversi", "gomoku", "reversi 1", "bandera"])
async def test_a_group_game_goes_on_in_private_with_one_press(world, game):
    alone = game in ("reversi 1", "bandera")
    board = await (world.fox.types(f"/{game}", world.group) if alone else world.game_of(f"/{game}"))
    await world.fox.taps(board, "💬")
    own = await world.fox.types(f"/start {world.fox.answer.url.partition('=')[2]}")
    assert cell_buttons(own).keys() == cell_buttons(board).keys()


@pytest.mark.only("telegram")
async def test_a_busy_group_suggests_the_private_board_and_draws_last_a_game_that_has_moved_there(world):
    moved, *others = [await world.game_of("/reversi") for _ in range(5)]
    owns = []
    for person in (world.fox, world.owl):
        await person.taps(moved, "💬")
        owns.append(await person.types(f"/start {person.answer.url.partition('=')[2]}"))
    drawn, told = [], []
    world.platform.on_draw = drawn.append
    for board in (*others[:2], owns[0], *others[2:]):
        world.clock.advance_to(world.clock.time + 0.7)
        told.append((await world.platform.press(world.fox.user, board, cell_buttons(board)["f5"])).text)
    world.clock.advance_to(world.clock.time + 0.1)
    told.append((await world.platform.press(world.owl.user, others[-1], cell_buttons(others[-1])["d3"])).text)
    await world.settle()
    assert "💬" not in told[0] and "Press 💬" in told[-1]
    assert [each for each in drawn if each.chat is world.group] == [*others, moved]
