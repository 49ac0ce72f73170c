"""Two workers on one PostgreSQL direct the same tournament while its games end on either."""

import asyncio
from collections import Counter
from random import Random

import pytest

from bot.club.tournaments import director
from bot.storage import opening
from bot.tournament.pairings import Format
from tests.fake_clock import FakeClock
from tests.tournament import field


@pytest.mark.slow
@pytest.mark.parametrize(("format_", "length"), [(Format.SWISS, 3), (Format.LEAGUE, 3600), (Format.ARENA, 60)])
async def test_no_game_is_started_twice_and_no_result_is_lost(postgres_url, format_, length):
    clock, size, winners = FakeClock(), 6, {}
    workers = [field.listen(opening.start_database(postgres_url, clock, Random(n))) for n in range(2)]
    number = await workers[0].run(field.start, format_, length, size)

    async def direct(worker):
        while await worker.run(director.step, number):
            pass

    async def end(worker, match_id):
        winners[match_id] = await worker.run(field.end_game, match_id)

    while not (view := await workers[0].run(field.view, number)).tournament.over:
        live = [each for each in view.undecided if each.match_id]
        assert max(Counter(player for each in view.undecided for player in each.players).values(), default=1) == 1
        await asyncio.gather(*map(direct, workers), *(end(workers[each.id % 2], each.match_id) for each in live))
        await field.pass_time(workers[1], clock, 10)
    matches = await workers[0].run(lambda tx: tx.connection.exec_driver_sql("SELECT count(*) FROM matches").scalar())
    for worker in workers:
        await worker.close()
    verdicts = {0: "first", 1: "second", None: "draw"}
    assert {each.match_id: each.verdict for each in view.pairings} == {n: verdicts[w] for n, w in winners.items()}
    assert matches == len(view.pairings) == {Format.SWISS: 9, Format.LEAGUE: 15}.get(format_, max(matches, 3))
