"""The chats hold messages that are newer than the database, because a backup has been restored."""

import pytest

from bot.storage.backup import backup
from tests.world import cell_buttons, grid

pytestmark = pytest.mark.database("sqlite")


@pytest.fixture
def go_back(world, tmp_path):
    """Call it to make a backup. It returns the way to restore that."""

    def save():
        backup(world.database_url, tmp_path / "copy.db")
        return restore

    async def restore():
        world.database_url = f"sqlite:///{tmp_path}/copy.db"
        await world.restart(after=60)

    return save


async def test_a_board_that_is_ahead_is_redrawn_at_its_next_press_and_plays_on(world, go_back):
    board = await world.fox.types("/bandera")
    await world.fox.plays(board, "a1")
    restore, saved = go_back(), board.text
    await world.fox.plays(board, "c3", "d1")
    await restore()
    assert "has changed" in await world.fox.plays(board, "b4")
    assert board.text == saved
    await world.fox.plays(board, "b4")
    assert "2 taps" in board.text


async def test_a_board_that_was_posted_after_the_backup_is_taken_over(world, go_back):
    await world.game_of("/reversi")
    restore = go_back()
    board = await world.fox.types("/board", world.group)
    await world.fox.plays(board, "f5")
    await restore()
    await world.owl.plays(board, "d6")
    assert "Fox to move" in board.text
    await world.fox.plays(board, "d3")
    assert "⚫ played d3" in board.text


async def test_the_board_of_a_game_begun_after_the_backup_says_so_and_moves_in_no_other(world, go_back):
    await world.fox.types("/gomoku")
    restore = go_back()
    lost = await world.fox.types("/reversi")
    await restore()
    new = await world.fox.types("/bandera")
    await world.fox.presses(lost, cell_buttons(lost)["d3"])
    assert ("no longer stored" in lost.text, grid(lost), "0 taps" in new.text) == (True, [], True)
