"""Migrating a database of the released format that holds many matches: progress, batches and kills."""

import logging
import shutil
import signal
import sys

import pytest

from bot.storage import batches, opening
from bot.storage.opening import open_database
from tests.databases import database_at, digests
from tests.process import tabletap
from tests.releases.grow import grow
from tests.releases.restore import copy_unmigrated

MATCHES = 400
DYING = """
import logging, os, signal, sys
from sqlalchemy import Engine, event
from bot.storage import batches, opening

class Killer(logging.Handler):
    def emit(self, record):
        if record.getMessage().startswith(lines[0]) and lines.pop(0) and not lines:
            os.kill(os.getpid(), signal.SIGKILL)

url, *lines = sys.argv[1:]
batches.MATCHES_AT_ONCE, batches.SECONDS_BETWEEN_REPORTS = 100, 0
if url.startswith("sqlite"):
    event.listen(Engine, "connect", lambda driver, _: driver.execute("PRAGMA cache_size = 10"))
logging.basicConfig(level=logging.INFO, handlers=[Killer()])
opening.open_database(url)
"""
"""Migrates, and is killed on logging the last of the given lines. With so small a cache, changes reach the disk."""


@pytest.fixture(scope="module")
def grown(tmp_path_factory):
    file = tmp_path_factory.mktemp("grown") / "released.db"
    grow(file, MATCHES, 1.8e9)
    return file


@pytest.fixture
def released(grown, database_url, tmp_path):
    """A function that puts a database of the released format at `database_url`, and returns that."""

    def put():
        if database_url.startswith("sqlite"):
            shutil.copy(grown, tmp_path / "tabletap.db")
        else:
            with database_at(f"sqlite:///{grown}") as old:
                copy_unmigrated(old, database_url)
        return database_url

    return put


def migrated(url):
    open_database(url).dispose()
    return digests(url)


def test_the_log_tells_of_each_step_and_batch_and_batches_do_not_change_the_result(released, caplog, monkeypatch):
    at_once = migrated(released())
    monkeypatch.setattr(batches, "MATCHES_AT_ONCE", 150)
    monkeypatch.setattr(batches, "SECONDS_BETWEEN_REPORTS", 0)
    caplog.set_level(logging.INFO, "bot")
    caplog.clear()
    assert migrated(released()) == at_once
    first, *steps, last = caplog.messages
    assert first.startswith("Migrating the database from format 0003 to 00")
    assert steps[0].startswith("Step 1 of ")
    assert steps[1:4] == ["150 of 400 matches (37%)", "300 of 400 matches (75%)", "400 of 400 matches (100%)"]
    assert last.startswith("The database is migrated")


def test_a_database_that_is_new_or_up_to_date_is_opened_in_silence(database_url, caplog):
    caplog.set_level(logging.INFO, "bot")
    for _ in range(2):
        open_database(database_url).dispose()
    assert caplog.messages == []


@pytest.mark.database("postgres")
def test_a_restored_database_with_no_statistics_is_not_read_again_for_each_match(released):
    with database_at(released()) as connection:
        opening._migrate(connection)
        read = "SELECT max(seq_tup_read + idx_tup_fetch) FROM pg_stat_xact_user_tables"
        assert 0 < connection.exec_driver_sql(read).scalar() < 50 * MATCHES


@pytest.mark.slow
async def test_a_kill_leaves_the_released_format_and_the_next_start_finishes(released, tmp_path):
    unbroken = migrated(released())
    before = digests(url := released())
    assert before != unbroken
    for lines in (["Step 3 ", "200 of"], ["Step 8 ", "300 of"], ["Saving"]):
        async with tabletap(tmp_path, url, *lines, program=(sys.executable, "-c", DYING)) as process:
            assert await process.wait() == -signal.SIGKILL, await process.stderr.read()
        assert digests(url) == before
    assert migrated(url) == unbroken
