import pytest

from tests.conversations.playing import invited_game
from tests.world import button, has, last_line

DAY = 24 * 3600


def reminders(world):
    return [message for message in world.group.messages if "⏰" in message.text]


async def test_a_silent_player_is_reminded_once_and_can_then_lose(world):
    board = await world.game_of("/reversi")
    await world.wait(165)
    assert reminders(world) == []
    await world.wait(20)
    assert [message.pinged for message in reminders(world)] == [{world.fox.id}]
    assert "10 minutes" in reminders(world)[0].text
    await world.wait(590)
    assert not has(board, "Claim")
    await world.wait(15)
    assert "Only the player who is waiting" in await world.fox.taps(board, "Claim")
    await world.owl.taps(board, "Claim")
    assert last_line(board) == "🏆 ⚪ Owl wins on time."
    assert len(reminders(world)) == 1


async def test_a_late_move_still_counts_until_the_win_is_claimed(world):
    board = await world.game_of("/reversi")
    await world.wait(185)
    await world.wait(605)
    claim = button(board, "Claim")
    await world.fox.plays(board, "d3")
    assert "still has time" in await world.owl.presses(board, claim)


async def test_the_ten_minutes_start_when_the_reminder_is_delivered(world):
    board = await world.game_of("/reversi")
    world.platform.fail("blocked")
    await world.wait(185)
    await world.wait(3600)
    assert reminders(world) == []
    await world.owl.taps(board, "⋯", "Back")
    assert len(reminders(world)) == 1
    await world.wait(580)
    assert not has(board, "Claim")
    await world.wait(25)
    assert has(board, "Claim")


async def test_time_while_the_bot_was_down_does_not_count(world):
    await world.game_of("/reversi")
    await world.wait(100)
    await world.restart(after=DAY)
    await world.wait(60)
    assert reminders(world) == []
    await world.wait(30)
    assert len(reminders(world)) == 1


async def test_a_slow_game_waits_a_day_and_then_two(world):
    board = await world.fox.types("/reversi", world.group)
    await world.fox.taps(board, "Slow")
    await world.owl.taps(board, "Join")
    await world.wait(DAY - 60)
    assert reminders(world) == []
    await world.wait(120)
    assert "2 days" in reminders(world)[0].text
    await world.wait(2 * DAY - 60)
    assert not has(board, "Claim")
    await world.wait(120)
    assert has(board, "Claim")


async def test_the_computer_waits_for_ever(world):
    board = await world.fox.types("/reversi 1", world.group)
    await world.wait(30 * DAY)
    assert world.group.messages == [board]


async def test_a_player_who_makes_an_offer_is_not_silent_but_cannot_stall_that_way(world):
    board = await world.game_of("/reversi")
    await world.wait(185)
    await world.wait(500)
    await world.fox.taps(board, "Draw")
    await world.wait(185)
    assert not has(board, "Claim")
    await world.owl.taps(board, "⋯", "Decline")
    await world.fox.taps(board, "Draw")
    await world.wait(605)
    assert has(board, "Claim")


async def test_time_while_the_platform_was_out_of_reach_does_not_count(world, monkeypatch):
    async def is_connected(self):
        return not down

    monkeypatch.setattr("bot.adapters.telegram.adapter.TelegramAdapter.is_connected", is_connected)
    monkeypatch.setattr("bot.adapters.discord.adapter.DiscordAdapter.is_connected", is_connected)
    await world.restart()
    down = False
    await world.game_of("/reversi")
    down = True
    await world.wait(3600)
    down = False
    await world.wait(150)
    assert reminders(world) == []
    await world.wait(40)
    assert len(reminders(world)) == 1


async def test_time_while_the_machine_was_suspended_does_not_count(world):
    board = await world.game_of("/reversi")
    await world.wait(185)
    await world.suspend(11 * 60)
    assert not has(board, "Claim")
    await world.wait(580)
    assert not has(board, "Claim")
    await world.wait(25)
    assert has(board, "Claim")


@pytest.mark.parametrize("step", [-3600, 3600])
async def test_setting_the_system_clock_changes_no_wait_and_holds_up_no_player(world, step):
    board, puzzle = await world.game_of("/reversi"), await world.elk.types("/bandera")
    await world.elk.plays(puzzle, "a1")
    await world.wait(185)
    world.clock.error = step
    await world.suspend(5)
    began = world.clock.time
    assert await world.elk.plays(puzzle, "c3") == ""
    assert ("2 taps" in puzzle.text, world.clock.time - began < 5) == (True, True)
    await world.wait(570)
    assert not has(board, "Claim")
    await world.wait(40)
    assert has(board, "Claim")


async def in_private(person):
    await person.taps(await person.types("/start"), "Continue")
    return person.chat.messages[-1]


async def test_a_silent_player_can_be_beaten_in_private_once_the_bot_is_out_of_the_group(world):
    await world.game_of("/reversi")
    foxes, owls = await in_private(world.fox), await in_private(world.owl)
    world.platform.shut_out(world.group)
    await world.fox.plays(foxes, "f5")
    await world.wait(185)
    assert world.owl.chat.messages[-1].pinged == {world.owl.id}
    await world.wait(605)
    await world.fox.taps(foxes, "Claim")
    assert "Fox wins on time" in last_line(owls)


async def test_a_reminder_that_the_group_cannot_take_goes_to_the_players_own_chat_with_the_board(world):
    await world.fox.types("/help")
    await world.game_of("/reversi slow")
    world.platform.shut_out(world.group)
    await world.wait(DAY + 5)
    board, reminder = world.fox.chat.messages[-2:]
    assert (last_line(board), reminder.pinged) == ("⚫ Fox to move", {world.fox.id})


async def test_a_player_whom_nothing_can_reach_has_two_days(world):
    await world.game_of("/reversi")
    owls = await in_private(world.owl)
    await world.restart()
    world.platform.shut_out(world.group)
    await world.wait(185)
    await world.wait(2 * DAY - 60)
    assert not has(owls, "Claim")
    await world.wait(65)
    await world.owl.taps(owls, "Claim")
    assert "Owl wins on time" in last_line(owls)


@pytest.mark.only("telegram")
@pytest.mark.parametrize("loss", ["delete_topic", "close_topic"])
async def test_a_game_whose_topic_is_gone_goes_on_in_the_group(world, loss):
    topic = world.platform.topic(world.group)
    await world.owl.taps(await world.fox.types("/reversi", topic), "Join")
    getattr(world.platform, loss)(topic)
    await world.wait(185)
    board, reminder = world.group.messages
    assert reminder.pinged == {world.fox.id}
    await world.wait(605)
    await world.owl.taps(board, "Claim")
    assert "Owl wins on time" in last_line(board)


async def test_shuffling_a_fleet_does_not_put_off_the_wait(world):
    board = await world.game_of("/battleship")
    await world.owl.taps(board, "Ready")
    for _ in range(9):
        await world.fox.taps(board, "Shuffle")
        await world.wait(100)
    await world.owl.taps(board, "Claim")
    assert "Owl wins on time" in last_line(board)


async def test_two_silent_players_are_offered_no_claim_until_one_of_them_is_ready(world):
    board = await world.game_of("/battleship")
    await world.wait(185)
    await world.wait(605)
    assert (has(board, "Claim"), "claim" in board.text) == (False, False)
    await world.owl.taps(board, "Ready")
    await world.wait(185)
    await world.wait(605)
    await world.owl.taps(board, "Claim")
    assert "Owl wins on time" in last_line(board)


@pytest.mark.only("discord")
async def test_time_while_no_worker_has_the_players_shard_does_not_count(world):
    board = await world.game_of("/reversi")
    await world.wait(185)
    world.settings |= {"discord_shard_count": 2, "discord_shards": "0"}
    await world.restart()
    await world.wait(3600)
    assert world.sql("SELECT count(*) FROM events WHERE kind = 'wait'") == [(0,)]
    world.settings |= {"discord_shard_count": None, "discord_shards": None}
    await world.restart()
    await world.wait(605)
    assert has(board, "Claim")


async def test_time_while_the_bot_has_no_token_for_a_players_platform_does_not_count(world, abroad):
    own, _ = await invited_game(world.fox, abroad, "/reversi")
    await world.fox.plays(own, "f5")
    await world.wait(185)
    await world.stop()
    await world.platforms.pop().stop()
    await world.start()
    await world.wait(3600)
    assert not has(own, "Claim")


@pytest.mark.logs_errors
async def test_time_while_the_database_takes_heartbeats_but_no_moves_does_not_count(world):
    board = await world.game_of("/reversi")
    await world.wait(185)
    world.sql("ALTER TABLE events RENAME TO hidden")
    assert "try again" in await world.fox.plays(board, "d3")
    await world.wait(900)
    world.sql("ALTER TABLE hidden RENAME TO events")
    await world.wait(65)
    assert not has(board, "Claim")
    await world.wait(605)
    assert has(board, "Claim")
