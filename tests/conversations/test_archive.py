"""`/games`."""

import re

import pytest

from bot.screens import archive
from tests.conversations.playing import WIPEOUT, alternate, resign
from tests.standins.chat import Button
from tests.world import button, grid, has


def listed(page):
    """Its games, without their numbers and dates."""
    return re.findall(r"^\d\) (.*) · \w+ \d+, \d{4}$", page.text, re.MULTILINE)


async def test_games_are_listed_newest_first_and_each_opens_its_board_review_and_replay(world):
    fox = world.fox
    assert "No games" in (await fox.types("/games")).text
    await alternate(fox, world.owl, await world.game_of("/reversi"), WIPEOUT)
    await fox.taps(await fox.types("/bandera 4"), "📐", "3×3")
    await fox.types("/gomoku", world.group, friend=world.elk)
    await fox.types("/gomoku 1")
    await fox.taps(page := await fox.types("/stats"), "My games")
    assert listed(page) == ["▶️ Gomoku · 🤖 1", "▶️ Bandera · 3×3", "✅ Reversi · Owl"]
    assert listed(await world.owl.types("/games")) == ["❌ Reversi · Fox"]
    await fox.taps(page, "3) Board")
    assert len(grid(fox.chat.messages[-1])) == 8
    for label in ("Review", "Replay"):
        await fox.taps(page, label)
        assert (label in fox.chat.messages[-1].text, bool(fox.chat.messages[-1].picture)) == (True, True)


async def test_pages_turn_and_filters_narrow_them(world, monkeypatch):
    monkeypatch.setattr(archive, "GAMES_A_PAGE", 2)
    fox = world.fox
    await world.game_of("/bandera 3")
    await world.game_of("/gomoku")
    for level in (1, 2, 3):
        await fox.types(f"/gomoku {level}")
    page, seen = await fox.types("/games"), []
    for label in ("▶️", "▶️", "▶️", "◀️", "⏮️", "◀️", "⏭️"):
        await fox.taps(page, label)
        seen.append("".join(each[-1] for each in listed(page)))
    assert seen == ["1l", "l", "l", "1l", "32", "32", "ll"]
    await fox.taps(page, "Anyone", "Owl")
    assert (listed(page), has(page, "👤 Owl")) == (["▶️ Gomoku · Owl", "▶️ Bandera · Owl"], True)
    await fox.taps(page, "All games", "Bandera")
    assert listed(page) == ["▶️ Bandera · Owl"]
    await fox.taps(page, "Owl", "No person")
    assert listed(page) == []
    assert len(listed(await fox.types("/games", friend=world.owl))) == 2


@pytest.mark.only("telegram")
async def test_a_game_and_an_opponent_can_be_typed(world):
    await world.game_of("/reversi")
    await world.game_of("/gomoku")
    assert listed(await world.fox.types("/games Reversi, @Owl")) == ["▶️ Reversi · Owl"]
    assert "no game with them" in (await world.fox.types("/games @elk")).text
    assert "no such game" in (await world.fox.types("/games chess")).text


async def test_a_group_is_shown_nothing_from_other_chats(world):
    fox, elsewhere = world.fox, world.platform.group()
    await world.elk.taps(await fox.types("/reversi", elsewhere, friend=world.elk), "Accept")
    await fox.types("/bandera 4")
    await world.game_of("/gomoku")
    page = await fox.types("/games", world.group)
    assert listed(page) == ["▶️ Gomoku · Owl"]
    await fox.taps(page, "Anyone")
    assert (has(page, "Owl"), has(page, "Elk")) == (True, False)
    ((elk,),) = world.sql("SELECT id FROM players WHERE name = 'Elk'")
    await fox.presses(page, Button("", re.sub(r"o\d+$", f"o{elk}", button(page, "Owl").data)))
    assert (listed(page), has(page, "Elk")) == ([], False)


async def test_forgetting_empties_the_list_and_leaves_the_opponents(world):
    await alternate(world.fox, world.owl, board := await world.game_of("/gomoku"), ["h8", "h9"])
    await resign(world.fox, board)
    await world.fox.taps(board, "Review")
    await world.fox.types("/gomoku watch")
    await world.fox.taps(await world.fox.types("/forget"), "Yes")
    assert listed(await world.owl.types("/games")) == ["✅ Gomoku · Anonymous"]
    assert world.sql("SELECT count(*) FROM archive") == [(1,)]
    assert world.sql("SELECT count(reader_id) FROM boards") == [(0,)]
