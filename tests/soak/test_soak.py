import asyncio
import sys

import pytest

from tests.soak.crowd import ERRANDS_IN
from tests.soak.run import Soak

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="it forks"),
    pytest.mark.usefixtures("compiled"),
    pytest.mark.slow,
]

ENOUGH = {"presses of a move taken in chats": 1000, "presses on the web": 10, "flags seen to fall": 1}
ENOUGH |= {"tournaments seen to finish": 1} | {f"errands: {name.replace('_', ' ')}": 1 for name in ERRANDS_IN}
"""It plays on until it has these, so a slow machine takes longer and proves as much."""


@pytest.mark.parametrize(
    "workers",
    [pytest.param(1, marks=pytest.mark.database("sqlite")), pytest.param(2, marks=pytest.mark.database("postgres"))],
)
async def test_nothing_is_lost_repeated_or_stuck_through_faults_kills_and_an_outage(workers, database_url, tmp_path):
    async with asyncio.timeout(600):
        soak = Soak(database_url, tmp_path, workers=workers, players=200)
        report = await soak.run(presses=1500, kills=3, outages=1, at_least=ENOUGH)
    assert report.faults == []
    assert report.figures["acknowledged moves"] > 200
    assert report.figures["boards compared"] > 100
    assert report.figures["rated games"] and report.figures["people forgotten"]
