import asyncio
import sys

import pytest

from tests.soak.run import EVERYTHING, Soak

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="it forks"),
    pytest.mark.usefixtures("compiled"),
    pytest.mark.slow,
]

ENOUGH = EVERYTHING | {"moves taken in chats": 300, "boards drawn": 180}
"""It plays on until it has these, so a slow machine takes longer and proves as much."""


@pytest.mark.parametrize(
    "workers",
    [pytest.param(1, marks=pytest.mark.database("sqlite")), pytest.param(2, marks=pytest.mark.database("postgres"))],
)
async def test_nothing_is_lost_repeated_or_stuck_through_faults_kills_and_an_outage(workers, database_url, tmp_path):
    async with asyncio.timeout(900):
        soak = Soak(database_url, tmp_path, workers=workers, players=200)
        report = await soak.run(presses=1500, kills=3, outages=1, at_least=ENOUGH)
    assert report.faults == []
    assert report.figures["acknowledged moves"] > 200
    assert report.figures["boards compared"] > 100
    assert report.figures["rated games"] and report.figures["people forgotten"]
