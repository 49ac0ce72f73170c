"""A screen says what is so, and whatever it names can be found on it."""

import pytest

from bot.i18n import date, say
from tests.conversations.playing import WIPEOUT, alternate, resign
from tests.world import button, end_buttons, grid, has, labels, last_line


async def test_battleship_marks_its_window_and_its_final_board_has_the_columns_letters(world):
    board = await world.fox.types("/battleship")
    await world.fox.taps(board, "⋯", "Clear", "↘️")
    squares = {
        f"{'abcdefghij'[column]}{row}"
        for row, glyphs in enumerate(grid(board), start=1)
        for column, glyph in enumerate(glyphs)
        if glyph == "🟦"
    }
    assert squares == set(end_buttons(board))
    await world.fox.taps(board, "Shuffle", "Ready")
    await resign(world.fox, board)
    assert "\n⬆️ Fox · ⬇️ 🤖 Level 1\n🇦🇧🇨🇩🇪🇫🇬🇭🇮🇯\n" in board.text.replace("\u200b", "")


async def test_a_final_board_names_the_stones_that_it_has_no_room_for(world):
    board = await world.game_of("/gomoku")
    await alternate(world.fox, world.owl, board, ["o15", "n2", "b2", "a3", "a1"])
    await resign(world.owl, board)
    assert "\n2 out of view: ⚪ n2 ⚫ o15\n" in board.text


@pytest.mark.parametrize("page", ["Review", "Replay"])
async def test_back_leads_from_a_review_or_a_replay_to_the_final_board(world, page):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT[:2])
    await resign(world.fox, board)
    await world.fox.taps(board, page)
    await world.owl.taps(world.group.messages[-1], "Back")
    assert last_line(world.group.messages[-1]) == "🏆 ⚪ Owl wins by resignation."


@pytest.mark.parametrize("taps", [[], ["a1"]])
async def test_a_duel_won_by_resignation_shows_the_score_and_offers_a_rematch_in_the_same_places(world, taps):
    foxes = await world.game_of("/bandera 5")
    owls = next(each for each in world.group.messages if grid(each) and each is not foxes)
    for cell in taps:
        await world.owl.plays(owls, cell)
    shape = [len(row) for row in owls.rows], len(owls.text.splitlines())
    await resign(world.fox, foxes)
    assert "⚔️ Owl 1–0 Fox" in owls.text
    assert ([len(row) for row in owls.rows], len(owls.text.splitlines())) == shape
    await world.owl.taps(owls, "Rematch", *["Yes, start again"] * len(taps))
    assert last_line(owls) == "Fox resigned · 🏆 Owl wins the duel"
    await world.fox.taps(world.group.messages[-1], "Accept")
    assert world.sql("SELECT status FROM matches ORDER BY id") == [("finished",)] * 2 + [("live",)] * 2
    assert world.sql("SELECT count(*) FROM results") == [(2,)]


@pytest.mark.parametrize("label", ["Draw", "Undo"])
async def test_an_offer_keeps_its_buttons_words_and_its_makers_menu_only_withdraws_it(world, label):
    board = await world.game_of("/reversi")
    await world.fox.plays(board, "f5")
    await world.fox.taps(board, label, "⋯")
    assert button(board, label).label == f"✅ {label}"
    menu = world.fox.menu(world.group)
    assert (has(menu, label), has(menu, "Withdraw")) == (False, True)


async def test_the_one_label_of_an_exhibition_that_changes_its_width_is_the_last(world):
    board = await world.fox.types("/gomoku watch")
    await world.fox.taps(board, "Step")
    assert labels(board)[-1] == "▶️ Go on"


async def test_any_move_typed_after_the_end_is_told_that_the_game_is_over(world):
    await resign(world.fox, await world.fox.types("/reversi"))
    assert (await world.fox.types("/move h9")).text == "This game is over."


async def test_the_daily_puzzle_names_the_day_of_its_deadline(world):
    await world.wait(86_400 - world.clock.now() % 86_400 + 60)
    terms = (await world.fox.types("/daily")).text
    assert f"00:15 UTC on {say(date(world.clock.now() + 86_400), 'en')}." in terms


async def test_top_in_private_does_not_speak_of_a_chat(world):
    assert (await world.fox.types("/top")).text.startswith("🏆 You and your friends")


@pytest.mark.only("telegram")
@pytest.mark.parametrize(("game", "numbers"), [("reversi", "a level (1–5)"), ("bandera", "a size (3–10)")])
async def test_the_list_of_options_has_the_number_that_its_example_uses(world, game, numbers):
    assert f"{numbers}. Example: /{game}" in (await world.fox.types(f"/{game} f5d6c3")).text
