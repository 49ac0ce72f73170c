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
    await world.owl.taps(board, "Decline")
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
