"""The soak test: a crowd plays on two unruly platforms while the bot's processes are killed."""

import asyncio
import gc
import json
import multiprocessing
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.process import free_port
from tests.soak import audit, worker
from tests.soak.crowd import Crowd
from tests.soak.unruly import UnrulyDiscord, UnrulyTelegram

HANDS = 32
"""How many people act at once."""
TROUBLE = 0.02
KILLING_SHARE = 0.6
"""The kills fall in this first part of the presses, so that the rest shows the memory of one life."""
SECONDS_TO_SETTLE, SECONDS_TO_STOP = 120, 10


@dataclass
class Report:
    faults: list = field(default_factory=list)
    figures: Counter = field(default_factory=Counter)
    megabytes: list = field(default_factory=list)
    """The first worker's resident memory, after each twentieth of the presses that follow the last kill."""
    longest_stall: float = 0
    """In seconds. Writes that the stand-ins read late bunch up, and look like a flood."""


class Workers:
    """One polls. Several share a webhook."""

    def __init__(self, count, settings, telegram, clock, log_file):
        self._context = multiprocessing.get_context("forkserver")
        self._context.set_forkserver_preload(worker.PRELOADED)
        self._clock, self._log_file = clock, log_file
        self._settings = [settings | {"port": free_port()} for _ in range(count)]
        if count > 1:
            telegram.balancer = [f"http://127.0.0.1:{each['port']}/updates" for each in self._settings]
            for each in self._settings:
                each["telegram_webhook_url"] = telegram.balancer[0]
        self.processes = [None] * count

    def start(self, number):
        arguments = self._settings[number], self._clock, self._log_file
        self.processes[number] = self._context.Process(target=worker.serve, args=arguments, daemon=True)
        self.processes[number].start()

    async def kill(self, number):
        process = self.processes[number]
        assert process.is_alive(), f"worker {number} died by itself: {self._log_file.read_text()[-3000:]}"
        process.kill()
        await asyncio.to_thread(process.join)

    def megabytes(self):
        return int(Path(f"/proc/{self.processes[0].pid}/statm").read_text().split()[1]) * 4096 / 2**20


async def soak(database_url, folder, *, workers, players, presses, kills, seed=0, seconds=None):
    clock, rng, report = worker.HurriedClock(time.time()), Random(seed), Report()
    platforms = telegram, _ = UnrulyTelegram(clock.now), UnrulyDiscord(clock.now)
    settings = {"database_url": database_url, "thinking_seconds": 0.01}
    for platform in platforms:
        await platform.start()
        platform.rng = Random(rng.random())
        settings |= {name.lower(): value for name, value in platform.settings.items()}
    bots = Workers(workers, settings, telegram, clock, log_file := folder / "log")
    try:
        for number in range(workers):
            bots.start(number)
        for platform in platforms:
            await platform.ready()
            platform.trouble = TROUBLE
        crowd = Crowd(platforms, players, Random(rng.random()))
        async with asyncio.timeout(seconds):
            await _play(crowd, bots, presses, kills, rng, report)
        for platform in platforms:
            platform.trouble = 0
        await _finish(bots, telegram, database_url, report)
    finally:
        for process in filter(None, bots.processes):
            process.kill()
        for platform in platforms:
            await platform.stop()

    figures, faults = audit.games(database_url, crowd)
    checked, wrong = audit.boards_shown(database_url, platforms)
    report.faults += faults + wrong + crowd.backwards + _errors_logged(log_file)
    report.figures += figures + Counter({"presses": len(crowd.presses), "boards compared": checked})
    report.figures["waits for the database's locks that timed out"] = log_file.read_text().count("lock timeout")
    for platform in platforms:
        report.faults += platform.violations
        report.figures += Counter({f"{platform.name}: {kind}": count for kind, count in platform.caused.items()})
    return report


async def _play(crowd, bots, presses, kills, rng, report):
    progress = asyncio.Condition()

    async def hand():
        while len(crowd.presses) < presses:
            await crowd.act()
            async with progress:
                progress.notify()

    async def reached(count):
        async with progress:
            await progress.wait_for(lambda: len(crowd.presses) >= count)

    async def watch_for_stalls():
        """The stand-ins keep every message. A full collection of those would stall them past the bot's time-outs."""
        while len(crowd.presses) < presses:
            began = time.monotonic()
            await asyncio.sleep(0.1)
            report.longest_stall = max(report.longest_stall, time.monotonic() - began - 0.1)
            gc.collect(1)
            gc.freeze()
        gc.unfreeze()

    async with asyncio.TaskGroup() as group:
        group.create_task(watch_for_stalls())
        for _ in range(HANDS):
            group.create_task(hand())
        for moment in sorted(rng.uniform(0, KILLING_SHARE * presses) for _ in range(kills)):
            await reached(moment)
            await asyncio.sleep(rng.random() / 10)
            await bots.kill(victim := rng.randrange(len(bots.processes)))
            bots.start(victim)
            report.figures["kills"] += 1
        for step in range(20):
            await reached(presses * (KILLING_SHARE + (1 - KILLING_SHARE) * step / 20))
            report.megabytes.append(bots.megabytes())


async def _finish(bots, telegram, database_url, report):
    """One more kill, with work in hand. A lone worker is restarted; of several, the rest must finish its work."""
    await bots.kill(0)
    if len(bots.processes) == 1:
        bots.start(0)
    deadline, quiet = time.monotonic() + SECONDS_TO_SETTLE, 0
    while quiet < 3 and time.monotonic() < deadline:
        await asyncio.sleep(0.3)
        busy = telegram.backlog or await asyncio.to_thread(audit.unfinished_work, database_url)
        quiet = 0 if busy else quiet + 1
    for process in filter(lambda each: each.is_alive(), bots.processes):
        process.terminate()
        await asyncio.to_thread(process.join, SECONDS_TO_STOP)
        if process.exitcode != 0:
            report.faults.append(f"SIGTERM gave exit status {process.exitcode}")
    report.faults += audit.unfinished_work(database_url)


def _errors_logged(file):
    """The library logs a dropped gateway as an error. Anything else that is, or that shows a board, is a fault."""
    faults = []
    for line in file.read_text().splitlines():
        entry = json.loads(line) if line.startswith("{") and line.endswith("}") else {"level": "ERROR", "logger": ""}
        if (entry["level"] == "ERROR" and entry["logger"] != "discord.shard") or "\\u2b1c" in line or "P1x" in line:
            faults.append(line)
    return faults
