"""The computer's level: where it starts, how it is remembered, and the next one up or down."""

import pytest

from tests.conversations.playing import WIPEOUT, forget, resign
from tests.world import has


async def test_the_level_is_remembered_for_each_player_and_game_until_they_are_forgotten(world):
    fox = world.fox
    await fox.taps(await fox.types("/reversi"), "Level", "🤖 2")
    await world.restart()
    assert "Level 2" in (await fox.types("/reversi")).text
    assert "Level 1" in (await world.owl.types("/reversi")).text
    await fox.taps(challenge := await fox.types("/reversi", world.group), "Play the computer")
    assert "Level 2" in challenge.text
    await fox.types("/gomoku")
    assert world.sql("SELECT level FROM seats WHERE level > 0 ORDER BY match_id")[-1] == (1,)
    await forget(fox)
    assert not world.sql("SELECT 1 FROM players WHERE CAST(levels AS TEXT) <> '{}'")


async def test_the_queue_offers_the_computer_at_the_players_level(world):
    await world.fox.types("/reversi 3")
    waiting = await world.fox.types("/play reversi")
    await world.wait(61)
    await world.fox.taps(waiting, "Play the computer")
    assert "Level 3" in world.fox.chat.messages[-1].text


@pytest.mark.only("telegram")
async def test_the_final_board_offers_the_next_level_up_after_a_win_and_down_after_a_loss(world, monkeypatch):
    fox, replies = world.fox, iter(WIPEOUT[1::2])
    with monkeypatch.context() as patch:
        patch.setattr("bot.games.reversi.engine.choose", lambda *_: next(replies))
        await fox.plays(won := await fox.types("/reversi"), *WIPEOUT[::2])
    await fox.taps(won, "⬆️ Try level 2")
    harder = fox.chat.messages[-1]
    assert "Level 2" in harder.text and "Level 2" in (await fox.types("/reversi")).text
    await resign(fox, harder)
    await fox.taps(harder, "⬇️ Try level 1")
    await resign(fox, easier := fox.chat.messages[-1])
    assert has(easier, "Rematch") and not has(easier, "Try level")
    assert "Level 1" in (await fox.types("/reversi")).text
