import logging
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.games import warming
from bot.games.registry import GAMES
from bot.settings import Settings
from tests import databases
from tests.fake_clock import FakeClock
from tests.standins.discord import DiscordStandIn
from tests.standins.telegram import TelegramStandIn
from tests.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

STAND_INS = {"telegram": TelegramStandIn, "discord": DiscordStandIn}


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Use PostgreSQL wherever a test needs just any database")


def pytest_generate_tests(metafunc):
    """A test that takes `world` runs on every platform, unless it is marked `only` for one."""
    if "world" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        metafunc.parametrize("world", only.args if only else STAND_INS, indirect=True)


@pytest.fixture(autouse=True)
def no_real_settings(monkeypatch):
    """A developer's own token must never reach a test."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.fixture
def postgres_url():
    if not databases.SERVER:
        pytest.skip("TABLETAP_POSTGRES names no server")
    with databases.new_postgres() as url:
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    """SQLite, unless the run or the test's own mark asks for PostgreSQL."""
    marked = request.node.get_closest_marker("database")
    if marked.args == ("postgres",) if marked else request.config.getoption("postgres"):
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/tabletap.db"


@pytest.fixture
async def world(request, database_url, caplog, monkeypatch, compiled):
    monkeypatch.setattr("bot.games.bandera.engine.PAR_EFFORT", 0.005)
    monkeypatch.setattr("bot.referee.reviews.LONGEST_SEARCH", 0.02)
    clock = FakeClock()
    platform = STAND_INS[request.param](clock.monotonic)
    await platform.start()
    world = World(platform, clock, database_url)
    await world.start()
    yield world
    await world.stop()
    for each in world.platforms:
        await each.stop()
        assert each.violations == []
    if not request.node.get_closest_marker("logs_errors"):
        assert [entry.getMessage() for entry in caplog.get_records("call") if entry.levelno >= logging.ERROR] == []


@pytest.fixture
async def abroad(world):
    """Lynx, who is on the other platform. The one bot serves both."""
    await world.stop()
    other = STAND_INS["discord" if world.on_telegram else "telegram"](world.clock.monotonic)
    await other.start()
    world.platforms.append(other)
    await world.start()
    return world.person("Lynx", "lynx", other)


@pytest.fixture(scope="session")
def compiled():
    """One test process compiles the engines, if the cache lacks them, and the others wait for it."""
    warming.compile_engines(GAMES)


@pytest.fixture(scope="session")
def reference_data():
    """Other people's data, which stays out of the project. See docs/testing.md."""
    folder = Path(os.environ.get("TABLETAP_DATA", "")).resolve()
    if not (folder / "reversi").is_dir():
        pytest.skip("TABLETAP_DATA does not name the reference data")
    return folder
