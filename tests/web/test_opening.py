"""The ways in, and who is kept out."""

import json
from urllib.parse import urlencode

import pytest

from bot.adapters.web.credentials import signed_fields
from bot.errors import Refusal
from tests.conversations.playing import daily, forget
from tests.web.client import hello_for, init_data
from tests.world import button, has

SPENT, ENDED, NOT_YOURS, FORGED = "has been used", "time is up", "You cannot open that game", "I cannot tell"


async def test_without_an_address_nothing_mentions_the_web_board(world):
    assert not has(await world.fox.types("/reversi"), "🌐")
    await world.fox.taps(topic := await world.fox.types("/help"), "During a game")
    assert "/board" in topic.text and "/open" not in topic.text
    if world.on_telegram:
        assert (await world.fox.types("/open")).text == "This bot has no web board."


async def test_the_command_is_listed_and_opens_the_latest_game(world, web):
    await world.fox.types("/reversi")
    await world.fox.taps(topic := await world.fox.types("/help"), "During a game")
    assert "/open" in topic.text
    assert "'open'" in str(world.platform.commands)
    page = await web.open(world.fox, await world.fox.types("/open"))
    assert (page.view["game"], page.view["seat"]) == ("reversi", 0)


@pytest.mark.only("discord")
async def test_a_link_is_private_works_once_and_lapses(world, web):
    board = await world.game_of("/gomoku")
    hello = await hello_for(world.fox, board)
    message = world.group.messages[-1]
    assert (message.visible_to, button(message, "Open").data) == (
        world.fox.id,
        f"https://games.test/#link={hello['link']}",
    )
    page = await web.connect(hello)
    assert page.view["seat"] == 0
    assert SPENT in (await web.connect(hello)).refusal
    stored = str(world.sql("SELECT * FROM web_sessions"))
    assert (hello["link"] in stored, page.session in stored) == (False, False)
    late = await hello_for(world.fox, board)
    world.clock.time += 601
    assert SPENT in (await web.connect(late)).refusal
    assert ENDED in (await web.connect({"session": hello["link"]})).refusal


async def test_a_session_lapses_a_day_after_its_page_last_connected(world, web):
    page = await web.open(world.fox, await world.fox.types("/reversi"))
    for _ in range(2):
        await world.wait(23 * 3600)
        page = await web.connect({"session": page.session})
        assert page.view
    await world.wait(24 * 3600)
    await page.until(lambda: page.refusal)
    assert ENDED in page.refusal
    assert world.sql("SELECT id FROM boards WHERE state = 'web'") == []


async def test_forgetting_ends_every_session(world, web):
    board = await world.game_of("/reversi")
    finished = await world.fox.types("/gomoku")
    await world.fox.taps(finished, "⋯", "Resign", "Yes")
    pages = [await web.open(world.fox, each) for each in (board, finished)]
    unused, owl = await hello_for(world.fox, board), await web.open(world.owl, board)
    await forget(world.fox)
    for page in pages:
        await page.until(lambda page=page: page.refusal)
        assert ENDED in page.refusal
        assert ENDED in (await web.connect({"session": page.session})).refusal
    assert (await web.connect(unused)).view is None
    await owl.catch_up()
    assert (owl.view["won"], owl.view["players"][0]["name"]) == (True, "Anonymous")
    assert "Fox" not in str(world.sql("SELECT * FROM players"))


def test_the_signature_agrees_with_a_published_example():
    signed = {"auth_date": "1650385342", "user": '{"id":42,"first_name":"Test"}', "query_id": "test"}
    signed["hash"] = "46d2ea5e32911ec8d30999b56247654460c0d20949b6277af519e76271182803"
    assert signed_fields(urlencode(signed), b"42:TEST") == signed
    for data, token in ((signed | {"query_id": "tests"}, b"42:TEST"), (signed, b"43:TEST"), (signed, None)):
        with pytest.raises(Refusal):
            signed_fields(urlencode(data), token)


@pytest.mark.only("telegram")
async def test_a_mini_app_needs_fresh_signed_data_of_someone_who_may_see_the_game(world, web):
    fox, elk = world.fox, world.elk
    private, shared = await fox.types("/battleship"), await world.game_of("/gomoku")
    assert button(private, "🌐").data.startswith("https://games.test/?open=")
    own, of_group = await hello_for(fox, private), await hello_for(fox, shared)
    swapped = init_data(elk).replace(f"%3A+{elk.id}%2C", f"%3A+{fox.id}%2C")
    assert str(fox.id) in swapped
    for hello, reason in (
        (own | {"telegram": init_data(fox, token="1:another")}, FORGED),
        (own | {"telegram": swapped}, FORGED),
        ({"open": own["open"]}, FORGED),
        (own | {"telegram": "hash=é"}, FORGED),
        (own | {"telegram": init_data(fox, age=601)}, SPENT),
        (own | {"telegram": init_data(elk)}, NOT_YOURS),
        (of_group | {"telegram": init_data(elk)}, NOT_YOURS),
        ({"telegram": init_data(elk, start_param=f"{of_group['open']}-{'0' * 20}")}, NOT_YOURS),
        ({"telegram": init_data(fox), "open": "9" * 30}, NOT_YOURS),
    ):
        assert reason in (await web.connect(hello)).refusal
    assert NOT_YOURS in (await elk.types(f"/start open{of_group['open']}")).text
    assert NOT_YOURS in (await elk.types(f"/open {own['open']}", world.group)).text
    assert (await web.connect(own)).view["seat"] == 0
    assert SPENT in (await web.connect(own)).refusal


@pytest.mark.only("telegram")
async def test_with_a_main_app_a_group_opens_it_in_one_tap(world, web):
    world.platform.has_main_app = True
    await world.restart()
    board = await world.game_of("/gomoku")
    assert button(board, "🌐").data.startswith(f"https://t.me/{world.platform.me.username}?startapp=")
    pages = [await web.open(each, board) for each in (world.owl, world.elk)]
    assert [page.view["seat"] for page in pages] == [1, None]
    assert world.elk.chat.messages == []


async def test_a_chats_button_cannot_reach_a_web_board(world, web):
    board = await world.game_of("/reversi")
    fox = await web.open(world.fox, board)
    forged = type(button(board, "⋯"))("⋯", fox.buttons[-2]["data"])
    assert "does not work here" in await world.owl.presses(board, forged)
    await fox.catch_up()
    assert fox.view["panel"] is None


@pytest.mark.only("discord")
async def test_nobody_can_watch_a_daily_attempt(world, web):
    await daily(world.fox, chat=world.group)
    ((number,),) = world.sql("SELECT id FROM boards")
    board = await world.owl.types("/reversi", world.group)
    assert NOT_YOURS in await world.owl.presses(board, type(board.buttons[0])("🌐", f"/open {number}"))


async def test_the_hidden_fleet_changes_no_byte_that_others_receive(world, web):
    board = await world.game_of("/battleship")
    fox, owl, elk = [await web.open(each, board) for each in (world.fox, world.owl, world.elk)]

    async def seen():
        for page in (owl, elk):
            await page.catch_up()
        version = owl.view["version"]
        return [json.dumps(page.view | {"version": 0}).replace(f".{version}.", ".") for page in (owl, elk)]

    before, fleet = await seen(), fox.view["grids"][0]["ships"]
    await fox.taps("Shuffle")
    assert fox.view["grids"][0]["ships"] != fleet
    assert await seen() == before
    await fox.taps("Ready")
    await owl.taps("Ready")
    before = await seen()
    ((sequence, position),) = world.sql("SELECT sequence, position FROM events ORDER BY sequence DESC LIMIT 1")
    ((first,),) = world.sql("SELECT position FROM events WHERE sequence = 0")
    swapped, earlier = json.loads(position), json.loads(first)
    swapped["seas"][0]["ships"] = earlier["seas"][0]["ships"]
    assert swapped != json.loads(position)
    world.sql(f"UPDATE events SET position = '{json.dumps(swapped)}' WHERE sequence = {sequence}")
    owl, elk = [await web.connect({"session": page.session}) for page in (owl, elk)]
    assert await seen() == before
