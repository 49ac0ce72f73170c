"""The audit passes a sound history, and notices each kind of damage."""

from types import SimpleNamespace

import pytest

from tests.conversations.playing import short_game, solve
from tests.soak import audit
from tests.soak.crowd import Press
from tests.standins.chat import Answer
from tests.world import action_of, cell_buttons

DAMAGE = {
    "is lost": "UPDATE events SET detail = 'b2', origin = NULL WHERE match_id = 3 AND kind = 'move'",
    "was shown": "UPDATE matches SET version = 1 WHERE id = 3",
    "more or less": "UPDATE events SET detail = 'd3' WHERE detail = 'f5' AND match_id = 1",
    "records": "UPDATE records SET score = score + 1",
    "results": "DELETE FROM results WHERE match_id = 2",
    "ratings": "UPDATE ratings SET games = 2",
    "is behind": "UPDATE boards SET revision = revision + 1",
    "shows": "UPDATE boards SET match_id = 2 WHERE match_id = 3",
    "is due": "UPDATE matches SET computer_due = true",
}


@pytest.mark.only("telegram")
@pytest.mark.parametrize("fault", DAMAGE)
async def test_damage_is_found(world, fault):
    def faults():
        url = world.database_url
        return audit.games(url, crowd)[1] + audit.boards_shown(url, [world.platform])[1] + audit.unfinished_work(url)

    await short_game(world, loser=world.owl)
    await solve(world.fox, await world.fox.types("/bandera 3"))
    board = await world.fox.types("/bandera 5")
    query = world.platform.tap(world.fox.user, board, pressed := cell_buttons(board)["a1"])
    await world.platform.until(lambda: board.edits or query.attempts)
    await world.settle()
    await world.stop()
    press = Press("telegram", query.id, str(world.fox.id), action_of(pressed), world.clock.time, Answer())
    crowd = SimpleNamespace(presses=[press], versions_shown=[(3, 2)], replaced=set())
    assert faults() == []
    world.sql(DAMAGE[fault])
    assert any(fault in found for found in faults())
