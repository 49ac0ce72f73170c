"""Studying a finished game on the web board: its protocol, and the page in Chromium."""

import json
from itertools import count

import pytest
from playwright.async_api import expect

from tests.conversations.playing import WIPEOUT, alternate, resign
from tests.conversations.test_reviews import lost_game, opened

pytestmark = pytest.mark.only("discord")
_ids = count(1)


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr("bot.engines.analyst.SECONDS", 0.01)


async def asks(page, step, *tried):
    """The tried position, if one came, and the ranking."""
    number, heard = next(_ids), {}
    await page.socket.send_json({"type": "study", "id": number, "step": step, "tried": tried})
    while "ranking" not in heard:
        frame = json.loads(await page.socket.receive_str())
        heard |= {frame["type"]: frame} if frame.get("id") == number else {}
    return heard.get("position", {}).get("position"), heard["ranking"]


async def studying(web, person, board):
    page = await web.open(person, board)
    await page.taps("Review")
    return page


async def test_an_onlooker_tries_moves_by_the_servers_rules_and_sees_the_best_three(world, web):
    page = await studying(web, world.elk, await lost_game(world))
    study = page.view["study"]
    assert (len(study["positions"]), study["chances"][6:8], page.labels) == (11, [1, 0], ["◀️ Back"])
    _position, ranking = await asks(page, 6)
    assert len(ranking["moves"]) == 3
    assert (ranking["moves"][0]["move"] in ("g8", "k8"), ranking["moves"][0]["chance"]) == (True, "100%")
    position, ranking = await asks(page, 6, "k8", "l8", "g8")
    assert (position["lines"], ranking["moves"]) == (["🧪 Trying k8 l8 g8", "🏆 ⚫ Fox wins!"], [])
    for step, tried, reason in ((6, ["h8"], "taken"), (6, ["z99"], "z99"), (10, ["a2"], "over"), (11, [], "cannot")):
        position, ranking = await asks(page, step, *tried)
        assert (position, ranking["moves"], reason in ranking["text"]) == (None, [], True)


async def test_the_engine_says_nothing_of_a_live_game_or_of_its_position_tried_in_another(world, web):
    finished, live = await lost_game(world), await world.game_of("/gomoku")
    await alternate(world.fox, world.owl, live, ["c3", "d3", "c5"])
    playing = await web.open(world.owl, live)
    assert "Finish or resign" in await playing.press(playing.move("a1").replace(".m.a1", ".review."))
    assert (await asks(playing, 0))[1]["moves"] == []
    page = await studying(web, world.fox, finished)
    for tried in (["c3", "d3", "c5"], ["m5", "l3", "m3"], ["c3", "c4", "e3"], ["c3", "h8", "c5", "d3"]):
        position, ranking = await asks(page, 0, *tried)
        assert (position, ranking["moves"], "You are playing" in ranking["text"]) == (None, [], True)
    assert (await asks(page, 0, "c3", "d3", "c6"))[1]["moves"]


async def test_swap2_goes_by_seat_and_its_choices_can_be_tried(world, web):
    board = await world.game_of("/gomoku swap2")
    fox, owl = [await web.open(person, board) for person in (world.fox, world.owl)]
    await fox.plays("h8", "h9", "i8")
    await owl.catch_up()
    await owl.taps("⚫")
    await resign(world.fox, board)
    await fox.catch_up()
    await fox.taps("Review")
    study = fox.view["study"]
    assert (study["moves"][-1], study["sides"], study["accuracy"][0][0]) == ("black", [1, 0], "⚪")
    assert [each["move"] for each in study["positions"][3]["choices"]] == ["black", "white", "two"]
    position, ranking = await asks(fox, 3, "white")
    assert (position["lines"][1], len(ranking["moves"])) == ("⚪ Owl to move", 3)


async def test_open_under_a_chats_review_leads_to_the_same_move(world, web):
    review = await opened(world.fox, await lost_game(world), "Review")
    await world.fox.taps(review, "⚫ 7")
    assert (await web.open(world.fox, review)).view["study"]["step"] == 7


async def test_keys_swipes_and_the_graph_step_and_a_tap_tries_a_move(world, web, browser):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT)
    tab = await browser.open(web, world.owl, board)
    await tab.tap("Review")
    for key, shown in (("End", "9/9"), ("ArrowLeft", "8/9"), ("Home", "Step through"), ("ArrowRight", "1/9")):
        await tab.page.keyboard.press(key)
        await tab.shows("#status", shown)
    graph = await tab.find("#graph").bounding_box()
    await tab.find("#graph").tap(position={"x": graph["width"] * 8 / 9, "y": 20})
    await tab.shows("#report", "❌ f5")
    await expect(tab.cell("f5").locator(".mark.played")).to_be_visible()
    await expect(tab.find(".mark.better")).to_be_visible()
    assert await tab.out_of_sight() == []
    devtools = await tab.page.context.new_cdp_session(tab.page)
    for kind, cell, moment in (("touchStart", "b3", 0), ("touchMove", "f3", 0.1), ("touchEnd", None, 0.1)):
        points = [await tab.middle(cell)] if cell else []
        event = {"type": kind, "touchPoints": points, "timestamp": 2e9 + moment}
        await devtools.send("Input.dispatchTouchEvent", event)
    await tab.shows("#status", "7/9")
    await tab.touch("g7")
    await tab.shows("#status", "Trying g7")
    await expect(tab.find("#candidates button")).to_have_count(3)
    reply = await tab.find("#candidates button").first.get_attribute("value")
    await tab.find("#candidates button").first.tap()
    await tab.shows("#status", f"Trying g7 {reply}")
    for _ in range(2):
        await tab.page.keyboard.press("ArrowLeft")
    await tab.shows("#status", "7/9")
    await tab.find("#step-next").tap()
    await tab.tap("Retry")
    await tab.shows("#status", "Owl to move")
    await expect(tab.find("#study, .mark").locator("visible=true")).to_have_count(0)
