import pytest

from tests.conversations.playing import WIPEOUT, alternate, legal, play_reversi_out
from tests.world import cell_buttons, grid, has, labels, last_line


def count_discs(board):
    discs = "".join(grid(board))
    return discs.count("⚫") + discs.count("⬛"), discs.count("⚪") + discs.count("⬜")


async def test_in_private_the_computer_plays_at_once_at_level_one(world):
    board = await world.fox.types("/reversi")
    assert "⚫ 2 Fox · ⚪ 2 🤖 Level 1" in board.text
    assert sorted(legal(board)) == ["c4", "d3", "e6", "f5"]
    assert grid(board)[2] == ("🟩" * 8 if world.on_telegram else "🟩🟩🟩🇩🟩🟩🟩🟩")
    await world.fox.plays(board, "d3")
    assert "⚪ played" in board.text
    assert last_line(board) == "⚫ Fox to move"
    assert "".join(grid(board)).count("⬜") == 1


@pytest.mark.parametrize("level", [1, 2])
async def test_a_whole_game_against_the_computer(world, level):
    board = await world.fox.types(f"/reversi {level}", world.group)
    await play_reversi_out(board, world.fox)
    black, white = count_discs(board)
    assert f"⚫ {black} Fox · ⚪ {white} 🤖 Level {level}" in board.text
    verdicts = {1: "🏆 ⚫ Fox wins!", 0: "🤝 A draw.", -1: f"🏆 ⚪ 🤖 Level {level} wins!"}
    assert last_line(board) == verdicts[(black > white) - (black < white)]
    assert labels(board)[-3:] == ["🔄 Rematch", "🔎 Review", "🎞️ Replay"]


async def test_a_whole_game_between_friends(world):
    board = await world.game_of("/reversi")
    await play_reversi_out(board, world.fox, world.owl)
    black, white = count_discs(board)
    assert f"⚫ {black} Fox · ⚪ {white} Owl" in board.text
    assert last_line(board) == ("🏆 ⚫ Fox wins!" if black > white else "🏆 ⚪ Owl wins!")


async def test_a_fresh_board_offers_the_level_and_the_other_colour(world):
    board = await world.fox.types("/reversi")
    await world.fox.taps(board, "Level", "🤖 1", "Level", "Swap sides")
    assert "⚫ 4 🤖 Level 1 · ⚪ 1 Fox" in board.text


async def test_undo_takes_back_the_reply_too_and_redo_restores_both(world):
    board = await world.fox.types("/reversi")
    start = grid(board)
    await world.fox.plays(board, "d3")
    played = grid(board)
    await world.fox.types("/undo")
    assert grid(board) == start
    await world.fox.taps(board, "⋯", "Redo")
    assert grid(board) == played
    await world.fox.taps(board, "Undo")
    await world.fox.plays(board, "f5")
    await world.fox.taps(board, "⋯")
    assert not has(board, "Redo")


async def test_a_hint_names_a_legal_move(world):
    board = await world.fox.types("/reversi")
    moves = legal(board)
    await world.fox.types("/hint")
    assert any(f"💡 {move}" in last_line(board) for move in moves)


async def test_an_illegal_move_says_why_and_changes_nothing(world):
    board = await world.fox.types("/reversi")
    before = board.text
    assert "a1 encloses no disc. Pick a marked cell, such as d3." in (await world.fox.types("/move a1")).text
    assert "d4 is taken" in (await world.fox.types("/move d4")).text
    assert "from a1 to h8" in (await world.fox.types("/move j9")).text
    assert "Example: /move c3" in (await world.fox.types("/move castle")).text
    assert board.text == before


async def test_nobody_moves_out_of_turn(world):
    board = await world.game_of("/reversi")
    assert await world.owl.plays(board, "d3") == "It is not your turn."


async def test_resigning_takes_a_confirmation_from_the_same_player(world):
    board = await world.game_of("/reversi")
    await world.owl.taps(board, "⋯", "Resign")
    assert "Owl, resign this game?" in (question := world.owl.menu(world.group)).text
    if world.on_telegram:
        assert "your opponent's menu" in await world.fox.taps(question, "Yes")
    else:
        assert question.visible_to == world.owl.id
    await world.owl.taps(board, "Back")
    assert (question.deleted, len(cell_buttons(board))) == (True, 64 if world.on_telegram else 4)
    await world.owl.taps(board, "⋯", "Resign", "Yes")
    assert last_line(board) == "🏆 ⚫ Fox wins by resignation."


async def test_typing_resign_twice_confirms_it(world):
    board = await world.fox.types("/reversi")
    assert "send /resign again" in (await world.fox.types("/resign")).text
    assert "wins" not in board.text
    await world.fox.types("/resign")
    assert "Level 1 wins by resignation" in board.text


async def test_a_rematch_swaps_sides_and_needs_both(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT)
    await world.fox.taps(board, "Rematch")
    rematch = world.group.messages[-1]
    assert rematch.pinged == {world.owl.id}
    assert "already below" in await world.fox.taps(board, "Rematch")
    await world.owl.taps(board, "Rematch")
    assert "⚫ 2 Owl · ⚪ 2 Fox" in rematch.text
    assert last_line(board) == "🏆 ⚫ Fox wins!"


async def test_a_takeback_needs_consent(world):
    board = await world.game_of("/reversi")
    await alternate(world.fox, world.owl, board, WIPEOUT[:2])
    played = grid(board)
    await world.fox.taps(board, "Undo")
    assert "Fox asks for a takeback" in board.text
    assert "for your opponent" in await world.fox.taps(board, "✅ Undo")
    await world.owl.taps(board, "⋯", "Decline")
    assert grid(board) == played
    await world.wait(2)
    await alternate(world.fox, world.owl, board, WIPEOUT[2:4])
    before = [row.replace("⬜", "⚪") for row in grid(board)]
    await alternate(world.fox, world.owl, board, WIPEOUT[4:6])
    await world.fox.taps(board, "Undo")
    await world.owl.taps(board, "✅ Undo")
    assert [row.replace("⬜", "⚪") for row in grid(board)] == before
    assert last_line(board) == "⚫ Fox to move"


async def test_a_draw_needs_consent_and_the_opponents_move_declines_it(world):
    board = await world.game_of("/reversi")
    await world.fox.taps(board, "Draw")
    await world.fox.plays(board, "e6")
    accept = next(each for each in board.buttons if "✅ Draw" in each.label)
    await world.owl.plays(board, "f4")
    assert "no longer stands" in await world.owl.presses(board, accept)
    await world.owl.taps(board, "Draw")
    await world.fox.taps(board, "✅ Draw")
    assert last_line(board) == "🤝 A draw by agreement."
