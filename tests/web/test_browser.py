"""The web board's page in Chromium, against the real server."""

import json

import pytest
from playwright.async_api import expect

from tests.adapters.browser import send
from tests.conversations.playing import short_game
from tests.world import World

pytestmark = [pytest.mark.only("discord"), pytest.mark.slow]


async def test_ships_are_dragged_turned_and_placed_by_taps_and_keys(world, web, browser):
    await world.fox.types("/battleship")
    tab = await browser.open(web, world.fox, await world.fox.types("/open"))
    server = await web.open(world.fox, await world.fox.types("/open"))

    async def fleet():
        await tab.answered()
        await server.catch_up()
        ships = [ship["cells"] for ship in server.view["grids"][0]["ships"]]
        drawn = await tab.find(".ship").evaluate_all("ships => ships.map(ship => `[${ship.dataset.cells}]`)")
        assert sorted(map(json.loads, drawn)) == sorted(ships)
        return sorted(ships)

    await tab.tap("Clear")
    await tab.touch("a1")
    await tab.touch("d1")
    assert await fleet() == [[0, 1, 2, 3]]
    finger = await tab.finger()
    for cell in ("b1", "b2", "c3", None):
        await finger(cell)
    assert await fleet() == [[21, 22, 23, 24]]
    await tab.find("#turn").tap()
    await expect(tab.find(".ship")).to_have_attribute("data-cells", "21,31,41,51")
    assert await fleet() == [[21, 31, 41, 51]]
    await tab.touch("b3")
    await tab.touch("j1")
    assert await fleet() == [[9, 19, 29, 39]]
    await tab.key("j1")
    await tab.key("e2")
    assert await fleet() == [[14, 24, 34, 44]]
    await tab.page.keyboard.press("r")
    assert await fleet() == [[14, 15, 16, 17]]
    await tab.key("a5")
    await tab.key("c5")
    for cell in ("a5", "a4", "e3", None):
        await finger(cell)
    await tab.shows("#toast", "The ship does not fit there.")
    assert await fleet() == [[14, 15, 16, 17], [40, 41, 42]]


async def test_a_finger_sees_its_aim_and_slides_to_correct_it(world, web, browser):
    board = await world.game_of("/gomoku")
    tab = await browser.open(web, world.fox, board)
    finger = await tab.finger()
    for cell in ("c3", "d3", "d4"):
        await finger(cell)
        await expect(tab.find("#loupe")).to_have_text(cell)
    await expect(tab.find("#stage .piece[data-art=black]")).to_have_count(0)
    await finger(None)
    await tab.shows("#news", "d4")
    await expect(tab.find(".piece[data-art=black]")).to_have_count(1)
    await expect(tab.cell("d4")).to_have_accessible_name("d4, black, last move")


async def test_a_lost_connection_says_so_and_neither_loses_nor_repeats_a_move(world, web, browser):
    page, sockets, presses = await browser.new_page(), [], []

    def relay(socket):
        """The first connection carries a press to the server, and nothing back after it."""
        server, first = socket.connect_to_server(), not sockets
        sockets.append(socket)

        def from_page(frame):
            presses.extend([frame] if '"press"' in frame else [])
            server.send(frame)

        socket.on_message(from_page)
        server.on_message(lambda frame: None if first and presses else socket.send(frame))

    await page.route_web_socket("**/socket", relay)
    board = await world.fox.types("/bandera 5")
    tab, server = await browser.open(web, world.fox, board, page), await web.open(world.fox, board)
    before = await tab.cell("a1").get_attribute("aria-label")
    await tab.cell("a1").tap()
    await expect(tab.cell("a1")).not_to_have_accessible_name(before)
    await server.until(lambda: server.view["grids"][0]["last"] == 0)
    await server.socket.close()
    await world.stop()
    await tab.shows("#connection", "Connection lost. Reconnecting…")
    await tab.cell("c3").tap()
    await world.start()
    await tab.shows("#report", "2 taps")
    await tab.answered()
    await expect(tab.find("#connection")).to_be_empty()
    assert [json.loads(each)["data"][-2:] for each in presses][-3:] == ["a1", "a1", "c3"]
    assert "2 taps" in board.text
    browser.complaints = [each for each in browser.complaints if "ERR_CONNECTION_REFUSED" not in str(each)]


async def test_a_name_stays_text_and_a_mute_is_remembered(world, web, browser):
    world.fox = world.person("<img src=x onerror=alert(1)>", "img")
    tab = await browser.open(web, world.fox, await world.game_of("/reversi"))
    await expect(tab.find("#players .name").first).to_have_text("<img src=x o…")
    await tab.shows("#status", "<img src=x")
    assert await tab.find("img[src]").count() == 0
    await tab.find("#sound").tap()
    await tab.page.reload()
    await tab.shows("#players", "Owl")
    await expect(tab.find("#sound")).to_have_attribute("aria-pressed", "false")


async def test_long_words_and_a_review_fit(world, web, browser):
    bear = world.person("Bear", language="ru")
    await bear.types("/battleship")
    tab = await browser.open(web, bear, await bear.types("/open"))
    await expect(tab.find("html")).to_have_attribute("lang", "ru")
    heights = await tab.find("#controls .icon + span").evaluate_all("words => words.map(word => word.offsetHeight)")
    assert (max(heights) < 20, await tab.out_of_sight()) == (True, [])
    desktop = await browser.new_page(viewport={"width": 1280, "height": 720})
    tab = await browser.open(web, world.owl, await short_game(world, world.owl), desktop)
    await tab.press("Review")
    await expect(tab.find("#graph .curve")).to_be_attached()
    assert await tab.out_of_sight() == []


async def test_axe_finds_nothing_serious(world, web, browser):
    tab = await browser.open(web, world.fox, await short_game(world, world.owl))
    await tab.press("Review")
    await expect(tab.find("#graph .curve")).to_be_attached()
    assert await tab.barriers() == []
    await tab.press("Back", "Rematch")
    await tab.shows("#panel", "Fox challenges")
    assert await tab.barriers() == []
    await tab.page.goto("about:blank")
    await world.fox.types("/battleship")
    tab = await browser.open(web, world.fox, await world.fox.types("/open"), tab.page)
    assert await tab.barriers() == []
    await tab.press("⋯")
    await tab.shows("#panel", "Rules")
    assert await tab.barriers() == []
    await tab.page.goto("about:blank")
    await tab.page.goto(f"{web.address}#link=spent")
    await tab.shows("#refusal", "has been used")
    assert await tab.barriers() == []


async def test_the_playground_opens_a_board_with_no_settings(browser, database_url, unused_tcp_port, trusted_engines):
    world = await World.playground(database_url, unused_tcp_port)
    chat = await browser.new_page()
    await chat.goto(f"http://127.0.0.1:{unused_tcp_port}/")
    await send(chat, "/bandera 3")
    await chat.get_by_role("button", name="🌐").click()
    async with chat.context.expect_page() as opened:
        await chat.get_by_role("link", name="Open").click()
    await (await opened.value).tap("[data-cell=b2]")
    await expect(chat.locator("article.bot", has=chat.locator(".grid"))).to_contain_text("1 tap")
    await chat.context.close()  # Or it would complain of the stream that the stop cuts off.
    await world.stop()
