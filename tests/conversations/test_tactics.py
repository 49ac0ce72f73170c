import re

import pytest

from bot.club import tactics as club
from bot.games.gomoku import tactics as gomoku
from bot.games.tactics import Finding, Problem, Verdict
from tests.conversations.playing import alternate, forget, resign
from tests.world import button, cell_buttons, has, labels, last_line

# Black makes a four and a three at once on h8. White has an open three, so there is no time to lose.
FOUR_THREE = Problem.parse("e8d8f8k5g8k6h9k7h10c12 win 1400 h8 i8 h7 h6 h11")
ENDGAME = Problem.parse("7f63354d1b1f3d7e.9cc8b2e4e00000.1.a8 win 1360 b6 h2 h1 g2 a1 b2 h8")


def ending(board):
    return board.text.splitlines()[-2]


@pytest.fixture
def only(monkeypatch):
    """Make these the whole bundled set."""
    return lambda *problems: monkeypatch.setattr(club, "bundled", lambda game: problems)


async def test_a_solved_puzzle_raises_a_rating_and_counts_as_no_game(world, only):
    only(FOUR_THREE)
    page = await world.fox.types("/puzzle")
    await world.fox.taps(page, "Gomoku")
    board = world.fox.chat.messages[-1]
    assert last_line(board).endswith("🧩 ⚫ win by force")
    assert "h8" in cell_buttons(board)
    assert not has(await world.fox.types("/start"), "Continue")
    await world.fox.plays(board, "h8")
    assert "✅ · ⚪ played i8" in board.text
    await world.fox.plays(board, "h11")  # As good as the stored h7.
    await world.fox.plays(board, "h12" if "played h7" in board.text else "h7")
    assert ending(board) == "🎉 Fox solved it!"
    rating = re.search(r"🧩 1400 · 📈 Fox (\d+)\?", board.text)[1]
    stats = (await world.fox.types("/stats")).text
    assert int(rating) > 1500 and f"🧩 Puzzles · Gomoku {rating}?" in stats and "No finished games" in stats
    assert world.sql("SELECT count(*) FROM archive") == [(0,)]
    await world.fox.taps(board, "Next")
    await world.fox.taps(board, "🔑")
    assert int(re.search(r"🧩 (\d+) · Unrated", board.text)[1]) < 1400


async def test_a_wrong_move_is_refuted_and_only_the_first_attempt_counts(world, only):
    only(FOUR_THREE)
    board = await world.fox.types("/puzzle gomoku", world.group)
    assert "someone else's" in await world.owl.taps(board, "🔑")
    await world.fox.plays(board, "h8", "g9")
    assert re.fullmatch(r"❌ g9 loses: k[48] \w+ \w+", ending(board)) and "📉 Fox" in board.text
    assert re.search("⚪ played k[48]", board.text)
    await world.fox.taps(board, "Step", "Step", "Step")
    assert board.text.count("⭐") == 5
    await world.fox.taps(board, "Try again")
    await world.fox.plays(board, "h7", "h11")
    assert "Unrated" in board.text and ending(board) == "🎉 Fox solved it!"
    assert world.sql("SELECT games FROM ratings") == world.sql("SELECT games FROM tactic_ratings") == [(1,)]


async def test_an_endgame_is_played_to_its_end_and_a_hint_keeps_it_from_counting(world, only):
    only(ENDGAME)
    board = await world.fox.types("/puzzle reversi")
    assert last_line(board) == "🧩 ⚪ find the win"
    while not has(board, "Try again"):
        await world.fox.taps(board, "💡 Hint" if "💡 Hint" in labels(board) else "💡")
        await world.fox.plays(board, re.match(r"💡 (\w+)", last_line(board))[1])
    assert "Unrated" in board.text and ending(board) == "🎉 Fox solved it!"
    assert world.sql("SELECT * FROM ratings") == []


async def test_the_solution_is_given_after_a_wrong_move(world, only):
    only(ENDGAME)
    board = await world.fox.types("/puzzle reversi")
    await world.fox.plays(board, "h8")
    assert re.fullmatch(r"❌ h8 loses \d\d–\d\d: [a-h1-8 ]+", ending(board))
    await world.fox.taps(board, "Solution")
    assert ending(board) == "🔑 Solution: b6 h2 h1 g2 a1 b2 h8" and "⚪ played b6" in board.text


@pytest.mark.only("telegram")
async def test_a_move_that_is_not_proved_either_way_is_taken_back_at_no_cost(world, only, monkeypatch):
    only(FOUR_THREE)
    monkeypatch.setattr(gomoku, "judge", lambda *asked: Verdict(Finding.UNCLEAR))
    board = await world.fox.types("/puzzle gomoku")
    await world.fox.plays(board, "g9")
    assert "🤔 g9 is unclear" in board.text and "⬛" not in board.text
    await world.fox.plays(board, "h8")
    assert "✅" in board.text


@pytest.mark.only("telegram")
async def test_bundled_puzzles_fit_the_rating_never_repeat_and_leave_one_open(world):
    assert "/puzzle reversi" in (await world.fox.types("/puzzle bandera")).text
    first = (await world.fox.types("/puzzle Reversi")).text
    board = await world.fox.types("/puzzle reversi")
    assert board.text == first
    stale = button(board, "🧩")
    for _skip in range(14):
        await world.fox.taps(board, "🧩")
    assert "changed" in await world.fox.presses(board, stale)
    await world.fox.taps(board, "🔑")
    assert abs(int(re.search(r"🧩 (\d+)", board.text)[1]) - 1500) < 100
    assert world.sql("SELECT count(*) FROM tactics_seen") == [(15,)]
    assert world.sql("SELECT count(*) FROM matches WHERE status = 'live'") == [(0,)]


@pytest.mark.only("telegram")
async def test_a_chance_missed_in_a_reviewed_game_comes_first_and_is_forgotten_with_its_player(world):
    game = await world.game_of("/gomoku")
    await alternate(world.fox, world.owl, game, [*re.findall(r"\w\d+", FOUR_THREE.code), "g9"])
    await resign(world.fox, game)
    await world.owl.taps(game, "Review")
    board = await world.fox.types("/puzzle gomoku")
    assert "🔎 From your own game" in board.text
    await world.fox.taps(board, "🔑")
    assert ending(board).startswith("🔑 Solution: h8")
    assert world.sql("SELECT count(*) FROM missed_chances")[0][0] > 0
    await forget(world.fox)
    await forget(world.owl)
    for table in ("missed_chances", "tactics_seen", "unsearched_games"):
        assert world.sql(f"SELECT * FROM {table}") == []
