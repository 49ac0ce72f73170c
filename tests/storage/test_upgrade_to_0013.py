"""Those who played the computer before levels were remembered keep the one that they last played."""

import json

import pytest

from tests.storage.test_upgrade_to_0004 import upgrade

pytestmark = [pytest.mark.only("telegram"), pytest.mark.database("sqlite")]


async def test_the_last_level_played_in_each_game_is_kept(world, tmp_path):
    """In the kept database Fox has Gomoku at level 1, and then two games of Reversi whose other seat is Owl's."""
    seating = "UPDATE seats SET player_id = NULL, level = {} WHERE player_id = 2 AND match_id = {}"
    await upgrade(world, tmp_path, seating.format(2, 4), seating.format(1, 5), seating.format(2, 6))
    stored = [json.loads(levels) for (levels,) in world.sql("SELECT levels FROM players ORDER BY id")]
    assert stored == [{"gomoku": 1, "reversi": 1, "battleship": 2}, {}]
