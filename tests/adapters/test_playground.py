"""The playground, in a real browser and over plain HTTP."""

import re
from types import SimpleNamespace

import aiohttp
import pytest
from playwright.async_api import expect

from tests.adapters.browser import cell, phone, send, switch, tap
from tests.conversations.playing import WIPEOUT, solution
from tests.process import playground_address, tabletap


@pytest.fixture
async def page():
    async with phone() as page:
        yield page


@pytest.mark.slow
async def test_a_visitor_solves_a_puzzle_across_a_restart_and_loads_nothing_from_elsewhere(page, tmp_path):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    board = page.locator("article.bot", has=page.locator(".grid")).last
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        await page.click("#start")
        await tap(page.get_by_role("button", name="Bandera"))
        await tap(board.get_by_role("button", name="📐"))
        await tap(board.get_by_role("button", name="4×4"))
        await expect(board.locator(".grid")).to_have_count(1 + 4)
        first, *rest = solution(SimpleNamespace(text="\n".join(await board.locator(".grid").all_text_contents())))
        await tap(cell(board, first))
        await expect(board).to_contain_text("1 tap ·")
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        for number, name in enumerate(rest, start=2):
            await tap(cell(board, name))
            await expect(board).to_contain_text(f"{number} taps")
        await expect(board).to_contain_text("Fox solved it!")
    assert all(url.startswith("http://127.0.0.1:") for url in requested)


@pytest.mark.slow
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
        await tap(page.get_by_role("button", name="Accept"))
        await expect(page.locator("#toast")).to_contain_text("your own challenge")
        await switch(page, "fox")
        await tap(page.get_by_role("button", name="Accept"))
        await expect(board.locator(".row").first.locator("button")).to_have_count(8)
        await switch(page, "discord")
        await expect(board.locator(".row").first.locator("button")).to_have_text(["c4", "d3", "e6", "f5", "·"])
        for number, name in enumerate(WIPEOUT):
            await switch(page, "fox" if number % 2 else "owl")
            await cell(board, name).click()
            await expect(board).to_contain_text(f"played {name}")
        await expect(board).to_contain_text(re.compile("Owl wins"))
        assert await page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.slow
async def test_an_invitations_link_seats_the_other_player_and_the_replay_is_shown(page, tmp_path):
    board = page.locator("article.bot", has=page.locator(".grid"))
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        await send(page, "/reversi invite")
        await page.get_by_role("link").click()
        await expect(page.locator('header [value="owl"]')).to_have_attribute("aria-pressed", "true")
        await expect(board).to_contain_text("Fox to move")
        await switch(page, "fox")
        await tap(cell(board, "f5"))
        for label in ("⋯", "Resign", "Yes, resign", "Replay"):
            await tap(page.get_by_role("button", name=label))
        await expect(page.locator('img[src^="/picture"]')).to_have_js_property("naturalWidth", 552)


@pytest.mark.slow
async def test_a_ninth_person_joins_a_tournament_through_their_private_chat(page, tmp_path):
    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        await switch(page, "group")
        await send(page, "/tournament reversi swiss")
        await page.click("#add")
        await switch(page, "guest9")
        await tap(page.get_by_role("button", name="Join"))
        await expect(page.locator('header [value="private"]')).to_have_attribute("aria-pressed", "true")
        await expect(page.locator("article.bot")).to_have_count(1)
        await switch(page, "group")
        await expect(page.locator("article.bot")).to_contain_text("Guest9")
        assert await page.evaluate("document.documentElement.scrollWidth") == 360


async def test_an_attached_file_is_reviewed_and_can_be_saved_again(page, tmp_path):
    async def attach(content):
        await page.set_input_files("#file", {"name": "партия.txt", "mimeType": "text/plain", "buffer": content})

    async with tabletap(tmp_path) as process:
        await page.goto(await playground_address(process))
        await expect(page.locator("#welcome")).to_be_visible()
        await attach(b"x" * 1_000_000)
        await expect(page.locator("article.bot")).to_contain_text("too large")
        await attach(b"f5 d6 a1")
        await expect(page.locator("article.bot").nth(1)).to_contain_text("a1")
        async with page.expect_download() as saving:
            await page.locator("a.file").last.click()
        saved = await saving.value
        assert (await saved.path()).read_bytes() == b"f5 d6 a1"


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
        assert await status(json={**said, "player": "nobody"}) == 400
        assert await status(json={**said, "text": "x" * 100_000}) == 413
