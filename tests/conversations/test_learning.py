"""`/learn`."""

import pytest

from bot.games.registry import GAMES
from bot.i18n import say
from tests.world import cell_buttons, has, last_line


@pytest.mark.parametrize("name", ["bandera", "reversi", "gomoku", "battleship"])
async def test_the_lessons_lead_to_a_real_game_and_count_for_nothing(world, name):
    fox = world.fox
    await fox.taps(await fox.types(f"/rules {name}"), "Learn")
    board = fox.chat.messages[-1]
    for lesson in GAMES[name].lessons:
        assert say(lesson.task, "en") in board.text
        for move in lesson.solution:
            assert move in cell_buttons(board), "the answer lies outside the window"
            await fox.plays(board, move)
        assert say(lesson.moral, "en") in last_line(board)
        assert not any(world.sql(f"SELECT * FROM {table}") for table in ("results", "records", "archive"))
        await fox.taps(board, "Next" if has(board, "Next") else "Play")
    assert "🎓" not in board.text and board is fox.chat.messages[-1]
    assert world.sql("SELECT mode FROM matches WHERE status = 'live'") == [("casual",)]


async def test_a_wrong_tap_gets_a_word_and_changes_nothing(world):
    page = await world.fox.types("/start")
    await world.fox.taps(page, "Learn", "Bandera")
    board = world.fox.chat.messages[-1]
    before = board.text
    assert await world.fox.plays(board, "a1") == "That one is 🟥 already. Tap the ⬜."
    assert board.text == before
    await world.fox.taps(board, "Hint")
    assert "💡 b2" in board.text
    await world.fox.taps(board, "Next")
    assert "2/4" in board.text and not has(await world.fox.types("/start"), "Continue")


@pytest.mark.only("telegram")
async def test_the_last_bandera_lesson_takes_any_tap_and_shows_par(world):
    board = await world.fox.types("/learn bandera", world.group)
    assert "someone else's game" in await world.owl.taps(board, "Next")
    await world.fox.taps(board, "Next", "Next", "Next")
    await world.fox.plays(board, "a5")
    assert "1 tap" in board.text and "par 4" in board.text
    await world.fox.taps(board, "Undo")
    assert "0 taps" in board.text
