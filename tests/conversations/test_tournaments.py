from tests.conversations.tournaments import board_of, pings, press, resigns, rest, results, started, table
from tests.world import has, labels


async def test_an_arena_pairs_players_as_they_finish_and_ends_with_a_podium(world):
    fox, owl, elk = world.fox, world.owl, world.elk
    message = await started(world, "reversi arena 5+3 10m", fox, owl)
    await press(elk, message, "Join")
    await resigns(world, owl)
    assert labels(board_of(world, owl))[:3] == ["📊 Standings", "⏸️ Pause", "▶️ Go on"]
    assert "paused" in await owl.taps(board_of(world, owl), "Pause")
    await rest(world)
    assert [len(pings(world, each)) for each in (fox, owl, elk)] == [2, 1, 1]
    assert "You are playing Elk" in await fox.taps(message, "My place")
    await resigns(world, elk)
    await fox.taps(message, "Leave")
    await rest(world, 600)
    await rest(world)
    assert table(message) == ["🥇 Fox · 4", "2) Owl · 0", "2) Elk · 0"]
    assert not has(message, "Join")
    assert (await results(elk, message))[0]["games"] == "won as first against 2; won as second against 3"
