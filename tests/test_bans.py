"""The operator's bans, made from the command line while the bot runs."""

import pytest
from typer.testing import CliRunner

from bot.cli import cli
from bot.match import timing
from tests.conversations.playing import alternate
from tests.conversations.tournaments import board_of, rest, started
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


@pytest.mark.parametrize("lifted", [False, True])
@pytest.mark.parametrize("in_a_thread", [False, True])
async def test_nobody_loses_on_time_for_a_ban_on_their_chat(world, tabletap, lifted, in_a_thread):
    whole = f"--chat {world.platform.name} {world.group.id}"
    if in_a_thread:
        world.group = world.platform.topic(world.group)
    board = await world.game_of("/reversi 1+0")
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    await world.fox.taps(await world.fox.types("/start"), "Continue")
    tabletap(f"ban {whole}")
    assert "/start in private" in await world.fox.plays(board, "c3")
    if lifted:
        tabletap(f"unban {whole}")
    await world.wait(61)
    assert last_line(board) == "🚫 Called off."
    assert not world.sql("SELECT * FROM results")


async def test_a_ban_that_held_nobody_up_leaves_the_game_alone(world, tabletap):
    board = await world.game_of("/reversi 1+0")
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    for command in ("ban", "unban"):
        tabletap(f"{command} --chat {world.platform.name} {world.group.id}")
        await world.wait(10)
    await world.fox.plays(board, "c3")
    assert "played c3" in board.text


@pytest.mark.parametrize("with_its_chat", [False, True])
async def test_a_banned_accounts_flag_falls(world, tabletap, with_its_chat):
    board = await world.game_of("/reversi 1+0")
    await alternate(world.fox, world.owl, board, ["f5", "d6"])
    tabletap(f"ban {world.platform.name} @Fox")
    if with_its_chat:
        tabletap(f"ban --chat {world.platform.name} {world.group.id}")
    assert "banned" in await world.fox.plays(board, "c3")
    await world.wait(61)
    assert "Owl wins on time" in last_line(board)


@pytest.mark.only("discord")
@pytest.mark.parametrize("terms", ["league 1h", "arena 1+0 30m"])
async def test_a_banned_chats_tournament_is_cancelled(world, tabletap, terms):
    await started(world, f"reversi {terms}", world.fox, world.owl)
    board = board_of(world, world.fox)
    first, second = (world.fox, world.owl) if "Fox" in last_line(board).partition("⏳")[0] else (world.owl, world.fox)
    await alternate(first, second, board, ["f5", "d6"])
    assert "played d6" in board.text
    tabletap(f"ban --chat discord {world.group.id}")
    assert "banned" in await first.plays(board, "c3")
    await world.wait(3601)
    await rest(world)
    assert world.sql("SELECT stage FROM tournaments") == [("cancelled",)]
    assert world.sql("SELECT status FROM matches") == [("finished",)]
    assert not world.sql("SELECT * FROM results")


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
