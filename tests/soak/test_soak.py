import sys

import pytest

from tests.soak.run import soak

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="it forks"),
    pytest.mark.usefixtures("compiled"),
    pytest.mark.slow,
]


@pytest.mark.parametrize(
    "workers",
    [pytest.param(1, marks=pytest.mark.database("sqlite")), pytest.param(2, marks=pytest.mark.database("postgres"))],
)
async def test_nothing_is_lost_repeated_or_stuck_through_faults_and_kills(workers, database_url, tmp_path):
    report = await soak(database_url, tmp_path, workers=workers, players=200, presses=1500, kills=3, seconds=300)
    assert report.faults == []
    assert report.figures["acknowledged moves"] > 200
    assert report.figures["boards compared"] > 100
