"""Someone who follows one tap through the source should have few files to open."""

import asyncio
import sys
import threading
import time
from pathlib import Path

import pytest

import bot
from bot.clock import Clock
from tests.world import cell_buttons

MOST_FILES = 30
PACKAGE = Path(bot.__file__).parent


@pytest.mark.only("telegram")
@pytest.mark.database("sqlite")
async def test_a_tap_passes_through_few_files(world):
    # The tests' own clock would hide any code that the real one had.
    assert (Clock.now, Clock.monotonic, Clock.sleep) == (time.time, time.monotonic, asyncio.sleep)
    called, tracing = set(), threading.Event()

    def record(frame, event, argument):
        if event == "call" and tracing.is_set():
            called.add(frame.f_code.co_filename)

    # A thread takes its profiler when it starts, so the bot must start again.
    threading.setprofile(record)
    sys.setprofile(record)
    try:
        await world.restart()
        board = await world.fox.types("/bandera 5")
        await world.fox.plays(board, "a1", "b2")
        await world.wait(2)
        world.platform.on_draw = lambda message: tracing.clear()
        tracing.set()
        await world.platform.press(world.fox.user, board, cell_buttons(board)["c3"])
        await world.platform.until(lambda: "3 taps" in board.text)
    finally:
        sys.setprofile(None)
        threading.setprofile(None)
    files = sorted(Path(name).relative_to(PACKAGE).as_posix() for name in called if Path(name).is_relative_to(PACKAGE))
    assert {"adapters/telegram/adapter.py", "games/bandera/rules.py", "screens/board.py"} <= set(files)
    assert len(files) <= MOST_FILES, f"{len(files)}: " + " ".join(files)
