"""The operator's bans, made from the command line while the bot runs."""

import pytest
from typer.testing import CliRunner

from bot.cli import cli
from bot.match import timing
from tests.conversations.playing import alternate
from tests.world import has, last_line


@pytest.fixture
def tabletap(database_url, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.logs.configure", lambda *args, **kwargs: None)

    def run(line, status=0):
        result = CliRunner().invoke(cli, line.split(), env={"DATABASE_URL": database_url})
        assert result.exit_code == status, result.output
        return result.output

    return run


async def test_a_banned_account_can_only_forget_and_its_opponent_can_claim(world, tabletap):
    name, board = world.platform.name, await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    assert tabletap(f"ban {name} @Fox") == f"Banned account {name} {world.fox.id} ('Fox')\n"
    assert "banned" in await world.fox.plays(board, "c3") and "played d6" in board.text
    told = await world.fox.types("/gomoku", world.group)
    assert told is None or told.visible_to == world.fox.id
    for _wait in range(2):
        await world.wait(timing.DAY)
    await world.owl.taps(board, "Claim")
    assert "Owl wins" in board.text

    await world.fox.taps(page := await world.fox.types("/forget"), "Yes, delete")
    assert "has been deleted" in page.text
    assert "banned" in (await world.fox.types("/gomoku")).text
    assert tabletap("bans").endswith(f" account {name} {world.fox.id} (not known to the bot)\n")
    assert not world.sql("SELECT * FROM players WHERE name = 'Fox'")
    tabletap(f"unban {name} {world.fox.id}")
    assert has(await world.fox.types("/gomoku", world.group), "Join")
    assert tabletap("bans") == "Nobody is banned.\n"


async def test_a_banned_chat_covers_its_threads_and_follows_a_move(world, tabletap):
    platform, board = world.platform, await world.game_of("/reversi")
    assert "not known" not in tabletap(f"ban --chat {platform.name} {world.group.id}")
    assert "banned" in await world.fox.plays(board, "f5")
    if world.on_telegram:
        await platform.upgrade(world.group)
    await world.elk.types("/gomoku", platform.topic(world.group))
    if not world.on_telegram:
        other = platform.channel(world.group)
        assert has(await world.elk.types("/rules", other), "Reversi")
        tabletap(f"ban discord {platform._server_id(other)} --chat")
        await world.elk.types("/gomoku", other)
    assert world.sql("SELECT game FROM matches") == [("reversi",)]
    await world.fox.taps(await world.fox.types("/start"), "Continue")
    await world.fox.plays(own := world.fox.chat.messages[-1], "f5")
    assert "played f5" in own.text


async def test_nobody_loses_on_time_for_a_ban_on_their_chat(world, tabletap):
    board = await world.game_of("/reversi 1+0")
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    tabletap(f"ban --chat {world.platform.name} {world.group.id}")
    await world.wait(61)
    assert last_line(board) == "🚫 Called off."
    assert not world.sql("SELECT * FROM results")


@pytest.mark.parametrize("banned", ["account", "chat"])
async def test_the_flag_falls_for_a_banned_account_and_for_whoever_has_gone_on_in_private(world, tabletap, banned):
    board = await world.game_of("/reversi 1+0")
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    await world.fox.taps(await world.fox.types("/start"), "Continue")
    name = world.platform.name
    tabletap(f"ban {name} @Fox" if banned == "account" else f"ban --chat {name} {world.group.id}")
    await world.wait(61)
    assert "Owl wins on time" in last_line(world.fox.chat.messages[-1])


@pytest.mark.only("telegram")
async def test_mistakes_are_named(world, tabletap):
    assert "no platform 'slack'" in tabletap("ban slack 1", 1)
    assert "'@nobody' has not been seen" in tabletap("ban telegram @nobody", 1)
    assert "not the id of a chat" in tabletap("ban telegram games --chat", 1)
    assert "chat telegram -100 is not banned" in tabletap("unban Telegram -100", 1)


@pytest.mark.database("sqlite")
def test_no_database_is_made_for_a_ban(tabletap, tmp_path):
    assert "There is no database" in tabletap("ban telegram 1", 1)
    assert not list(tmp_path.iterdir())
