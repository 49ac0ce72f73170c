import asyncio
import logging
import shutil
from pathlib import Path
from random import Random

import pytest

from bot.engines.loading import Engines
from bot.errors import StartError
from bot.games import cache, native, warming
from bot.games.battleship import console
from bot.games.registry import GAMES
from tests.fake_clock import FakeClock
from tests.process import tabletap

DAMAGE = {
    "empty": lambda content: b"",
    "truncated": lambda content: content[: len(content) // 2],
    "garbage": lambda content: content[::-1],
    "zeroed in the middle": lambda content: content[:200] + bytes(64) + content[264:],
}


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def tiny_engine():
    """Load one small function as a new process would, into Battleship's part of the cache."""

    def double(number):
        return 2 * number

    double.__module__ = "bot.games.battleship.fleet"
    return native.kernel("int64(int64)")(double)


def test_the_cache_is_in_numba_cache_dir_or_else_in_the_users_cache_folder(root, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "home"))
    assert cache.folder("reversi").parent == root
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    assert cache.folder("reversi").parent == tmp_path / "home" / "tabletap"


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc", "checksum"])
def test_a_damaged_file_is_compiled_again_once(root, pattern, damage):
    tiny_engine()
    [file] = root.rglob(pattern)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    rebuilt, reloaded = tiny_engine(), tiny_engine()
    assert (rebuilt(21), len(rebuilt.stats.cache_hits)) == (42, 0)
    assert (reloaded(21), len(reloaded.stats.cache_hits)) == (42, 1)


@pytest.mark.parametrize("spoil", [lambda file: file.write_bytes(b""), lambda file: file.unlink()])
def test_an_engine_with_a_damaged_or_missing_file_does_not_count_as_compiled(root, spoil, monkeypatch):
    monkeypatch.setattr("bot.games.battleship.engine.warm_up", tiny_engine)
    assert not warming.is_compiled("battleship")
    warming.compile_engines(["battleship"])
    assert warming.is_compiled("battleship")
    spoil(next(root.rglob("*.nbc")))
    assert not warming.is_compiled("battleship")
    warming.compile_engines(["battleship"])
    assert warming.is_compiled("battleship")


@pytest.mark.usefixtures("compiled")
async def test_solve_answers_from_a_cache_with_an_empty_file(tmp_path):
    original = cache.folder("battleship")
    copy = shutil.copytree(original, tmp_path / original.name)
    [index] = copy.rglob("odds._count-*.nbi")
    index.write_bytes(b"")
    fleet = (Path(__file__).parent / "battleship" / "fleets.txt").read_text().splitlines()[0]
    async with tabletap(tmp_path, "solve", "battleship", NUMBA_CACHE_DIR=str(tmp_path)) as process:
        output, errors = await process.communicate(fleet.encode())
    assert (output.decode().strip(), errors) == (console.solve(fleet, Random(0)), b"")
    assert index.stat().st_size


def test_a_cache_that_cannot_be_written_to_is_named_with_its_remedy(root):
    root.touch()
    with pytest.raises(StartError, match=f"^Cannot keep the compiled engines: .*{root}.* Set NUMBA_CACHE_DIR to .*$"):
        tiny_engine()


@pytest.fixture
def no_compiling(monkeypatch):
    monkeypatch.setattr("bot.engines.loading._compile_elsewhere", lambda name: asyncio.sleep(0))
    for game in GAMES.values():
        monkeypatch.setattr(game.engine, "warm_up", lambda: None)


async def fail_three_times(clock):
    engines = Engines(clock)
    loading = asyncio.create_task(engines.warm_up())
    for _ in range(3):
        clock.fell_asleep.clear()
        clock.advance_to(clock.time + 60)
        await clock.fell_asleep.wait()
    return engines, loading


def ready(engines):
    return {name for name, event in engines.ready.items() if event.is_set()}


@pytest.mark.usefixtures("root", "no_compiling")
async def test_an_engine_that_fails_to_load_holds_up_no_other_and_is_not_ready_until_it_loads(monkeypatch):
    clock = FakeClock()
    monkeypatch.setattr("bot.games.bandera.engine.warm_up", lambda: 1 / 0)
    engines, loading = await fail_three_times(clock)
    assert ready(engines) == {"reversi", "gomoku", "battleship"}

    monkeypatch.setattr("bot.games.bandera.engine.warm_up", lambda: None)
    clock.advance_to(clock.time + 60)
    await loading
    assert ready(engines) == set(GAMES)


@pytest.mark.usefixtures("no_compiling")
async def test_the_bot_says_once_for_each_engine_that_the_cache_is_unwritable_and_loads_when_it_is_mended(root, caplog):
    clock = FakeClock()
    root.touch()
    engines, loading = await fail_three_times(clock)
    assert ready(engines) == set()

    root.unlink()
    clock.advance_to(clock.time + 60)
    await loading
    assert ready(engines) == set(GAMES)
    errors = [record for record in caplog.records if record.levelno == logging.ERROR]
    assert [("NUMBA_CACHE_DIR" in each.message, bool(each.exc_info)) for each in errors] == [(True, False)] * len(GAMES)


async def test_the_plain_levels_need_no_cache(root, tmp_path):
    root.touch()
    async with tabletap(tmp_path, "engine", "gomoku", "--level", "2") as process:
        output, errors = await process.communicate(
            b"START 15\nBOARD\n0,0,2\n1,0,2\n2,0,2\n3,0,2\n9,9,1\n9,5,1\n5,9,1\nDONE\n"
        )
    assert (output.split(), errors) == ([b"OK", b"4,0"], b"")
