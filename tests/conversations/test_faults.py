"""The platform, the database or the client misbehaves."""

import asyncio
import threading
from dataclasses import replace

import pytest

from bot.adapters.discord import adapter
from bot.screens import replay
from tests.conversations.playing import legal, short_game
from tests.world import button, cell_buttons, grid


@pytest.fixture
def redeliver(world, monkeypatch):
    """On Discord, a command that brings no reply would be left unanswered for two real seconds."""

    async def redeliver():
        with monkeypatch.context() as patch:
            patch.setattr(adapter, "DEFER_AFTER", 0.05)
            await world.platform.redeliver()

    return redeliver


async def test_a_redelivered_command_or_press_does_nothing(world, redeliver):
    board = await world.fox.types("/bandera")
    await redeliver()
    await world.fox.types("/move a1")
    await redeliver()
    await world.fox.plays(board, "c3")
    await redeliver()
    await world.settle()
    assert [message for message in world.fox.chat.messages if grid(message)] == [board]
    assert "2 taps" in board.text


async def test_a_press_that_is_answered_too_late_still_counts(world):
    board = await world.fox.types("/bandera")
    world.platform.fail("late")
    await world.fox.plays(board, "a1")
    assert "1 tap ·" in board.text


async def test_nobody_moves_without_having_seen_the_reply(world):
    board = await world.fox.types("/reversi")
    unseen = cell_buttons(board)["f5"]
    await world.fox.plays(board, "d3")
    assert "has changed" in await world.fox.presses(board, unseen)


@pytest.mark.only("telegram")
async def test_a_post_that_timed_out_but_arrived_is_adopted_at_its_next_press(world):
    world.platform.fail("timeout", applied=True)
    await world.fox.types("/bandera")
    lost, repeated = world.fox.chat.messages
    await world.fox.plays(lost, "a1")
    await world.fox.plays(repeated, "c3")
    assert "2 taps" in lost.text
    assert repeated.text == lost.text


async def test_a_chat_that_shuts_the_bot_out_keeps_its_game(world):
    board = await world.fox.types("/bandera", world.group)
    world.platform.fail("blocked")
    await world.fox.plays(board, "a1")
    assert "0 taps" in board.text
    await world.fox.types("/move c3", world.group)
    assert "2 taps" in board.text


@pytest.mark.only("telegram")
async def test_a_flood_wait_holds_up_one_chat_alone(world):
    foxes, owls = await world.fox.types("/bandera"), await world.owl.types("/bandera")
    await world.wait(5)
    world.platform.fail("flood")
    began = world.clock.time
    await world.platform.press(world.fox.user, foxes, cell_buttons(foxes)["a1"])
    await world.settle(skip_pauses=False)
    await world.platform.press(world.owl.user, owls, cell_buttons(owls)["a1"])
    await world.platform.until(lambda: "1 tap ·" in owls.text)
    assert "0 taps" in foxes.text
    await world.settle()
    assert "1 tap ·" in foxes.text
    assert world.clock.time - began >= 30


@pytest.mark.only("telegram")
async def test_a_tap_that_a_busy_group_will_show_late_gets_a_toast(world):
    board = await world.fox.types("/bandera", world.group)
    assert await world.fox.plays(board, "a1") == "✓ a1 · the board will catch up"
    await world.wait(5)
    assert await world.fox.plays(board, "d4") == ""


async def test_made_up_button_data_changes_nothing(world):
    board, others = await world.fox.types("/bandera"), await world.fox.types("/bandera", world.group)
    real = cell_buttons(board)["a1"]
    prefix = real.data.removesuffix("m.a1")
    arguments = ["m.z9", "m.", "w.z9", "menu.resign 7", "size.99", "level.1", "on.x", "agree.x", "computer.", "join."]
    made_up = ["?", "/", "9" * 40, "99.99.0.m.a1", cell_buttons(others)["a1"].data, *(prefix + a for a in arguments)]
    for data in made_up:
        told = await world.fox.presses(board, replace(real, data=data))
        assert told
        assert "went wrong" not in told
    assert (board.edits, others.edits) == (0, 0)


@pytest.mark.logs_errors
async def test_a_database_that_fails_says_try_again_and_loses_nothing(world):
    board = await world.fox.types("/bandera")
    world.sql("ALTER TABLE seats RENAME TO hidden")
    assert "try again" in await world.fox.plays(board, "a1")
    world.sql("ALTER TABLE hidden RENAME TO seats")
    await world.fox.plays(board, "a1")
    assert "1 tap ·" in board.text


@pytest.mark.logs_errors
async def test_an_update_that_cannot_be_read_is_skipped(world):
    await world.platform.push({"message": {"text": "/bandera"}})
    assert grid(await world.fox.types("/bandera"))


@pytest.mark.only("telegram")
async def test_edited_messages_and_other_bots_commands_are_ignored(world):
    assert await world.fox.types("/bandera", world.group, edited=True) is None
    assert await world.fox.types("/bandera@dice_bot", world.group) is None
    assert await world.fox.types("/roll", world.group) is None
    assert "no such command" in (await world.fox.types("/roll")).text
    assert grid(await world.fox.types("/Bandera@Tabletap_Bot", world.group))


@pytest.mark.only("discord")
async def test_a_board_is_edited_through_its_channel_once_its_token_has_expired(world):
    board = await world.fox.types("/bandera", world.group)
    await world.fox.plays(board, "a1")
    await world.wait(16 * 60)
    await world.fox.types("/move c3", world.group)
    assert "2 taps" in board.text


async def test_a_redelivered_resign_is_not_its_own_confirmation(world, redeliver):
    board = await world.game_of("/reversi")
    await world.fox.types("/resign", world.group)
    await redeliver()
    await world.settle()
    assert "resign this game?" in world.fox.menu(world.group).text
    assert "Fox to move" in board.text


async def test_even_a_refused_press_heals_a_board_that_was_out_of_reach(world):
    board = await world.game_of("/reversi")
    world.platform.fail("blocked")
    await world.fox.plays(board, "d3")
    assert "has changed" in await world.owl.plays(board, "c4")
    assert "Owl to move" in board.text


async def test_a_double_tap_on_undo_counts_once(world):
    board = await world.fox.types("/gomoku")
    await world.fox.plays(board, "h8", "a1")
    undo = button(board, "↩️")
    for _ in range(2):
        await world.fox.presses(board, undo)
    assert "".join(grid(board)).count("⚫") == 1


@pytest.mark.logs_errors
async def test_a_game_that_fails_leaves_the_others_playing_and_catches_up_once_mended(world, monkeypatch):
    def fail(*arguments):
        raise ZeroDivisionError

    broken, sound = await world.fox.types("/gomoku"), await world.fox.types("/reversi")
    with monkeypatch.context() as patch:
        patch.setattr("bot.games.gomoku.engine.choose", fail)
        patch.setattr("bot.games.gomoku.look.show", fail)
        await world.fox.plays(broken, "h8")
        await world.fox.plays(sound, "d3")
        assert "⚪ played" in sound.text
        patch.setattr("bot.games.reversi.rules.apply", fail)
        assert "went wrong" in await world.fox.plays(sound, legal(sound)[0])
    await world.wait(5)
    assert "⬜" in broken.text


@pytest.mark.logs_errors
async def test_a_board_whose_drawing_failed_is_swept_up_with_no_tap(world, monkeypatch):
    board = await world.fox.types("/bandera")
    with monkeypatch.context() as patch:
        patch.setattr("bot.screens.board.draw", None)
        patch.setattr(adapter, "DEFER_AFTER", 0.05)
        await world.fox.plays(board, "a1")
    assert "0 taps" in board.text
    for _ in range(2):
        await world.wait(1)
    assert "1 tap ·" in board.text


async def test_a_name_that_a_database_might_not_take_is_no_obstacle(world):
    assert "Ne" in (await world.person("N\0e").types("/bandera")).text


@pytest.mark.only("discord")
async def test_a_public_page_asked_for_on_an_ephemeral_one_is_posted_if_the_token_has_failed(world):
    page = await world.fox.types("/stats", world.group)
    world.platform.fail("late")
    await world.fox.taps(page, "Top")
    assert "top players" in world.group.messages[-1].text


@pytest.mark.only("discord")
async def test_pictures_whose_tokens_fail_while_they_are_drawn_wait_for_the_channels_budget(world, monkeypatch):
    boards = [await short_game(world, loser=world.owl) for _ in range(2)]
    draw, defer, failures = replay.draw, adapter._defer, threading.Semaphore(0)

    async def fail_late(token):
        await asyncio.to_thread(drawing.wait)
        await defer(token)
        failures.release()

    drawing = threading.Event()
    monkeypatch.setattr(adapter, "_defer", fail_late)
    monkeypatch.setattr(replay, "draw", lambda *given: (drawing.set(), failures.acquire(), draw(*given))[-1])
    await world.wait(1)
    world.platform.fail("late", times=2)
    for person, board in zip((world.fox, world.owl), boards, strict=True):
        await world.platform.press(person.user, board, button(board, "Replay"))
    failures.release(2)
    await world.settle()
    assert sum(bool(message.picture) for message in world.group.messages) == 2
