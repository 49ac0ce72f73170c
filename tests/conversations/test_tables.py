"""The tables of `/top` and `/records`, and the daily puzzle's place among everyone."""

from datetime import UTC, datetime

import pytest

from tests.conversations.playing import daily, invited_game, resign, short_game, solve
from tests.world import has


def rows(page):
    return [line for line in page.text.splitlines() if line[:1].isdigit()]


def add_strangers(world, count):
    """Members of the group, with the ids from 1001, who have Fox's daily attempt and beat everyone at everything."""
    (chat,) = world.sql("SELECT id FROM chats WHERE NOT private")[0]
    for n in range(1001, 1001 + count):
        world.sql(
            "INSERT INTO players (id, platform, user_id, name, client_language, sizes) "
            f"VALUES ({n}, 'other', '{n}', 'Ace{n}', 'en', '{{}}')"
        )
    aces = "FROM players WHERE platform = 'other'"
    world.sql(f"INSERT INTO members SELECT {chat}, id {aces}")
    world.sql(f"INSERT INTO ratings SELECT id, 'reversi', id - 950, 1, 50 {aces}")
    world.sql(f"INSERT INTO records SELECT {chat}, id, 'bandera', 5, '', 999000 + id, 0 {aces}")
    won = f"(SELECT min(match_id) FROM results), id, 'reversi', id, NULL, 'won', false, true, {world.clock.now()}"
    world.sql(f"INSERT INTO results SELECT {won} {aces}")


async def test_a_period_counts_this_chat_s_games_since_it_began(world):
    await short_game(world, world.owl)
    await world.owl.taps(await world.game_of("/gomoku"), "⋯", "Resign", "Yes")
    here, world.group = world.group, world.platform.group()
    await short_game(world, world.fox)
    await resign(world.fox, await world.fox.types("/reversi 1", here))

    page = await world.fox.types("/top", here)
    await world.fox.taps(page, "This week")
    assert rows(page) == ["1) Fox · ✅ 2", "2) Owl · ❌ 2"]
    await world.fox.taps(page, "Gomoku", "This month")
    assert rows(page) == ["1) Fox · ✅ 1", "2) Owl · ❌ 1"] and has(page, "This month ✓")
    await world.fox.taps(page, "All games")

    today = datetime.fromtimestamp(world.clock.now(), UTC).date()
    first, monday = today.replace(day=1), today.fromisocalendar(*today.isocalendar()[:2], 1)
    for label, day in ("This month", first), ("This week", monday):
        began = datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()
        world.sql(f"UPDATE results SET at = CASE game WHEN 'gomoku' THEN {began} ELSE {began - 1} END")
        await world.fox.taps(page, label)
        assert f"Since {day:%b} {day.day}, {day.year}" in page.text and rows(page) == ["1) Fox · ✅ 1", "2) Owl · ❌ 1"]


@pytest.mark.only("telegram")
async def test_a_period_is_read_as_people_type_it_and_a_private_chat_counts_invited_games(world):
    fox, _owl = await invited_game(world.fox, world.owl, "/reversi")
    await resign(world.fox, fox)
    for typed in ("week", "Reversi, WEEKLY", "this month reversi"):
        assert rows(await world.owl.types(f"/top {typed}")) == ["1) Owl · ✅ 1", "2) Fox · ❌ 1"]
    assert "no such game" in (await world.owl.types("/top year")).text


async def test_every_table_shows_your_own_row(world):
    await short_game(world, world.fox)
    await solve(world.fox, await world.fox.types("/bandera 5", world.group))
    add_strangers(world, 12)
    page = await world.fox.types("/top", world.group)
    assert [row.split(" ·")[0] for row in rows(page)] == ["1) Ace1012", "2) Ace1011", "3) Ace1010", "14) Fox"]
    await world.fox.taps(page, "This week")
    assert len(rows(page)) == 11 and rows(page)[-1] == "14) Fox · ❌ 1"
    assert "place 13" in (await world.fox.types("/records", world.group)).text
    assert len(rows(await world.elk.types("/top", world.group))) == 3


@pytest.mark.only("discord")
async def test_a_server_has_one_table(world):
    main, other = world.group, world.platform.channel(world.group)
    await short_game(world, world.owl)
    world.group = world.platform.topic(other)
    await short_game(world, world.owl)
    await solve(world.elk, await world.elk.types("/bandera 5", world.group))
    page = await world.elk.types("/top", other)
    assert [row[:6] for row in rows(page)] == ["1) Fox", "2) Owl"]
    await world.elk.taps(page, "This week")
    assert rows(page) == ["1) Fox · ✅ 2", "2) Owl · ❌ 2"]
    assert "Elk" in (await world.fox.types("/records", main)).text
    assert not rows(await world.elk.types("/top", world.platform.group()))


async def test_the_daily_puzzle_gives_a_place_among_everyone_and_names_no_stranger(world, abroad):
    first = await daily(abroad)
    taps = await solve(abroad, first)
    assert "Place 1 of 1" in first.text
    world.sql(f"UPDATE daily_attempts SET taps = {taps - 1}")
    await daily(world.elk)
    await solve(world.owl, await daily(world.owl))
    await solve(world.fox, board := await daily(world.fox))
    assert "Place 2 of 3" in board.text and "Lynx" not in board.text and "Owl" not in board.text
    assert "Fox: 🌍 Place 2 of 3" in (await world.fox.types("/daily", world.group)).text
