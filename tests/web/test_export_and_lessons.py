"""Saving a game, and doing a lesson, on the web board."""

import pytest

from tests.conversations.playing import short_game


@pytest.mark.slow
async def test_a_browser_saves_the_file_and_a_mini_app_gets_it_in_the_chat(world, web, browser, tmp_path):
    board = await short_game(world, world.owl)
    tab = await browser.open(web, world.fox, board)
    assert await tab.out_of_sight() == []
    if world.on_telegram:
        await tab.button("TXT").click()
        await tab.answered()
        assert board.chat.messages[-1].file[1] == b"f5d6\n"
        return
    async with tab.page.expect_download() as download:
        await tab.button("TXT").click()
    saved = await download.value
    assert saved.suggested_filename.endswith(".txt")
    await saved.save_as(tmp_path / "game")
    assert (tmp_path / "game").read_bytes() == b"f5d6\n"


@pytest.mark.only("telegram")
async def test_a_lesson(world, web, browser):
    board = await world.fox.types("/learn bandera")
    tab = await browser.open(web, world.fox, board)
    await tab.shows("#report", "Make the board one colour")
    await tab.touch("a1")
    await tab.shows("#toast", "Tap the ⬜")
    await tab.touch("b2")
    await tab.shows("#report", "Any one colour wins")
    await tab.button("Next").click()
    await tab.shows("#report", "Neighbours")
    assert await tab.out_of_sight() == []
    await tab.answered()
    assert "2/4" in board.text
