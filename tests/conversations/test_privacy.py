import asyncio
import threading
from pathlib import Path
from unittest.mock import patch

import pytest

import bot
from bot.games.reversi import engine
from bot.storage import matches
from bot.storage.schema import metadata
from tests.conversations.playing import code_in, daily, forget, invited_game, short_game, solve
from tests.world import button, cell_buttons, grid, last_line


def everything(world, but=None):
    return str([world.sql(f"SELECT * FROM {table}") for table in metadata.tables if table != but])


async def test_nothing_is_deleted_until_the_same_person_confirms(world):
    await short_game(world, loser=world.owl)
    await world.fox.taps(page := await world.fox.types("/settings", world.group), "Delete my data")
    confirm = button(page, "Yes, delete")
    if world.on_telegram:
        assert "for someone else" in await world.owl.presses(page, confirm)
        assert "cannot be undone" in (await world.fox.types("/forget yes", world.group)).text
    await world.fox.taps(page, "Cancel")
    assert world.sql("SELECT name FROM players ORDER BY name") == [("Fox",), ("Owl",)]


async def test_no_trace_of_a_person_is_left_and_opponents_keep_their_games(world, abroad):
    world.fox = fox = world.person("Zorro", "vulpes")
    owl = world.owl
    finished = await short_game(world, loser=owl)
    await solve(fox, await fox.types("/bandera 3", world.group))
    await solve(fox, puzzle := await daily(fox, "/bandera daily 3"))
    await fox.taps(await fox.types("/gomoku watch"), "Pause")
    live, duel = await world.game_of("/gomoku"), await world.game_of("/bandera 3")
    _, theirs = await invited_game(fox, abroad, "/reversi")
    await fox.types("/move f5")
    code = code_in(await fox.types("/gomoku invite"))
    challenge = await owl.types("/battleship", world.group, friend=fox)
    await forget(fox)

    # The chat's flood budget is needed for the reply itself, and goes at the timekeeper's next round.
    at_once = everything(world, but="budgets")
    await world.wait(10)
    stored = (at_once + everything(world)).casefold()
    assert not [trace for trace in ("zorro", "vulpes", str(fox.id), str(fox.chat.id)) if trace in stored]
    for table, rows in (("records", 0), ("daily_attempts", 0), ("ratings", 1), ("results", 4), ("matches", 7)):
        assert world.sql(f"SELECT count(*) FROM {table}") == [(rows,)], table
    assert "Anonymous" in live.text
    assert "Owl wins by resignation" in last_line(live)
    assert "Owl wins the duel" in last_line(duel)
    assert "Lynx wins by resignation" in last_line(theirs)
    assert "Anonymous declined" in challenge.text
    assert "mistyped" in (await world.elk.types(f"/join {code}")).text
    stats = (await owl.types("/stats", world.group)).text
    assert "Reversi · 1421?\nWith people: ❌ 1" in stats
    assert "Zorro" not in stats + (await owl.types("/top", world.group)).text
    await owl.taps(finished, "Replay")
    assert world.group.messages[-1].text.endswith("⚫ Anonymous · ⚪ Owl\nf5d6")
    assert "has left" in await owl.taps(finished, "Rematch")

    await fox.taps(puzzle, "Again")
    assert "no longer stored" in puzzle.text
    assert "someone else's game" in await fox.taps(finished, "Rematch")
    assert "No finished games" in (await fox.types("/stats")).text
    assert cell_buttons(await fox.types("/bandera"))


@pytest.mark.only("telegram")
async def test_a_challenge_to_their_username_goes_even_where_they_never_played(world):
    await world.fox.taps(await world.fox.types("/gomoku @Elk", world.group), "Cancel")
    await world.fox.types("/reversi @Elk", world.group)
    await forget(world.elk)
    assert "elk" not in everything(world).casefold()


async def test_a_rematch_offered_by_someone_who_has_gone_leaves_no_loose_end(world):
    board = await short_game(world, loser=world.owl)
    await world.fox.taps(board, "Rematch")
    offered = world.group.messages[-1]
    await forget(world.fox, world.group)
    assert (last_line(offered), offered.buttons) == ("Anonymous cancelled the challenge.", [])
    assert "has left" in await world.owl.taps(board, "Rematch")


async def test_a_duel_goes_on_after_the_one_who_finished_has_gone(world):
    first = await world.game_of("/bandera 3")
    second = next(message for message in reversed(world.group.messages) if "Owl, in a duel" in message.text)
    await solve(world.fox, first)
    await forget(world.fox)
    await world.wait(4 * 60)
    assert not any("your move" in message.text for message in world.group.messages)
    await solve(world.owl, second)
    assert "Anonymous wins the duel" in second.text
    assert (world.sql("SELECT fate FROM results"), world.sql("SELECT * FROM ratings")) == ([("lost",)], [])


async def test_a_game_can_be_deleted_while_the_computer_thinks(world, monkeypatch):
    fox, thinking, deleted = world.fox, threading.Event(), threading.Event()
    board, page = await fox.types("/reversi"), await fox.types("/forget")
    monkeypatch.setattr(engine, "choose", lambda *_: (thinking.set(), deleted.wait(), "d6")[-1])
    await world.platform.press(fox.user, board, cell_buttons(board)["f5"])
    await asyncio.to_thread(thinking.wait)
    await world.platform.press(fox.user, page, button(page, "Yes, delete"))
    deleted.set()
    await world.settle()
    assert world.sql("SELECT * FROM matches") == []


async def test_an_earlier_request_that_is_delivered_again_does_not_store_the_person_again(world, monkeypatch):
    def recorded(event):
        earlier.append(event)
        return send(event)

    fox, earlier = world.person("Zorro", "vulpes"), []
    send = getattr(world.platform, way_in := "_enqueue" if world.on_telegram else "push")
    with monkeypatch.context() as patch:
        patch.setattr(world.platform, way_in, recorded)
        await fox.plays(await fox.types("/bandera"), "a1")
        await forget(fox)
    await world.restart()
    first = world.platform._last["update_id"] - len(earlier) + 1 if world.on_telegram else None
    for number, event in enumerate(earlier):
        await world.platform.push({"update_id": first + number, **event} if first else event)
    await world.owl.types("/help")
    assert "zorro" not in everything(world).casefold()
    assert world.sql("SELECT * FROM matches") == []
    assert cell_buttons(await fox.types("/bandera"))


@pytest.mark.only("discord")
async def test_a_nickname_is_shown_in_its_own_server_alone(world):
    fox, owl, other_server = world.fox, world.owl, world.platform.group()
    world.platform.nickname(fox.user, world.group, "Zorro")
    elsewhere = await owl.types("/reversi", other_server, friend=fox)
    await fox.taps(elsewhere, "Accept")
    _, invited = await invited_game(fox, owl, "/reversi")
    await solve(fox, await fox.types("/bandera 3", other_server))
    await short_game(world, loser=owl)
    await owl.plays(elsewhere, "f5")
    await owl.types("/board")
    pages = [await owl.types(command, other_server) for command in ("/top", "/records", "/stats")]
    assert [("Fox" in each.text, "Zorro" in each.text) for each in (elsewhere, *pages)] == [(True, False)] * 4
    assert "Zorro" not in "".join(message.text for message in invited.chat.messages)
    assert "1) Zorro" in (await owl.types("/top", world.group)).text
    assert "👤 Zorro" in (await fox.types("/bandera", world.platform.channel(world.group))).text
    world.platform.nickname(fox.user, world.group, None)
    assert "1) Fox" in (await fox.types("/top", world.group)).text
    world.platform.nickname(fox.user, world.group, "Zorro")
    await forget(fox, world.group)
    assert "Zorro" not in everything(world)


@pytest.mark.only("discord")
async def test_a_shared_chat_that_was_stored_as_private_stops_showing_secrets(world):
    chat = world.platform.group_dm()
    board = await world.fox.types("/battleship 1", chat)
    world.sql("UPDATE chats SET private = true, owner_id = 1")
    world.sql("UPDATE boards SET seat = 0")
    await world.fox.taps(board, "Shuffle")
    assert ["🚢" in "".join(grid(message)) for message in chat.messages if not message.visible_to] == [False]
    assert "private chat" in (await world.fox.types("/battleship invite", chat)).text


@pytest.mark.only("telegram")
@pytest.mark.parametrize("command", ["/reversi", "/start", "/daily", "/rules"])
async def test_an_anonymous_admin_is_warned_before_any_button_names_them(world, command):
    page = await world.fox.types(command, world.group, anonymous=True)
    assert page.text.endswith("Pressing a button shows your own name to this chat.")
    assert "Fox" not in page.text


def test_the_privacy_page_names_every_table():
    page = (Path(bot.__file__).parents[1] / "docs" / "privacy.md").read_text("utf-8")
    assert [table for table in metadata.tables if f"`{table}`" not in page] == []


async def test_a_rematch_that_crosses_the_opponents_erasure_leaves_no_challenge_to_them(world):
    board, page = await short_game(world, loser=world.owl), await world.fox.types("/forget")
    await world.wait(2)
    await asyncio.gather(
        world.platform.press(world.owl.user, board, button(board, "Rematch")),
        world.platform.press(world.fox.user, page, button(page, "Yes, delete")),
    )
    await world.settle()
    assert world.sql("SELECT id FROM matches WHERE status = 'challenge'") == []
    assert "has left" in await world.owl.taps(board, "Rematch")


async def test_a_board_whose_match_is_erased_while_it_is_read_is_dropped_quietly(world, caplog):
    board = await world.fox.types("/bandera 5")
    with patch("bot.delivery.board_updates.drawing", side_effect=matches.Erased(1)):
        await world.fox.taps(board, "⋯")
    assert board.edits == 0 and not [each for each in caplog.records if each.levelname == "ERROR"]
