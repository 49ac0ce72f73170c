"""A place on the keyboard keeps its meaning, and a tap does what the player meant."""

import re

import pytest

from tests.conversations.playing import WIPEOUT, alternate, daily, invited_game, legal, resign
from tests.world import A_DOUBLE_TAP, A_TAP, button, cell_buttons, end_buttons, grid, has, labels, last_line


def place_of(message, pressed):
    return next((row, buttons.index(pressed)) for row, buttons in enumerate(message.rows) if pressed in buttons)


async def double_tap(person, message, pressed, lands_on=None):
    """The second half lands on whatever the redraw has put under the finger. Flood pacing is waited out first."""
    row, column = place_of(message, pressed)
    await person.world.wait(5)
    await person.presses(message, pressed)
    second = lands_on() if lands_on else message.rows[row][column]
    return await person.presses(message, second, after=A_DOUBLE_TAP)


def moves(world):
    return [
        move for (move,) in world.sql("SELECT detail FROM events WHERE kind = 'move' AND seat = 0 ORDER BY sequence")
    ]


@pytest.mark.parametrize("command", ["/bandera", "/reversi", "/gomoku"])
async def test_a_double_tap_on_a_cell_is_one_move(world, command):
    board = await world.fox.types(command)
    cell = {"/bandera": "d3", "/reversi": "c4", "/gomoku": "f6"}[command]
    assert await double_tap(world.fox, board, cell_buttons(board)[cell]) == ""
    assert moves(world) == [cell]


async def test_a_quick_tap_on_another_cell_counts_and_so_does_a_later_one_on_the_same(world):
    board = await world.fox.types("/bandera")
    await double_tap(world.fox, board, cell_buttons(board)["a1"], lambda: cell_buttons(board)["d4"])
    await world.fox.presses(board, cell_buttons(board)["d4"], after=0.61)
    assert moves(world) == ["a1", "d4", "d4"]


async def quickly(person, board, *labels, gap=0.35):
    """Tap each label or cell `gap` seconds after the one before."""
    await person.world.wait(5)
    for label in labels:
        await person.presses(board, cell_buttons(board).get(label) or button(board, label), after=gap)


@pytest.mark.only("discord")
async def test_deliberate_quick_taps_count_where_the_place_kept_its_meaning_or_is_elsewhere(world):
    fox = world.fox
    await quickly(fox, await fox.types("/bandera"), "b2", "b2", "b2")
    assert moves(world) == ["b2"] * 3
    board = await fox.types("/gomoku 1")
    for cell in ("a1", "a5", "a9"):
        await fox.types(f"/move {cell}")
    await quickly(fox, board, "Undo", "Undo", "Undo")
    assert world.sql("SELECT count(*) FROM events WHERE kind = 'undo'") == [(3,)]
    await quickly(fox, board, "⋯", "Level")
    assert has(board, "🤖 5")
    board = await world.game_of("/reversi")
    await alternate(fox, world.owl, board, WIPEOUT[:-1])
    await quickly(fox, board, WIPEOUT[-1], "Review")
    assert "Review" in world.group.messages[-1].text


@pytest.mark.only("discord")
async def test_a_slow_double_tap_does_nothing_where_the_place_has_changed_its_meaning(world):
    fox = world.fox
    board = await fox.types("/reversi")
    for gap in (A_TAP, 0.5):
        await fox.presses(board, board.rows[0][0], after=gap)
    await quickly(fox, board, "⋯", "Back", gap=0.5)
    assert (len(moves(world)), has(board, "Back")) == (1, True)
    board = await fox.types("/battleship")
    await fox.taps(board, "⋯", "Clear")
    for end, gap in (("a1", A_TAP), ("d1", A_TAP), ("d1", 0.5)):
        await fox.presses(board, end_buttons(board)[end], after=gap)
    assert grid(board)[0].startswith("🚢🚢🚢🚢")


@pytest.mark.parametrize("way", [["⋯"], ["⋯", "Resign"], ["⋯", "Back"]])
async def test_a_tap_just_after_anothers_menu_has_scrolled_the_chat_plays_nothing(world, way):
    """On Discord nobody else sees the menu. On Telegram it comes only when the group's flood budget allows."""
    board = await world.game_of("/gomoku")
    await world.owl.taps(board, *way)
    told = await world.fox.presses(board, cell_buttons(board)["g8"], after=0.9)
    assert ("chat moved" in told, moves(world)) == ((True, []) if world.on_telegram else (False, ["g8"]))
    assert await world.fox.presses(board, cell_buttons(board)["g8"], after=A_DOUBLE_TAP) == told
    assert bool(moves(world)) is not world.on_telegram
    await world.fox.plays(board, "g8")
    assert moves(world) == ["g8"]


@pytest.mark.only("telegram")
async def test_both_halves_of_a_double_tap_on_an_old_drawing_are_told_that_the_chat_moved(world):
    board = await world.game_of("/gomoku")
    old = cell_buttons(board)["g7"]
    await world.fox.plays(board, "g8")
    await world.owl.taps(board, "⋯")
    for gap in (0.9, A_DOUBLE_TAP):
        assert "chat moved" in await world.fox.presses(board, old, after=gap)


@pytest.mark.only("telegram")
async def test_a_double_tap_that_has_played_is_not_told_that_the_chat_moved(world):
    board = await world.game_of("/gomoku")
    await world.owl.taps(board, "⋯")
    cell = cell_buttons(board)["g8"]
    world.clock.advance_to(world.clock.time + 1.1)
    await world.platform.press(world.fox.user, board, cell)
    assert await world.fox.presses(board, cell, after=A_DOUBLE_TAP) == ""
    assert moves(world) == ["g8"]


@pytest.mark.only("discord")
async def test_someone_elses_press_between_makes_it_two_taps(world):
    board = await world.game_of("/reversi")
    for person in (world.fox, world.owl, world.fox):
        await person.presses(board, board.rows[0][0], after=A_DOUBLE_TAP if moves(world) else 1)
    assert len(moves(world)) == 2


async def test_a_double_tap_leaves_a_placed_ship_in_its_place(world):
    board = await world.fox.types("/battleship")
    await world.fox.taps(board, "⋯", "Clear")
    await world.fox.plays(board, "a1", buttons=end_buttons)
    await double_tap(world.fox, board, end_buttons(board)["d1"])
    assert grid(board)[0].startswith("🚢🚢🚢🚢")


async def test_a_double_tap_on_draw_leaves_the_offer_and_one_on_back_takes_no_hint(world):
    board = await world.game_of("/reversi")
    assert await double_tap(world.fox, board, button(board, "Draw")) == ""
    assert "Fox offers a draw" in board.text
    board = await world.fox.types("/reversi")
    await world.fox.taps(board, "⋯")
    await double_tap(world.fox, board, button(board, "Back"), lambda: button(board, "Hint"))
    assert "💡" not in board.text


async def test_a_double_tap_starts_one_game_and_does_not_move_in_the_board_that_it_brought(world):
    fox = world.fox
    await fox.taps(watched := await fox.types("/gomoku watch"), "Stop")
    await double_tap(fox, watched, button(watched, "Watch another"))
    await fox.taps(fox.chat.messages[-1], "Stop")
    terms = await fox.types("/daily")
    await world.wait(5)
    await fox.presses(terms, button(terms, "Play"))
    await fox.presses(board := fox.chat.messages[-1], cell_buttons(board)["c5"], after=A_DOUBLE_TAP)
    assert ("0 taps" in board.text, world.sql("SELECT count(*) FROM matches")) == (True, [(3,)])


async def test_a_double_tap_does_not_answer_its_own_question(world):
    page = await world.fox.types("/settings")
    await double_tap(world.fox, page, button(page, "Delete my data"), lambda: button(page, "Yes"))
    assert world.sql("SELECT name FROM players") == [("Fox",)]
    await world.fox.taps(page, "Cancel")
    assert page.text == "Nothing was deleted."


async def test_an_offer_turns_its_own_button_into_the_answer_and_moving_on_declines_it(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, ["f5", "d6", "c3"])
    undo, draw = (place_of(board, button(board, label)) for label in ("Undo", "Draw"))
    await world.fox.taps(board, "Draw")
    assert (place_of(board, button(board, "✅ Draw")), place_of(board, button(board, "Undo"))) == (draw, undo)
    await world.owl.plays(board, "d3")
    assert "played d3 · draw declined" in board.text
    await world.owl.taps(board, "Undo")
    assert (place_of(board, button(board, "✅ Undo")), place_of(board, button(board, "Draw"))) == (undo, draw)
    await world.fox.plays(board, "c4")
    assert "played c4 · undo declined" in board.text


async def test_the_answer_to_an_old_request_does_not_approve_a_later_one(world):
    board = await world.game_of("/reversi")
    await world.fox.plays(board, "f5")
    await world.fox.taps(board, "Undo")
    allow = button(board, "✅ Undo")
    await alternate(world.owl, world.fox, board, ["d6", "c3"])
    await world.fox.taps(board, "Undo")
    assert "no longer stands" in await world.owl.presses(board, allow)
    assert "Owl to move" in last_line(board)


async def test_an_offer_hides_no_warning_of_stones_out_of_view(world):
    board = await world.game_of("/gomoku")
    await alternate(world.fox, world.owl, board, ["a1", "o15"])
    await world.fox.taps(board, "⋯", "Draw")
    assert ("1 out of view" in board.text, "offers a draw" in board.text) == (True, True)


async def test_the_waiting_players_menu_and_questions_leave_the_movers_board_alone(world):
    board = await world.game_of("/reversi")
    drawn = board.text, labels(board)
    await world.owl.taps(board, "⋯", "Resign")
    assert (board.text, labels(board)) == drawn
    await world.fox.taps(board, "⋯", "Back")
    await world.fox.plays(board, "f5")
    assert "Owl, resign this game?" in world.owl.menu(world.group).text
    await world.owl.plays(board, "d6")
    assert world.owl.menu(world.group) is None


async def test_typing_resign_twice_on_a_shared_board_confirms_it_and_closes_every_menu(world):
    board = await world.game_of("/reversi")
    await world.fox.taps(board, "⋯")
    for _ in range(2):
        assert "to move" in last_line(board)
        await world.owl.types("/resign", world.group)
    assert "Fox wins by resignation" in last_line(board)
    assert [person.menu(world.group) for person in (world.fox, world.owl)] == [None, None]


async def test_an_opponents_shot_leaves_my_fleet_open(world):
    own, theirs = await invited_game(world.fox, world.owl, "/battleship")
    await world.fox.taps(own, "Ready")
    await world.owl.taps(theirs, "Ready", "My fleet")
    await world.fox.plays(own, "a1")
    assert (labels(theirs), "fired: a1" in theirs.text) == (["◀️ Back"], True)


@pytest.mark.only("telegram")
async def test_someone_elses_press_on_my_page_gets_a_page_of_their_own(world):
    page = await world.fox.types("/help", world.group)
    await world.owl.taps(page, "statistics")
    assert ("pick a topic" in page.text, "Statistics of Owl" in world.group.messages[-1].text) == (True, True)


@pytest.mark.parametrize(
    ("command", "way"),
    [
        ("/bandera", ["⋯", "New deal"]),
        ("/bandera", ["⋯", "Same deal"]),
        ("/bandera", ["Size", "3×3"]),
        ("/reversi", ["⋯", "Restart"]),
        ("/reversi", ["Level", "Swap sides"]),
    ],
)
async def test_whatever_throws_a_game_away_asks_first(world, command, way):
    board = await world.fox.types(command)
    await world.fox.plays(board, "d3")
    played = grid(board)
    await world.fox.taps(board, *way)
    assert "Give up this game" in board.text
    await world.fox.taps(board, "Back")
    assert (grid(board), world.sql("SELECT count(*) FROM matches")) == (played, [(1,)])
    await world.fox.taps(board, *way, "Yes")
    assert world.sql("SELECT status FROM matches ORDER BY id") == [("finished",), ("live",)]


async def test_a_fleet_placed_by_hand_outlives_swap_and_blind_and_goes_only_when_confirmed(world):
    fox = world.fox
    board = await fox.types("/battleship")
    await fox.taps(board, "Shuffle", "⋯", "Clear")
    await fox.plays(board, "a1", "d1", "a3", "c3", buttons=end_buttons)
    placed = grid(board)
    await fox.taps(board, "⋯", "Swap sides", "⋯", "Blind", "⋯", "Restart")
    assert (grid(board), "🟡 Fox" in board.text) == (placed, True)
    for label in ("Shuffle", "Clear"):
        await fox.taps(board, "⋯", label)
        assert "placed by hand" in board.text
        await fox.taps(board, "Back")
        assert grid(board) == placed
    await fox.taps(board, "Shuffle", "Yes")
    assert "".join(grid(board)).count("🚢") == 20


async def test_typed_commands_after_a_game_has_ended_leave_an_older_game_alone(world):
    older = await world.fox.types("/reversi")
    await world.fox.plays(older, "d3")
    await resign(world.fox, await world.fox.types("/gomoku"))
    before = older.text
    for command in ("/undo", "/hint", "/move c3", "/resign"):
        assert (await world.fox.types(command)).text == "This game is over."
    assert older.text == before
    assert legal(await world.fox.types("/board"))


async def test_nothing_counts_as_help_without_being_help_or_without_saying_so(world):
    fox = world.fox
    board = await fox.types("/battleship")
    assert (has(board, "Hint"), "first turn" in (await fox.types("/hint")).text) == (False, True)
    await resign(fox, board)
    board = await fox.types("/reversi 2")
    await fox.plays(board, "d3")
    await fox.taps(board, "Level", "🤖 2", "Level", "🤖 1")
    assert "counts as helped" in board.text
    await fox.taps(board, "Back")
    await resign(fox, board)
    assert world.sql("SELECT assisted FROM results") == [(False,), (False,)]


@pytest.mark.parametrize("command", ["/bandera 10", "/gomoku 1", "/battleship 1"])
async def test_a_hint_is_one_press_and_its_cell_is_then_on_the_keyboard(world, command):
    board = await world.fox.types(command)
    await world.fox.taps(board, *{"/bandera 10": ["💡", "anyway"], "/gomoku 1": ["⋯", "Back"]}.get(command, ["Ready"]))
    for cell in ("j10", "h10", "j8"):
        await world.fox.types(f"/move {cell}")
        await world.fox.taps(board, "↖️", "💡")
        hinted = re.search(r"💡 (\w+)", last_line(board))[1]
        assert cell_buttons(board)[hinted].label == "💡"
        assert "gomoku" not in command or "💡" in "".join(grid(board))


async def test_a_large_puzzle_marks_its_window_and_every_grid_has_its_columns_letters(world):
    board = await world.fox.types("/bandera 10")
    squares = {
        f"{'abcdefghij'[column]}{row}"
        for row, glyphs in enumerate(grid(board), start=1)
        for column, glyph in enumerate(glyphs)
        if glyph in "⬜🟥⬛"
    }
    assert squares == set(cell_buttons(board))
    assert board.text.replace("\u200b", "").startswith("🇦🇧🇨🇩🇪🇫🇬🇭🇮🇯\n")


async def test_the_last_move_stays_in_the_grid_when_the_window_is_moved_away(world):
    board = await world.game_of("/gomoku")
    await world.fox.plays(board, "o15")
    await world.owl.taps(board, "↖️")
    assert ("played o15" in board.text, "🇴" in board.text, grid(board)[-1][-1]) == (True, True, "⬛")


async def test_the_daily_puzzle_keeps_its_cells_in_place_too(world):
    board = await daily(world.fox)
    shape = [len(row) for row in board.rows]
    await world.fox.plays(board, "a1")
    assert [len(row) for row in board.rows] == shape == [5] * 5 + [1]
