"""The bot has never heard of Pie, and gives it all that it gives any game."""

from tests.conversations.playing import alternate, frames, resign
from tests.games.test_contract import Contract
from tests.world import button, grid, labels, last_line

ONE_STONE = ["🟧🟧🟧", "🟧⚫🟧", "🟧🟧🟧"]
# After b2 and the swap, white moves first. Its second stone lets black make the middle column.
BLACK_WINS = ["a1", "b1", "c3", "b3"]


class TestPie(Contract):
    pass


def status(board):
    """Who plays which side, and who is to move."""
    return board.text.splitlines()[-3::2]


async def swapped_game(world):
    """Fox opens, and Owl takes over black."""
    board = await world.game_of("/pie")
    await world.fox.plays(board, "b2")
    await world.owl.taps(board, "Swap")
    return board


async def opened(person, board, label):
    await person.taps(board, label)
    return board.chat.messages[-1]


async def test_a_swap_can_be_typed_and_only_when_the_rules_allow_it(world):
    board = await world.game_of("/pie")
    assert (await world.fox.types("/move swap", world.group)).text == "You cannot play swap now."
    await world.fox.types("/move B2", world.group)
    assert (await world.fox.types("/move swap", world.group)).text == "It is not your turn."
    assert status(board) == ["⚫ Fox · ⚪ Owl", "⚪ Owl to move"]
    await world.owl.types("/move Swap", world.group)
    assert (grid(board), status(board)) == (ONE_STONE, ["⚪ Fox · ⚫ Owl", "⚪ Fox to move"])


async def test_a_swap_counts_once_and_never_from_a_drawing_of_another_position(world):
    board = await world.game_of("/pie")
    too_early = button(board, "Swap")
    await world.fox.plays(board, "b2")
    assert "The board has changed" in await world.owl.presses(board, too_early)
    await world.owl.presses(board, swap := button(board, "Swap"))
    assert await world.owl.presses(board, swap) == ""
    assert world.sql("SELECT detail FROM events WHERE kind = 'move' ORDER BY sequence") == [("b2",), ("swap",)]


async def test_a_takeback_undoes_the_swap_and_the_reply_to_it(world):
    board = await swapped_game(world)
    await world.fox.plays(board, "a1")
    await world.restart()
    await world.owl.taps(board, "Undo")
    await world.fox.taps(board, "✅ Undo")
    assert (grid(board), status(board)) == (ONE_STONE, ["⚫ Fox · ⚪ Owl", "⚪ Owl to move"])


async def test_undo_and_redo_cross_the_computers_swap(world):
    board = await world.fox.types("/pie 1")
    await world.fox.plays(board, "b2")
    swapped = (ONE_STONE, ["⚪ Fox · ⚫ 🤖 Level 1", "⚪ Fox to move"])
    assert (grid(board), status(board)) == swapped
    await world.fox.taps(board, "Undo")
    assert (grid(board), status(board)) == (["🟧🟧🟧"] * 3, ["⚫ Fox · ⚪ 🤖 Level 1", "⚫ Fox to move"])
    await world.fox.taps(board, "⋯", "Redo")
    assert (grid(board), status(board)) == swapped


async def test_a_hint_can_be_the_swap(world):
    await world.fox.taps(await world.fox.types("/pie 1"), "⋯", "Swap sides")
    board = world.fox.chat.messages[-1]
    await world.fox.taps(board, "Hint")
    assert last_line(board) == "💡 swap · ⚪ Fox to move"


async def test_whoever_took_over_the_winning_side_gets_the_win_and_the_rating(world):
    board = await swapped_game(world)
    await alternate(world.fox, world.owl, board, BLACK_WINS)
    assert board.text.endswith("⚔️ Fox 0–1 Owl\n📉 Fox 1421? (−79)\n📈 Owl 1579? (+79)\n🏆 ⚫ Owl wins!")
    assert "🥧 Pie\n1) Owl · 1579?\n2) Fox · 1421?" in (await world.fox.types("/top pie", world.group)).text


async def test_the_swap_is_a_turn_so_a_game_resigned_after_it_is_rated(world):
    await resign(world.owl, board := await swapped_game(world))
    assert board.text.endswith("📈 Fox 1579? (+79)\n📉 Owl 1421? (−79)\n🏆 ⚪ Fox wins by resignation.")


async def test_a_replay_has_the_swap_and_the_sides_that_the_players_ended_on(world):
    board = await swapped_game(world)
    await alternate(world.fox, world.owl, board, BLACK_WINS)
    replay = await opened(world.fox, board, "Replay")
    assert replay.text == "🎞️ Replay · 🥧 Pie\n⚪ Fox · ⚫ Owl\nb2 swap a1 b1 c3 b3"
    # The swap moves no stone, so its frame is the one before, held for longer.
    assert len(frames(replay)) == 6


async def review_of_foxs_loss(world):
    board = await swapped_game(world)
    await alternate(world.fox, world.owl, board, BLACK_WINS)
    return await opened(world.fox, board, "Review")


async def test_a_review_blames_the_right_player_and_a_retry_gives_them_the_side_that_they_had(world):
    review = await review_of_foxs_loss(world)
    assert "⚪ Fox · accuracy 48%\nMove 5: ❌ c3 ⭐ b3 · 50% → 0%\n⚫ Owl · accuracy 100%\nNo costly" in review.text
    retry = await opened(world.fox, review, "Retry")
    assert status(retry) == ["⚪ Fox · ⚫ 🤖 Level 4", "⚪ Fox to move"]


async def test_a_reviews_buttons_have_the_side_of_whoever_made_the_mistake(world):
    assert labels(await review_of_foxs_loss(world))[:2] == ["⚪ 5", "⏮️"]
