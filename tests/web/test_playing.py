"""Playing on the web board, beside a chat that keeps up."""

import pytest

from tests.conversations.playing import daily, solution
from tests.world import grid, has, last_line


async def test_one_player_on_the_web_and_one_on_buttons_play_to_the_end(world, web):
    board = await world.game_of("/gomoku")
    fox, elk = await web.open(world.fox, board), await web.open(world.elk, board)
    assert (fox.view["seat"], elk.view["seat"], elk.labels) == (0, None, [])
    for column in "efgh":
        assert await fox.plays(f"{column}8") == ""
        assert f"{column}8" in board.text
        await world.owl.types(f"/move {column}9", world.group)
        await fox.until(lambda column=column: f"{column}9" in fox.view["news"])
    await fox.plays("i8")
    await elk.until(lambda: elk.view["over"])
    assert (fox.view["won"], elk.view["won"], len(elk.view["grids"][0]["line"])) == (True, None, 5)
    assert fox.status == elk.status == last_line(board) == "🏆 ⚫ Fox wins!"


async def test_the_server_alone_decides_seat_turn_and_legality(world, web):
    board = await world.game_of("/reversi")
    fox, owl, elk = [await web.open(each, board) for each in (world.fox, world.owl, world.elk)]
    move = fox.move("f5").partition(".")[2]
    before = grid(board)
    assert await owl.press(fox.move("f5")) == "This button does not work here. Send /start for a new game."
    own = {page: page_id for page, (page_id,) in zip((fox, owl, elk), last_sessions(world), strict=True)}
    assert await owl.press(f"{own[owl]}.{move}") == "It is not your turn."
    assert "someone else's game" in await elk.press(f"{own[elk]}.{move}")
    assert await fox.plays("a1") != ""
    assert (grid(board), fox.view["version"]) == (before, owl.view["version"])


def last_sessions(world):
    return world.sql("SELECT board_id FROM web_sessions WHERE token IS NOT NULL ORDER BY 1")


async def test_offers_resigning_and_a_rematch_between_two_pages(world, web):
    board = await world.game_of("/reversi")
    fox, owl, elk = [await web.open(each, board) for each in (world.fox, world.owl, world.elk)]
    await fox.plays("f5")
    await fox.taps("Undo")
    await owl.catch_up()
    await owl.taps("✅ Undo")
    await fox.catch_up()
    assert fox.view["grids"][0]["scores"] == [2, 2]
    await fox.taps("⋯", "Resign")
    assert "resign this game?" in fox.view["panel"]["text"]
    assert has(board, "⋯")
    await fox.taps("Yes", "Rematch")
    assert "Fox challenges @Owl" in fox.view["panel"]["text"]
    await owl.catch_up()
    assert owl.view["status"][0] == "🔄 Your opponent wants a rematch."
    await owl.taps("Rematch")
    await elk.catch_up()
    await elk.taps("Next game")
    await fox.catch_up()
    assert [(page.view["seat"], page.view["over"]) for page in (fox, owl, elk)] == [
        (1, False),
        (0, False),
        (None, False),
    ]
    await owl.plays("d3")
    assert "d3" in world.group.messages[-2].text


async def test_a_rematch_that_is_withdrawn_leads_back_to_the_last_game(world, web):
    fox = await web.open(world.fox, await world.game_of("/reversi"))
    first = fox.view["match"]
    await fox.taps("⋯", "Resign", "Yes", "Rematch", "Cancel")
    assert (fox.view["match"], fox.view["panel"]) == (first, None)


async def test_a_new_size_on_either_face_shows_on_the_other(world, web):
    board = await world.fox.types("/bandera 4")
    page = await web.open(world.fox, board)
    await page.taps("Size", "3×3")
    assert len(grid(board)) == page.view["grids"][0]["size"] == 3
    await world.fox.taps(board, "📐", "5×5")
    await page.until(lambda: page.view["grids"][0]["size"] == 5)


async def test_a_hint_an_undo_the_rules_and_a_review_with_its_retry(world, web):
    board = await world.fox.types("/gomoku 3")
    page = await web.open(world.fox, board)
    await page.plays("h8")
    await page.taps("Hint")
    assert page.view["hint"] in last_line(board)
    await page.taps("Undo")
    assert page.view["grids"][0]["last"] is None
    assert "five" in (await page.taps("⋯", "Rules")).lower()
    await page.taps("Back")
    for cell in ("a1", "o1", "a15", "o15", "a8", "o8", "h1", "h15"):
        if not page.view["over"]:
            await page.plays(cell)
    posted = len(board.chat.messages)
    await page.taps("Review")
    assert page.view["study"]["mistakes"]
    assert len(board.chat.messages) == posted
    await page.taps("Back")
    assert "study" not in page.view
    await page.taps("Review", "Retry")
    assert (page.view["over"], page.view["panel"], page.view["seat"]) == (False, None, 0)


async def test_the_daily_puzzle_counts_when_it_is_solved_on_the_web(world, web):
    board = await daily(world.fox, "/daily 3")
    page = await web.open(world.fox, board)
    assert not {"💡 Hint", "↩️ Undo"} & set(page.labels)
    taps = solution(board)
    await page.plays(*taps)
    assert world.sql("SELECT taps FROM daily_attempts") == [(len(taps),)]
    assert "Bandera" in await page.taps("Share")


async def test_each_duellist_gets_their_own_half(world, web):
    first = await world.game_of("/bandera 3")
    owl = await web.open(world.owl, first)
    assert [(each["name"], each["you"]) for each in owl.view["players"]] == [("Owl", True)]


@pytest.mark.only("telegram")
async def test_a_challenge_can_be_taken_up_on_the_web(world, web):
    challenge = await world.fox.types("/gomoku", world.group)
    owl = await web.open(world.owl, await world.owl.types("/open", world.group, reply_to=challenge))
    await owl.taps("Join")
    assert (owl.view["seat"], len(owl.view["grids"])) == (1, 1)


async def test_a_press_that_is_sent_again_after_a_restart_is_played_once(world, web):
    page = await web.open(world.fox, await world.fox.types("/bandera 5"))
    tap = page.move("a1")
    await page.press(tap, "the-same-press")
    played = page.view
    await world.restart()
    page = await web.connect({"session": page.session})
    assert await page.press(page.move("a1"), "the-same-press") == ""
    assert page.view == played


async def test_the_page_speaks_each_persons_language(world, web):
    board = await world.game_of("/reversi")
    world.sql("UPDATE players SET chosen_language = 'ru' WHERE name = 'Owl'")
    fox, owl = [await web.open(each, board) for each in (world.fox, world.owl)]
    assert (fox.view["title"], owl.view["title"]) == ("⚫ Reversi", "⚫ Реверси")
