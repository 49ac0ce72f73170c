"""The games that were stored before there was a list of them."""

import pytest

from bot.storage import archive, matches
from tests.conversations.test_archive import listed
from tests.storage.test_upgrade_to_0004 import upgrade

pytestmark = [pytest.mark.only("telegram"), pytest.mark.database("sqlite")]
ROWS = "SELECT * FROM archive ORDER BY match_id, player_id"


async def test_old_games_are_listed_just_as_new_ones_would_be(world, tmp_path):
    await upgrade(world, tmp_path)
    upgraded = world.sql(ROWS)
    world.sql("DELETE FROM archive")
    for (match_id,) in world.sql("SELECT id FROM matches"):
        await world.app.database.run(lambda tx, each: archive.keep_up(tx, matches.get(tx, each), None), match_id)
    assert world.sql(ROWS) == upgraded
    assert "▶️ Battleship · Owl" in listed(await world.fox.types("/games"))
