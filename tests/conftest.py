import gc
import logging
import os
import shutil
from functools import cache
from pathlib import Path
from unittest.mock import patch

import pytest
from alembic.script import ScriptDirectory
from hypothesis import HealthCheck, settings
from sqlalchemy.util import LRUCache

from bot.cli import COLLECTING
from bot.games import warming
from bot.games.registry import GAMES
from bot.settings import Settings
from bot.storage import sqlite
from bot.storage.opening import open_database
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


@pytest.fixture(scope="session", autouse=True)
def few_collections():
    """Collect garbage as seldom as the running bot does, and never go through what importing the tests has made."""
    gc.set_threshold(*COLLECTING)
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def migrations_read_once():
    """Alembic would load every migration again each time that a database is opened."""
    scripts_in = cache(ScriptDirectory)
    with patch.object(
        ScriptDirectory, "from_config", lambda config: scripts_in(config.get_main_option("script_location"))
    ):
        yield


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    """The file of a database with its tables and no rows."""
    file = tmp_path_factory.mktemp("migrated") / "tabletap.db"
    open_database(f"sqlite:///{file}").dispose()
    return file


@pytest.fixture(scope="session")
def migrated_postgres():
    """The URL of a database with its tables and no rows."""
    with databases.new_postgres() as url:
        open_database(url).dispose()
        yield url


def runs_on_postgres(request):
    marked = request.node.get_closest_marker("database")
    return marked.args == ("postgres",) if marked else request.config.getoption("postgres")


@pytest.fixture
def postgres_url(request):
    """An empty database, unless a `world` is to run on it."""
    if not databases.SERVER:
        pytest.skip("TABLETAP_POSTGRES names no server")
    for_world = "world" in request.fixturenames and runs_on_postgres(request)
    with databases.new_postgres(request.getfixturevalue("migrated_postgres") if for_world else None) as url:
        yield url


@pytest.fixture
def database_url(request, tmp_path):
    """SQLite, unless the run or the test's own mark asks for PostgreSQL.

    A `world` gets a copy of a migrated database, since migrating takes longer than the rest of its start.
    """
    if runs_on_postgres(request):
        return request.getfixturevalue("postgres_url")
    file = tmp_path / "tabletap.db"
    if "world" in request.fixturenames:
        shutil.copy(request.getfixturevalue("migrated_sqlite"), file)
    return f"sqlite:///{file}"


@pytest.fixture
def no_fsync(monkeypatch):
    """SQLite does not wait for the disk. Only a power cut could tell."""
    configure = sqlite._configure

    def configure_without_fsync(connection, record):
        configure(connection, record)
        connection.execute("PRAGMA synchronous = OFF")

    monkeypatch.setattr(sqlite, "_configure", configure_without_fsync)


@pytest.fixture(scope="session")
def first_engine(migrated_sqlite):
    """One that has met its database, and keeps what it compiles where others can find it."""
    engine = open_database(f"sqlite:///{migrated_sqlite}")
    engine.update_execution_options(compiled_cache=LRUCache(5000))
    engine.dispose()
    return engine


@pytest.fixture
def sql_compiled_once(first_engine, monkeypatch):
    """Each SQLite engine would compile every statement again. What is compiled is filed under its dialect."""
    connect, compiled = sqlite.connect, first_engine.get_execution_options()["compiled_cache"]

    def connect_like_the_first(*given):
        engine = connect(*given)
        engine.dialect = first_engine.dialect
        engine.update_execution_options(compiled_cache=compiled)
        return engine

    monkeypatch.setattr(sqlite, "connect", connect_like_the_first)


@pytest.fixture
def trusted_engines(compiled, monkeypatch):
    """A bot that starts does not read the whole engine cache again, which `compiled` has checked and sealed."""
    monkeypatch.setattr(warming, "is_compiled", lambda name: True)
    monkeypatch.setattr("bot.games.cache.seal", lambda path: None)


@pytest.fixture
async def world(request, database_url, caplog, monkeypatch, trusted_engines, no_fsync, sql_compiled_once):
    monkeypatch.setattr("bot.games.bandera.engine.PAR_EFFORT", 0.005)
    monkeypatch.setattr("bot.engines.reviews.LONGEST_SEARCH", 0.02)
    # Each language's command menus take six calls at every start.
    monkeypatch.setattr("bot.adapters.telegram.menu.LANGUAGES", ("en", "ru", "zh"))
    # The database's load is counted in real seconds, in which a test is always a rush.
    monkeypatch.setattr("bot.storage.database.Database.busy", False)
    clock = FakeClock()
    platform = STAND_INS[request.param](clock.monotonic)
    await platform.start()
    world = World(platform, clock, database_url)
    if "web" in request.fixturenames:
        world.settings |= {"web_url": "https://games.test/", "web_port": request.getfixturevalue("unused_tcp_port")}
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
