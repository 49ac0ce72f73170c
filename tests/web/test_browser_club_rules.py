"""Swap2 and Renju on the web board, in Chromium."""

import os

import pytest
from playwright.async_api import expect


async def check_fits(tab, name):
    if folder := os.environ.get("SCREENSHOTS"):
        await tab.page.screenshot(path=f"{folder}/web {name}.png")
    assert await tab.out_of_sight() == [], name


@pytest.mark.only("telegram")
async def test_swap2_is_explained_and_a_forbidden_cell_gives_its_reason(world, web, browser):
    board = await world.game_of("/gomoku renju swap2")
    tab = await browser.open(web, world.owl, board)
    await expect(tab.find("#title")).to_have_text("⭐ Gomoku · Renju · Swap2")
    await expect(tab.find(".player .side")).to_have_count(0)
    await world.fox.plays(board, "f8", "f5", "g8")
    await tab.shows("#news", "Pick a side")
    await tab.shows("#headline", "next stone ⚪")
    await check_fits(tab, "choice")
    await tab.button("Add two").tap()
    await tab.answered()
    await tab.shows("#news", "Place ⚪⚫")
    await check_fits(tab, "two")
    await tab.touch("g5")
    await tab.touch("h6")
    await world.fox.taps(board, "White")
    await tab.shows("#news", "Fox took ⚪")
    await expect(tab.find(".player .side")).to_have_text(["⚪", "⚫"])
    await world.fox.types("/move k5", world.group)
    await tab.touch("h7")
    await world.fox.types("/move k11", world.group)
    await expect(tab.cell("h8")).to_have_accessible_name("h8, forbidden")
    await tab.cell("h8").tap(force=True)
    await tab.shows("#toast", "it makes a double three")
    await check_fits(tab, "forbidden")
    await expect(tab.find(".piece[data-art=black]")).to_have_count(4)
