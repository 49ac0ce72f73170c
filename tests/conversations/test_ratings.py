import pytest
from openskill.models import PlackettLuce

from tests.conversations.playing import WIPEOUT, alternate, invited_game, resign, short_game, solution, solve
from tests.world import last_line


async def test_the_final_board_shows_each_change_and_the_head_to_head_score(world):
    model = PlackettLuce()
    (fox,), (owl,) = model.rate([[model.rating()], [model.rating()]])
    gain = round(30 * (fox.mu - 25))
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT)
    assert f"⚔️ Fox 1–0 Owl\n📈 Fox {1500 + gain}? (+{gain})\n📉 Owl {1500 - gain}? (−{gain})\n" in board.text

    (fox,), (owl,) = model.rate([[fox], [owl]], ranks=[1, 1])
    await world.owl.taps(board, "Rematch")
    await world.fox.taps(board := world.group.messages[-1], "Accept")
    await alternate(world.owl, world.fox, board, ["f5", "d6"])
    await world.owl.taps(board, "Draw")
    await world.fox.taps(board, "✅ Draw")
    assert f"⚔️ Owl 0–1 Fox · 1 draw\n📈 Owl {round(1500 + 30 * (owl.mu - 25))}?" in board.text


async def test_each_game_has_its_own_ratings_and_top_ranks_this_chat_alone(world):
    await short_game(world, loser=world.fox)
    here, world.group = world.group, world.platform.group()
    board = await world.elk.types("/gomoku", world.group, friend=world.fox)
    await world.fox.taps(board, "Accept")
    await alternate(world.elk, world.fox, board, ["h8", "h9"])
    await resign(world.fox, board)
    assert "Elk 1579? (+79)" in board.text

    await world.owl.taps(page := await world.owl.types("/start", here), "More", "Top")
    assert "Reversi\n1) Owl · 1579?\n2) Fox · 1421?\n\n⭐ Gomoku\n1) Fox · 1421?\n" in page.text
    assert "Elk" not in page.text
    await world.owl.taps(page, "Gomoku")
    assert "Owl" not in page.text
    stats = (await world.fox.types("/stats", here)).text
    assert "❌ Gomoku · a person · Jan 15, 2027\n❌ Reversi · Owl · Jan 15, 2027" in stats
    assert "Owl" not in (await world.fox.types("/stats")).text
    assert "No ratings yet" in (await world.fox.types("/top", world.platform.group())).text


async def test_a_game_that_ends_before_both_have_moved_is_unrated(world):
    board = await world.game_of("/reversi")
    await world.fox.plays(board, "f5")
    await resign(world.owl, board)
    assert "Unrated: it ended before both had moved" in board.text
    assert world.sql("SELECT * FROM ratings") == []


async def test_an_invited_game_is_unrated(world):
    fox_board, owl_board = await invited_game(world.fox, world.owl, "/reversi")
    await world.fox.plays(fox_board, "f5")
    await world.owl.plays(owl_board, "d6")
    await resign(world.owl, owl_board)
    assert "Fox 1–0 Owl\nUnrated: an invited game" in fox_board.text
    assert world.sql("SELECT * FROM ratings") == []


async def test_a_pair_has_ten_rated_games_a_day_and_after_ten_a_rating_is_no_longer_provisional(world):
    boards = [await short_game(world, loser=world.owl) for _ in range(11)]
    assert ["?" in board.text for board in boards[:10]] == [True] * 9 + [False]
    assert ["Unrated" in board.text for board in boards] == [False] * 10 + [True]
    assert "Fox 11–0 Owl" in boards[-1].text
    await world.wait(24 * 3600 - world.clock.time % (24 * 3600))
    assert "📉 Owl" in (await short_game(world, loser=world.owl)).text
    assert world.sql("SELECT games FROM ratings") == [(11,), (11,)]


async def test_a_duel_is_rated_once_as_soon_as_it_is_decided(world):
    first = await world.game_of("/bandera 4")
    second = next(message for message in reversed(world.group.messages) if "Owl, in a duel" in message.text)
    taps = await solve(world.fox, first)
    await world.owl.plays(second, *["a1"] * taps)
    assert "⚔️ Fox 1–0 Owl\n📈 Fox 1579? (+79)" in first.text
    assert "rival has finished" in await world.fox.taps(first, "Review")
    await world.owl.plays(second, *solution(second))
    assert "⚔️ Owl 0–1 Fox\n📉 Owl 1421? (−79)" in second.text
    assert world.sql("SELECT games FROM ratings") == [(1,), (1,)]


@pytest.mark.parametrize("helped", [None, "/hint", "/undo"])
async def test_a_level_counts_as_beaten_only_without_help(world, helped, monkeypatch):
    def choose(view, *_):
        return WIPEOUT[sum(view.counts) - 4]

    monkeypatch.setattr("bot.games.reversi.engine.choose", choose)
    board = await world.fox.types("/reversi 2")
    if helped:
        await world.fox.plays(board, WIPEOUT[0])
        await world.fox.types(helped)
    await world.fox.plays(board, *WIPEOUT[2 if helped == "/hint" else 0 :: 2])
    assert "Fox wins" in last_line(board)
    await resign(world.fox, await world.fox.types("/reversi 5"))
    await world.fox.taps(page := await world.fox.types("/start"), "More", "statistics")
    assert "With the computer: ✅ 1 ❌ 1" in page.text
    assert "❌ Reversi · 🤖 Level 5 · Jan 15, 2027\n✅ Reversi · 🤖 Level 2" in page.text
    assert ("Best level beaten: 2" in page.text) == ("Best level" in page.text) == (helped is None)
