"""Taps a second on PostgreSQL beside SQLite, near and far, and the work of a tap with one worker and with four.

`TABLETAP_POSTGRES` must name a server on this machine. docs/performance.md gives the method.
"""

import asyncio
import gc
import statistics
import sys
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from enum import StrEnum
from subprocess import PIPE, Popen
from typing import Annotated, NamedTuple

import psutil
import psycopg
import typer
import uvloop
from sqlalchemy import make_url

from benchmarks.distant_telegram import DistantTelegram
from benchmarks.load import WARMING_SECONDS, Crowd, cpu_seconds, running, until_quiet
from bot.games import warming
from bot.games.registry import GAMES
from tests.databases import SERVER, new_postgres
from tests.process import free_port

DELAY_MS = 2
SAMPLES_A_SECOND = 20
_WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"


class Run(StrEnum):
    SQLITE = "sqlite"
    NEAR = "near"
    FAR = "far"
    ONE = "one"
    FOUR = "four"


class Load(NamedTuple):
    chats: int
    seconds: float
    steady_rate: float | None
    """Taps a second, or None for as many as the workers can take."""


class Work(NamedTuple):
    """The times are milliseconds for one tap."""

    taps_a_second: float
    workers: float
    server: float = 0
    lock_waits: float = 0

    def __str__(self) -> str:
        cpu = f"CPU {self.workers:.2f} ms in the workers and {self.server:.2f} ms in the server"
        return f"{self.taps_a_second:.0f} taps a second; a tap: {cpu}, {self.lock_waits:.3f} ms of waiting for locks"


@contextmanager
def far_away(url: str) -> Iterator[str]:
    """The URL of the same database, behind a delay."""
    near = make_url(url)
    command = [sys.executable, "-m", "benchmarks.distant_database", str(near.host), str(near.port), str(DELAY_MS)]
    with Popen(command, stdout=PIPE) as relay:
        assert relay.stdout
        try:
            yield near.set(host="127.0.0.1", port=int(relay.stdout.readline())).render_as_string(hide_password=False)
        finally:
            relay.kill()


def round_trip_ms(url: str) -> float:
    times = []
    with psycopg.connect(url, autocommit=True) as connection:
        for _ in range(200):
            began = time.perf_counter()
            connection.execute("SELECT 1")
            times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


async def watch_server(url: str, seconds: float) -> tuple[float, float]:
    """After the warming up: the cores that the server uses, and how many transactions wait for a lock, on average."""
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
        watcher = psutil.Process(connection.info.backend_pid)
        server = watcher.parent()
        assert server

        def cpu() -> float:
            ended = server.cpu_times().children_user + server.cpu_times().children_system
            return ended + cpu_seconds([each for each in server.children() if each != watcher])

        await asyncio.sleep(WARMING_SECONDS)
        began, before, waiting = time.perf_counter(), cpu(), list[int]()
        while (elapsed := time.perf_counter() - began) < seconds:
            waiting += await (await connection.execute(_WAITING)).fetchone() or ()
            await asyncio.sleep(1 / SAMPLES_A_SECOND)
        return (cpu() - before) / elapsed, statistics.mean(waiting)


@asynccontextmanager
async def workers(telegram: DistantTelegram, count: int | None, **settings: str) -> AsyncIterator[list[psutil.Process]]:
    """So many that share a webhook, or with None one that polls."""
    ports = [str(free_port()) for _ in range(count or 1)]
    if count:
        telegram.balancer = [f"http://127.0.0.1:{port}/telegram" for port in ports]
        settings["TELEGRAM_WEBHOOK_URL"] = telegram.balancer[0]
    async with AsyncExitStack() as stack:
        bots = [await stack.enter_async_context(running(**telegram.settings, **settings, PORT=port)) for port in ports]
        await telegram.listening.wait()
        await until_quiet(bots)
        yield bots


def leave_out_pars(url: str) -> None:
    """They are a game's work and not a tap's, and a worker with time to spare would take them up."""
    with psycopg.connect(url) as connection:
        connection.execute("UPDATE matches SET par_due = false")


async def measure(load: Load, count: int | None, url: str | None, direct_url: str | None) -> Work:
    chats, seconds, steady_rate = load
    async with DistantTelegram() as telegram, workers(telegram, count, **{"DATABASE_URL": url} if url else {}) as bots:
        crowd = Crowd(telegram)
        await crowd.grow_to(chats)
        if direct_url:
            await asyncio.to_thread(leave_out_pars, direct_url)
            await until_quiet(bots)
        watching = asyncio.create_task(watch_server(direct_url, seconds)) if direct_url else None
        if steady_rate:
            tapping = crowd.steadily(steady_rate, WARMING_SECONDS + seconds)
            found, _latency = await asyncio.gather(crowd.throughput(bots, seconds), tapping)
        else:
            found = await crowd.flat_out(bots, seconds)
        cores, waiting = await watching if watching else (0, 0)
    rate = found.taps_a_second
    return Work(rate, found.cpu_ms, 1000 * cores / rate, 1000 * waiting / rate)


def run_once(run: Run, load: Load) -> Work:
    if run is Run.SQLITE:
        return uvloop.run(measure(load, None, None, None))
    with new_postgres() as url:
        if run is not Run.FAR:
            return uvloop.run(measure(load, {Run.ONE: 1, Run.FOUR: 4}.get(run), url, url))
        with far_away(url) as far:
            print(f"a round trip takes {round_trip_ms(url):.2f} ms near, and {round_trip_ms(far):.2f} ms far")
            return uvloop.run(measure(load, None, far, url))


def main(
    chats: int = 2000,
    seconds: float = 12,
    rounds: Annotated[int, typer.Option(help="The runs take turns, and each figure is the median.")] = 3,
    rate: Annotated[float | None, typer.Option(help="So many taps a second, and not flat out.")] = None,
    run: Annotated[list[Run] | None, typer.Option(help="Only these runs.")] = None,
) -> None:
    with psycopg.connect(SERVER or sys.exit("TABLETAP_POSTGRES names no server.")) as connection:
        if connection.execute("SHOW fsync").fetchone() != ("on",):
            sys.exit("The server's commits do not wait for the disk, and SQLite's do. Turn its fsync on.")
    warming.compile_engines(GAMES)
    gc.disable()
    found: dict[Run, list[Work]] = {each: [] for each in run or Run}
    for each in list(found) * rounds:
        found[each].append(run_once(each, Load(chats, seconds, rate)))
        print(f"{each}: {found[each][-1]}", flush=True)
        gc.collect()
    work = {each: Work(*map(statistics.median, zip(*runs, strict=True))) for each, runs in found.items()}
    print("Medians", *(f"{each}: {median}" for each, median in work.items()), sep="\n")
    for one, other in ((Run.NEAR, Run.SQLITE), (Run.FAR, Run.NEAR)):
        if {one, other} <= work.keys():
            print(f"{one}: {work[one].taps_a_second / work[other].taps_a_second:.0%} of the taps a second of {other}")
    if {Run.ONE, Run.FOUR} <= work.keys():
        one_ms, four_ms = (sum(work[each][1:]) for each in (Run.ONE, Run.FOUR))
        print(f"four workers: {four_ms / one_ms:.2f} times the CPU and the lock waits of one, for each tap")


if __name__ == "__main__":
    typer.run(main)
