"""Migrating the released format, with few matches and with many: time, memory, progress, and what a kill leaves.

See docs/performance.md. It reads the process's memory from /proc, so it needs Linux.
"""

import asyncio
import re
import resource
import shutil
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import typer

from tests.databases import database_at, digests, new_postgres
from tests.process import tabletap
from tests.releases.grow import grow
from tests.releases.restore import copy_unmigrated

OPENING = """
import gc, sys
from bot import cli, logs
from bot.storage.opening import open_database

gc.set_threshold(*cli.COLLECTING)
logs.configure("INFO", ())
open_database(sys.argv[1]).dispose()
"""
"""The first thing that the bot does. What it does next would change rows, and load the engines."""


@dataclass
class Run:
    lines_at: list[float] = field(default_factory=list)
    peak_megabytes: float = 0
    processor_seconds: float = 0
    status: int = 0

    @property
    def seconds(self) -> float:
        return self.lines_at[-1] - self.lines_at[0]

    def __str__(self) -> str:
        silence = max(later - earlier for earlier, later in pairwise(self.lines_at))
        return (
            f"{self.seconds:.0f} s, {self.processor_seconds:.0f} s of CPU, peak {self.peak_megabytes:.1f} MB; "
            f"{len(self.lines_at)} lines of progress, at most {silence:.0f} s apart"
        )


async def migrate(folder: Path, url: str, kill_after: float | None = None) -> Run:
    run, before = Run(), _children_seconds()
    async with tabletap(folder, url, program=(sys.executable, "-c", OPENING)) as process:
        async for _line in process.stderr:
            if kill_after is not None and not run.lines_at:
                asyncio.get_running_loop().call_later(kill_after, process.kill)
            run.lines_at.append(time.monotonic())
            run.peak_megabytes = max(run.peak_megabytes, _peak_megabytes(process.pid))
        run.status = await process.wait()
    run.processor_seconds = _children_seconds() - before
    return run


def _peak_megabytes(pid: int) -> float:
    with suppress(OSError):
        if peak := re.search(r"VmHWM:\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text()):
            return int(peak[1]) / 1024
    return 0


def _children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


@contextmanager
def two_copies(file: Path, postgres: bool) -> Iterator[tuple[str, str]]:
    """Their URLs. On SQLite the first is the file itself."""
    if postgres:
        with new_postgres() as first:
            with database_at(f"sqlite:///{file}") as old:
                copy_unmigrated(old, first)
            with new_postgres(copy_of=first) as second:
                yield first, second
    else:
        with TemporaryDirectory(dir=file.parent) as folder:
            yield f"sqlite:///{file}", f"sqlite:///{shutil.copy(file, folder)}"


async def measure(file: Path, matches: int, kills: int, postgres: bool) -> Run:
    grow(file, matches, time.time())
    print(f"{matches:,} matches, {file.stat().st_size / 1e6:,.0f} MB as an SQLite file", flush=True)  # noqa: ASYNC240
    rng = Random(matches)
    with two_copies(file, postgres) as (unbroken, broken):
        run = await migrate(file.parent, unbroken)
        assert run.status == 0
        print(f"  unbroken: {run}", flush=True)
        for _ in range(kills):
            moment = rng.uniform(0.1, 0.7) * run.seconds
            killed = await migrate(file.parent, broken, moment)
            assert killed.status == -signal.SIGKILL, "it ended before the kill"
            print(f"  killed after {moment:.1f} s", flush=True)
        print(f"  the next start: {await migrate(file.parent, broken)}", flush=True)
        assert digests(broken) == digests(unbroken), "the results differ"
        print("  every table is the same as after the unbroken run", flush=True)
    return run


def main(
    small: int = 100_000, large: int = 1_000_000, kills: int = 1, postgres: bool = False, keep: Path | None = None
) -> None:
    """With --postgres, TABLETAP_POSTGRES names the server. --keep leaves the files in a folder for benchmarks.scale."""
    with TemporaryDirectory() as temporary:
        folder = (keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        few, many = (asyncio.run(measure(folder / f"{size}.db", size, kills, postgres)) for size in (small, large))
    print(f"Ratio of peak memory: {many.peak_megabytes / few.peak_megabytes:.2f}")


if __name__ == "__main__":
    typer.run(main)
