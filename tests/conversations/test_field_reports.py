"""Faults that other game bots have shipped."""

import asyncio

import pytest

from tests.conversations.playing import WIPEOUT, alternate, solve
from tests.world import button, cell_buttons, grid, last_line


def public(chat):
    return [(message.text, message.edits) for message in chat.messages if message.visible_to is None]


async def test_old_buttons_go_on_working_after_a_restart(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT[:4])
    await world.restart()
    await alternate(world.fox, world.owl, board, WIPEOUT[4:])
    assert last_line(board) == "🏆 ⚫ Fox wins!"


async def test_every_message_stays_in_its_topic(world):
    topic = world.platform.topic(world.group)
    board = await world.fox.types("/reversi", topic)
    await world.owl.taps(board, "Join")
    await world.wait(185)
    await world.fox.types("/move z9", topic)
    await world.fox.taps(await world.fox.types("/board", topic), "⋯", "Rules")
    assert len(topic.messages) == 7
    assert world.group.messages == []


@pytest.mark.parametrize("applied", [False, True])
async def test_a_move_stands_and_the_board_catches_up_when_drawing_times_out(world, applied):
    board = await world.fox.types("/bandera")
    world.platform.fail("timeout", times=3, applied=applied)
    await world.fox.plays(board, "a1")
    assert "1 tap ·" in board.text


async def test_two_people_join_at_once_and_one_is_seated(world):
    board = await world.fox.types("/reversi", world.group)
    join, rivals = button(board, "Join"), (world.owl, world.elk)
    answers = await asyncio.gather(*(world.platform.press(rival.user, board, join) for rival in rivals))
    await world.settle()
    seated = [rival.user.name in board.text for rival in rivals]
    assert sorted(seated) == [False, True]
    assert "already begun" in answers[seated.index(False)].text


@pytest.mark.parametrize(("command", "once"), [("/bandera", "1 tap ·"), ("/reversi", "⚫ 3 Fox · ⚪ 3")])
async def test_a_double_tap_is_one_move_and_no_error(world, command, once):
    board = await world.fox.types(command)
    cell = cell_buttons(board)["d3"]
    answers = await asyncio.gather(*(world.platform.press(world.fox.user, board, cell) for _ in range(2)))
    await world.settle()
    assert once in board.text
    assert [answer.text for answer in answers] == ["", ""]


async def test_a_finished_games_button_leaves_the_new_game_alone(world):
    old = await world.fox.types("/bandera 3")
    cell = cell_buttons(old)["a1"]
    await world.fox.taps(old, "⋯", "Resign", "Yes", "Again")
    new = world.fox.chat.messages[-1]
    before = new.text
    assert await world.fox.presses(old, cell) == "This game is over."
    assert new.text == before


async def test_a_button_of_the_deal_before_leaves_the_new_deal_alone(world):
    board = await world.fox.types("/bandera 3")
    cell = cell_buttons(board)["a1"]
    await world.fox.taps(board, "⋯", "New deal")
    assert "has changed" in await world.fox.presses(board, cell)
    assert "0 taps" in board.text


async def test_an_onlooker_is_refused_in_private_and_nothing_is_posted(world):
    async def refused(pressed, message=None):
        before = public(world.group)
        told = await world.elk.presses(message or board, pressed)
        assert told == "This is someone else's game. Send /reversi to start your own."
        assert public(world.group) == before

    board = await world.game_of("/reversi")
    await refused(cell_buttons(board)["d3"])
    await refused(button(board, "⋯"))
    for pressed, then in (("⋯", "Resign"), ("Resign", "Yes")):
        await world.fox.taps(board, pressed)
        if (menu := world.fox.menu(world.group)).visible_to is None:
            await refused(button(menu, then), menu)
    await world.fox.taps(board, "Yes")
    await refused(button(board, "Rematch"))


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("<b>a</b> & b", "<b>a</b> & b"),
        ("*a* _b_ `c`", "*a* _b_ `c`"),
        ("@everyone", "@everyone"),
        ("@owl <@1>", "@owl <@1>"),
        ("\u202eevil\u200f\n# x", "evil # x"),
        ("שלום", "\u2068שלום\u2069"),
        ("🦊" * 64, "🦊" * 12 + "…"),
        ("{name} %s", "{name} %s"),
        ("http://a.bc", "http://a.bc"),
    ],
)
async def test_a_name_is_only_ever_text(world, name, seen):
    person = world.person(name, "hare")
    board = await person.types("/reversi", world.group)
    await world.elk.taps(board, "Join")
    assert f"⚫ 2 {seen} · ⚪ 2 Elk" in board.text.replace("\u200b", "")
    assert [len(row) for row in grid(board)] == [8] * 8
    assert len(board.text.splitlines()) == 12
    assert not any(message.styled for message in world.group.messages)
    assert set().union(*(message.pinged for message in world.group.messages)) == {person.id}


async def test_forty_quick_taps_in_a_group_bring_no_flood_and_the_right_board(world):
    board = await world.fox.types("/bandera 5", world.group)
    colours = [list(row) for row in grid(board)]
    for number in range(40):
        row, column = number * 2 % 5, number * 3 // 2 % 5
        await world.platform.command(world.fox.user, world.group, "move", **typed_cell(row, column))
        world.clock.advance_to(world.clock.time + 0.1)
        tap(colours, row, column)
    await world.settle()
    assert grid(board) == ["".join(row) for row in colours]
    assert "40 taps" in board.text
    assert board.edits <= 5


async def test_forty_quick_presses_on_one_drawing_count_unless_their_cell_has_changed(world):
    board = await world.fox.types("/bandera 8" if world.on_telegram else "/bandera 5", world.group)
    drawn = list(cell_buttons(board).items())
    colours, changed, counted = [list(row) for row in grid(board)], set(), 0
    for number in range(40):
        name, cell = drawn[number * 7 % len(drawn)]
        await world.platform.press(world.fox.user, board, cell)
        world.clock.advance_to(world.clock.time + 0.1)
        if (spot := (int(name[1]) - 1, ord(name[0]) - ord("a"))) not in changed:
            changed |= tap(colours, *spot)
            counted += 1
    await world.settle()
    assert counted > 5
    assert f"{counted} taps" in board.text
    assert grid(board) == ["".join(row) for row in colours]
    assert board.edits <= 3 or not world.on_telegram


def typed_cell(row, column):
    cell = f"{'abcde'[column]}{row + 1}"
    return {"text": cell, "options": {"cell": cell}}


def tap(colours, row, column):
    """The rule of Bandera once more, on emoji. Returns the cells that changed."""
    ring, size, old = "⬜🟥⬛", len(colours), colours[row][column]
    around = {((row + down) % size, (column + right) % size) for down in (-1, 0, 1) for right in (-1, 0, 1)}
    changed = {(y, x) for y, x in around if colours[y][x] == old}
    for y, x in changed:
        colours[y][x] = ring[(ring.index(old) + (1 if (y, x) == (row, column) else -1)) % 3]
    return changed


async def test_a_deleted_board_is_posted_again_and_the_game_goes_on(world):
    board = await world.fox.types("/bandera", world.group)
    world.platform.delete(board)
    again = await world.fox.types("/move a1", world.group)
    assert "1 tap ·" in again.text
    await world.fox.plays(again, "c3")
    assert "2 taps" in again.text


@pytest.mark.only("discord")
async def test_every_cell_of_a_big_board_shows_on_discord(world):
    board = await world.fox.types("/bandera 10", world.group)
    assert [len(row) for row in grid(board)] == [10] * 10


async def test_a_side_with_no_move_passes_and_the_board_says_so(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"])
    assert "⚫ had to pass" in board.text
    assert last_line(board) == "⚪ Owl to move"


async def test_the_computer_moves_twice_when_the_player_must_pass(world, monkeypatch):
    replies = iter(["c3", "b2", "a3", "c1", "e3"])
    monkeypatch.setattr("bot.games.reversi.engine.choose", lambda *_: next(replies))
    board = await world.fox.types("/reversi")
    await world.fox.plays(board, "d3", "b3", "f5", "a1")
    assert "⚪ played e3 · ⚫ had to pass" in board.text
    assert last_line(board) == "⚫ Fox to move"


async def test_an_unwanted_challenge_does_not_tie_up_its_target(world):
    puzzle = await world.owl.types("/bandera", world.group)
    await world.fox.types("/reversi", world.group, friend=world.owl)
    await world.owl.types("/move a1", world.group)
    assert "1 tap ·" in puzzle.text
    own = await world.owl.types("/reversi", world.group)
    await world.elk.taps(own, "Join")
    assert last_line(own) == "⚫ Owl to move"


@pytest.mark.parametrize("command", ["/reversi", "/bandera"])
async def test_challenging_oneself_or_another_bot_is_refused_and_naming_this_one_begins_a_game(world, command):
    other_bot = world.platform.user("Dice", "dice_bot", bot=True)
    assert "cannot challenge yourself" in (await world.fox.types(command, world.group, friend=world.fox)).text
    assert "Bots cannot be challenged" in (await world.fox.types(command, world.group, friend=other_bot)).text
    board = await world.fox.types(command, world.group, friend=world.platform.me)
    assert ("⚪ 2 🤖 Level 1" if command == "/reversi" else "👤 Fox") in board.text


@pytest.mark.only("telegram")
@pytest.mark.parametrize("announce", [True, False])
async def test_games_and_records_follow_a_group_that_becomes_a_supergroup(world, announce):
    taps = await solve(world.fox, await world.fox.types("/bandera 3", world.group))
    board = await world.game_of("/reversi")
    await world.fox.plays(board, "d3")
    position = board.text
    await world.platform.upgrade(world.group, announce=announce)
    await world.elk.types("/help", world.group)
    await world.wait(185)
    again = next(message for message in reversed(world.group.messages) if grid(message))
    assert again is not board
    assert again.text == position
    await world.owl.plays(again, "c3")
    assert f"3×3 — {9 - taps} · Fox" in (await world.elk.types("/records", world.group)).text


async def test_where_pictures_are_forbidden_the_board_is_drawn_in_emoji(world):
    await world.fox.taps(await world.fox.types("/settings", world.group), "Picture")
    (world.platform.forbid_photos if world.on_telegram else world.platform.forbid_pictures)(world.group)
    board = await world.fox.types("/reversi 1", world.group)
    await world.fox.plays(board, "d3")
    assert (board.picture, len(grid(board)), "⚪ played" in board.text) == (None, 8, True)


@pytest.mark.only("telegram")
async def test_another_bot_on_the_same_database_posts_the_games_again_and_edits_none_of_its_own_by_mistake(world):
    await world.fox.plays(await world.fox.types("/reversi"), "d3")
    await world.stop()
    world.platform.replace_bot()
    await world.start()
    puzzle = await world.fox.types("/bandera")
    await world.fox.taps(await world.fox.types("/start"), "Continue: Reversi")
    assert "⚪ played" in world.fox.chat.messages[-1].text
    assert ("0 taps" in puzzle.text, puzzle.edits) == (True, 0)
