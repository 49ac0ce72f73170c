"""The playground, in a real browser and over plain HTTP."""

import os
import re
import shutil
from types import SimpleNamespace

import aiohttp
import pytest
from playwright.async_api import async_playwright, expect

from tests.conversations.playing import WIPEOUT, solution
from tests.process import playground_address, tabletap

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture
async def page():
    if CHROMIUM is None:
        pytest.skip("Chromium is not installed")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 360, "height": 740}, locale="en-GB")
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        expect.set_options(timeout=30_000)
        yield page
        await browser.close()
    assert errors == []


async def send(page, text):
    await page.fill("#text", text)
    await page.press("#text", "Enter")


async def switch(page, *choices):
    for choice in choices:
        await page.click(f'header [value="{choice}"]')
        await expect(page.locator(f'header [value="{choice}"]')).to_have_attribute("aria-pressed", "true")


def cell(board, name):
    return board.locator(f'button[value$=".m.{name}"]')


async def test_a_visitor_solves_a_puzzle_across_a_restart_and_loads_nothing_from_elsewhere(page, tmp_path):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    board = page.locator("article.bot", has=page.locator(".grid")).last
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        await page.click("#start")
        await page.get_by_role("button", name="Bandera").click()
        await board.get_by_role("button", name="4²").click()
        await expect(board.locator(".grid")).to_have_count(4)
        first, *rest = solution(SimpleNamespace(text="\n".join(await board.locator(".grid").all_text_contents())))
        await cell(board, first).click()
        await expect(board).to_contain_text("1 tap ·")
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        for number, name in enumerate(rest, start=2):
            await cell(board, name).click()
            await expect(board).to_contain_text(f"{number} taps")
        await expect(board).to_contain_text("Fox solved it!")
    assert all(url.startswith("http://127.0.0.1:") for url in requested)


async def test_two_players_meet_in_the_group_under_either_platforms_limits(page, tmp_path):
    board = page.locator("article.bot", has=page.locator(".grid"))
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        await switch(page, "group")
        await send(page, "<img src=x> hello")
        await switch(page, "owl")
        await expect(page.locator("article.person")).to_contain_text("<img src=x> hello")
        await page.click("article.person .reply")
        await send(page, "/reversi")
        await page.get_by_role("button", name="Accept").click()
        await expect(page.locator("#toast")).to_contain_text("your own challenge")
        await switch(page, "fox")
        await page.get_by_role("button", name="Accept").click()
        await expect(board.locator(".row").first.locator("button")).to_have_count(8)
        await switch(page, "discord")
        await expect(board.locator(".row").first.locator("button")).to_have_text(["c4", "d3", "e6", "f5"])
        for number, name in enumerate(WIPEOUT):
            await switch(page, "fox" if number % 2 else "owl")
            await cell(board, name).click()
            await expect(board).to_contain_text(f"played {name}")
        await expect(board).to_contain_text(re.compile("Owl wins"))
        assert await page.evaluate("document.documentElement.scrollWidth") == 360


async def test_an_invitations_link_seats_the_other_player_and_the_replay_is_shown(page, tmp_path):
    board = page.locator("article.bot", has=page.locator(".grid"))
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        await send(page, "/reversi invite")
        await page.get_by_role("link").click()
        await expect(page.locator('header [value="owl"]')).to_have_attribute("aria-pressed", "true")
        await expect(board).to_contain_text("Fox to move")
        await switch(page, "fox")
        await cell(board, "f5").click()
        for label in ("⋯", "Resign", "Yes, resign", "Replay"):
            await page.get_by_role("button", name=label).click()
        await expect(page.locator('img[src^="/picture"]')).to_have_js_property("naturalWidth", 552)


async def test_requests_from_other_sites_and_malformed_ones_are_refused(tmp_path):
    said = {"player": "fox", "chat": "private", "text": "/start"}
    async with tabletap(tmp_path) as process, aiohttp.ClientSession(await playground_address(process)) as session:

        async def status(method="POST", path="/say", **request):
            async with session.request(method, path, **request) as response:
                return response.status

        assert await status(json=said) == 200
        assert await status(json=said, headers={"Origin": "https://other.example"}) == 403
        assert await status(json=said, headers={"Origin": "null"}) == 403
        assert await status(json=said, headers={"Host": "other.example:80"}) == 403
        assert await status("GET", "/events?player=fox&chat=group", headers={"Sec-Fetch-Site": "cross-site"}) == 403
        assert await status(data="text") == 415
        assert await status(json={**said, "player": "elk"}) == 400
        assert await status(json={**said, "text": "x" * 100_000}) == 413
