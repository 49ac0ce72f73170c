import io
import re

from PIL import Image

from tests.conversations.playing import alternate
from tests.world import cell_buttons, grid, has, labels, last_line


def window(board):
    return re.search(r"🔍 (\S+)", last_line(board))[1]


async def test_a_whole_game_between_friends_ends_with_six_in_a_row_starred(world):
    board = await world.game_of("/gomoku")
    moves = ["c8", "a1", "d8", "o1", "e8", "a15", "g8", "o15", "h8", "b1", "f8"]
    await alternate(world.fox, world.owl, board, moves)
    assert last_line(board) == "🏆 ⚫ Fox wins!"
    assert "⭐" * 6 in board.text
    assert "2 out of view" in board.text
    assert labels(board) == ["🔄 Rematch", "🔎 Review", "🎞️ Replay"]


async def test_a_whole_game_against_the_computer(world):
    board = await world.fox.types("/gomoku 2")
    for cell in ("a1", "c1", "e1", "a3", "c3", "e3", "a5", "c5", "e5", "a7"):
        await world.fox.plays(board, cell)
        if has(board, "Rematch"):
            break
    assert last_line(board) == "🏆 ⚪ 🤖 Level 2 wins!"


async def test_the_window_stays_until_a_move_comes_near_its_edge(world):
    board = await world.game_of("/gomoku")
    centred, followed = ("d4–k11", "f4–m11") if world.on_telegram else ("f6–j10", "h6–l10")
    assert window(board) == centred
    assert [label for label in labels(board) if re.fullmatch(r"\w\d+", label)][::3] == centred.split("–")
    assert {len(row) for row in grid(board)} == {11}
    await alternate(world.fox, world.owl, board, ["h8", "i9"])
    assert window(board) == centred
    await world.fox.plays(board, "j8")
    assert window(board) == followed
    assert "".join(grid(board)).count("🟧") == len(cell_buttons(board)) - 3
    assert "".join(grid(board)).count("⬛") == 1


async def test_only_the_player_to_move_shifts_the_window_and_it_stays_there(world):
    board = await world.game_of("/gomoku")
    await world.fox.plays(board, "h8")
    assert await world.fox.taps(board, "↖️") == "It is not your turn."
    await world.owl.taps(board, "↖️", "⋯", "Back")
    assert window(board).startswith("a1")


async def test_undo_redo_restart_and_the_other_colour(world):
    board = await world.fox.types("/gomoku 1")
    await world.fox.taps(board, "🎚️", "Swap sides")
    assert "⚫ played h8" in board.text
    await world.fox.plays(board, "g7")
    played = board.text
    await world.fox.taps(board, "↩️")
    assert "⚫ played h8" in board.text
    await world.fox.taps(board, "⋯", "Redo")
    assert board.text.splitlines()[-2] == played.splitlines()[-2]
    await world.fox.taps(board, "⋯", "Restart", "Yes")
    assert "⚪" not in "".join(grid(board))


async def test_the_style_is_kept_per_chat_and_redraws_its_boards(world):
    board, elsewhere = await world.fox.types("/gomoku 1", world.group), await world.fox.types("/gomoku")
    settings = await world.fox.types("/settings", world.group)
    await world.fox.taps(settings, "Wide")
    assert [len(row) for row in grid(board)] == [15] * 15

    await world.fox.taps(settings, "Picture")
    empty = board.picture
    assert Image.open(io.BytesIO(empty)).format == "PNG"
    await world.fox.plays(board, "h8")
    assert board.picture != empty
    assert grid(board) == []
    assert (await world.owl.types("/reversi 1", world.group)).picture
    assert elsewhere.picture is None

    await world.fox.taps(settings, "Emoji")
    assert not any(message.picture for message in world.group.messages)
    assert sum("⚪ played" in message.text for message in world.group.messages) == 1
