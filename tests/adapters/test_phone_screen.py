"""Measured in a browser at 360×740: every board fits, and its buttons do not move by a pixel."""

import os
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from playwright.async_api import expect

from bot.adapters.playground.adapter import PLAYERS
from tests.adapters.browser import TALLEST, phone, send, switch
from tests.process import free_port
from tests.screens.scenes import USUAL_LANGUAGES
from tests.screens.tour import SOLO_BOARDS
from tests.world import World

pytestmark = pytest.mark.slow

MEASURE = """article => ({
    height: article.getBoundingClientRect().height,
    top: article.getBoundingClientRect().top - article.parentElement.getBoundingClientRect().top,
    cut: [...article.querySelectorAll("button")].filter(b => b.scrollWidth > b.clientWidth).map(b => b.textContent),
    cells: [...article.querySelectorAll(".row button")].filter(b => /[.](blank|m)[.](end )?[a-o]?\\d+$/.test(b.value))
        .map(b => b.getBoundingClientRect()).map(box => [box.x, box.y, box.width, box.height]),
    lefts: [...article.querySelectorAll(".row button")].map(b => b.getBoundingClientRect().x),
    rows: [...article.querySelectorAll(".row, select")].map(row => row.getBoundingClientRect().y),
})"""
CELLS = '.row button[value*=".m."]'


@pytest.fixture(autouse=True)
def longest_names(monkeypatch):
    for player, name in (("fox", "Александрина"), ("owl", "Константинос")):
        monkeypatch.setitem(PLAYERS, player, replace(PLAYERS[player], name=name))


class Screen:
    def __init__(self, page, world):
        self.page, self.world = page, world
        self.board = page.locator("article.bot", has=page.locator('button[value$=".menu.more"]')).last

    async def after(self, action):
        """Do something, and wait until the page shows all that came of it."""
        self.world.clock.advance_to(self.world.clock.time + 1)
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            await action
        await self.world.settle()
        await self.page.reload()
        await expect(self.page.locator("article").last).to_be_visible()
        await self.page.wait_for_function("[...document.images].every(image => image.complete)")

    async def send(self, text):
        await self.after(send(self.page, text))

    async def press(self, ending):
        await self.after(self.page.locator(f'button[value$="{ending}"]').last.click())

    async def move(self):
        legal = self.board.locator(CELLS, has_text="•")
        cells = (
            legal
            if await legal.count()
            else self.board.locator(CELLS).filter(has_not_text="⚫").filter(has_not_text="⚪")
        )
        await self.after(cells.first.click())

    async def measure(self, name, board=None):
        found = await (board or self.board).evaluate(MEASURE)
        if folder := os.environ.get("SCREENSHOTS"):
            await self.page.screenshot(path=f"{folder}/{name.replace('/', '')}.png")
        assert found["height"] <= TALLEST, name
        assert (found["top"] >= 0, found["cut"]) == (True, []), name
        return found["cells"], found["lefts"], found["rows"], found["height"]


@asynccontextmanager
async def playground(database_url, language, mode):
    world = await World.playground(database_url, port := free_port())
    try:
        async with phone(language.replace("_", "-")) as page:
            await page.goto(f"http://127.0.0.1:{port}/")
            await switch(page, mode)
            yield Screen(page, world)
    finally:
        await world.stop()


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("mode", ["telegram", "discord"])
@pytest.mark.parametrize(("language", "style"), [*((each, "emoji") for each in USUAL_LANGUAGES), ("en", "picture")])
async def test_every_board_fits_and_its_cells_stay_put(database_url, language, style, mode):
    async with playground(database_url, language, mode) as screen:
        await screen.send("/help")
        await screen.measure(f"{mode} {language} help", screen.page.locator("article.bot").last)
        await screen.send(f"/settings {style}")
        for command in SOLO_BOARDS:
            name = f"{mode} {language} {style} {command}"
            await screen.send(command)
            if "battleship" in command:
                editor = await screen.measure(f"{name} editor")
                await screen.after(screen.board.locator(CELLS, has_text="🚢").first.click())
                assert await screen.measure(f"{name} editor") == editor
                await screen.send(command)
                await screen.press(".m.ready")
            first = await screen.measure(f"{name} 0")
            await screen.move()
            assert await screen.measure(f"{name} 1") == first, name


@pytest.mark.parametrize("mode", ["telegram", "discord"])
async def test_offers_move_no_button_between_people_and_the_final_board_fits(database_url, mode):
    """In Russian, whose lines are the longest."""
    async with playground(database_url, "ru", mode) as screen:
        page = screen.page
        await switch(page, "group")
        for game in ("reversi", "gomoku", "battleship"):
            await switch(page, "fox")
            await screen.send(f"/{game}")
            await switch(page, "owl")
            await screen.press(".join.")
            await screen.send("/board")
            if game != "battleship":
                first = await screen.measure(f"{mode} {game} people 0")
                await switch(page, "fox")
                for ending in (None, ".undo.", ".draw."):
                    if ending and not await screen.board.locator(f'button[value$="{ending}"]').count():
                        await screen.press(".menu.more")
                    await (screen.press(ending) if ending else screen.move())
                    assert await screen.measure(f"{mode} {game} people offer") == first
                if game == "gomoku":
                    for player, cell in (("owl", "o15"), ("fox", "a1")):
                        await switch(page, player)
                        await screen.send(f"/move {cell}")
                    await screen.send("/board")
                    await expect(screen.board).to_contain_text("не вид")
                    assert await screen.measure(f"{mode} {game} people out of view") == first
            else:
                await screen.measure(f"{mode} {game} people arranging")
                for player in ("owl", "fox"):
                    await switch(page, player)
                    await screen.press(".m.ready")
                # Both fire, so that the game is rated and its final board has the most lines.
                untried = {player: (f"{c}{r}" for r in range(1, 11) for c in "abcdefghij") for player in PLAYERS}
                for player in ("fox", "owl"):
                    await switch(page, player)
                    while PLAYERS[player].name in await screen.board.locator(".line").last.inner_text():
                        await screen.send(f"/move {next(untried[player])}")
                await screen.send("/board")
            await screen.send("/resign")
            await screen.press(" sure")
            final = page.locator("article.bot", has=page.locator('button[value$=".rematch."]')).last
            await final.scroll_into_view_if_needed()
            await screen.measure(f"{mode} {game} people final", final)
