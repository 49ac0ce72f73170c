"""The soak test: a crowd plays on two unruly platforms while the bot is killed and its database is taken away."""

import asyncio
import gc
import json
import math
import signal
import time
from contextlib import AsyncExitStack
from random import Random

from bot.storage.opening import sqlite_file
from tests.soak import audit, traces
from tests.soak.crowd import ERRANDS_IN, Crowd
from tests.soak.outages import Proxy, WriteLock
from tests.soak.people import NAME
from tests.soak.report import MEMORY_SAMPLES, Report
from tests.soak.unruly import UnrulyDiscord, UnrulyTelegram
from tests.soak.worker import HurriedClock
from tests.soak.workers import Workers

TROUBLE = 0.02
KILLING_SHARE = 0.6
"""The kills fall in this first part of the presses, so that the rest shows the memory of one life."""
FIRST_LIFE = 3000
"""In presses, or a fifth of all if that is fewer."""
SECONDS_TO_START = SECONDS_TO_SETTLE = 120
SECONDS_BETWEEN_PROGRESS, SECONDS_TO_PLAY_ON = 60, 400
TAKING_TIME = {"flags seen to fall", "tournaments seen to finish"}
EVERYTHING = dict.fromkeys(["presses on the web", *TAKING_TIME], 1)
EVERYTHING |= {f"errands: {name.replace('_', ' ')}": 1 for name in ERRANDS_IN}


class Soak:
    """`folder` gets the bot's log. `say` is told of progress, and of each fault as soon as it is found."""

    def __init__(self, database_url, folder, *, workers, players, seed=0, say=print):
        self.report = Report()
        self._url, self._log_file, self._count, self._size, self._say = (
            database_url,
            folder / "log",
            workers,
            players,
            say,
        )
        self._rng, self._clock = Random(seed), HurriedClock(time.time())
        self._platforms = UnrulyTelegram(self._clock.now), UnrulyDiscord(self._clock.now)
        self._log_read = 0

    async def run(self, *, presses, kills, outages, at_least=EVERYTHING):
        """It goes on past `presses` until the crowd has counted `at_least` so many of each thing."""
        async with AsyncExitStack() as stack:
            await self._set_up(stack)
            async with asyncio.TaskGroup() as group:
                watching = group.create_task(self._watch())
                playing = group.create_task(self.crowd.play())
                await self._disturb(presses, kills, outages)
                await self._play_on(at_least)
                playing.cancel()
                self.report.figures["seconds of play"] = round(time.monotonic() - self._began)
                await self._finish()
                watching.cancel()
        self._collect_faults()
        self._audit()
        return self.report

    async def _set_up(self, stack):
        self._database = (WriteLock if sqlite_file(self._url) else Proxy)(self._url)
        stack.callback(self._database.close)
        settings = {"database_url": self._database.url, "thinking_seconds": 0.01, "web_url": "https://games.test/"}
        for platform in self._platforms:
            await platform.start()
            stack.push_async_callback(platform.stop)
            platform.rng = Random(self._rng.random())
            settings |= {name.lower(): value for name, value in platform.settings.items()}
        self._log_file.touch()
        self._bots = Workers(self._count, settings, self._platforms[0], self._clock, self._log_file)
        stack.callback(self._bots.close)
        stack.callback(gc.unfreeze)
        for platform in self._platforms:
            platform.patience = SECONDS_TO_START
            await platform.ready()
            platform.trouble = TROUBLE
        self.crowd = Crowd(self._platforms, self._size, Random(self._rng.random()), self._bots.web_addresses)
        self._began = time.monotonic()

    async def _play_on(self, at_least):
        def lacking():
            return [name for name, least in at_least.items() if self.crowd.witness.counts[name] < least]

        deadline = time.monotonic() + SECONDS_TO_PLAY_ON
        await self._until(lambda: set(lacking()) <= TAKING_TIME or time.monotonic() > deadline)
        self.crowd.calm_down()
        await self._until(lambda: not lacking() or time.monotonic() > deadline)
        self._found(f"the run proves too little: it had too few {name}" for name in lacking())

    async def _until(self, done):
        while not done():  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    # Kills and outages

    async def _disturb(self, presses, kills, outages):
        first, last_kill = min(FIRST_LIFE, presses / 5), KILLING_SHARE * presses
        plan = [(first, self._end_first_life)]
        plan += [(self._rng.uniform(first, last_kill), self._kill) for _ in range(kills)]
        plan += [(self._rng.uniform(first, 0.9 * presses), self._outage) for _ in range(outages)]
        steps = range(1, MEMORY_SAMPLES + 1)
        plan += [(last_kill + (presses - last_kill) * step / MEMORY_SAMPLES, self._weigh) for step in steps]
        for moment, happen in sorted(plan, key=lambda step: step[0]):
            await self._until(lambda moment=moment: len(self.crowd.presses.all) >= moment)
            await happen()
        self.report.judge_memory(presses - last_kill)

    async def _end_first_life(self):
        began = self._clock.now()
        await self._bots.end_first_life()
        self.crowd.witness.turning_away.append((began, self._clock.now()))
        for number in range(self._count):
            await self._bots.start(number)

    async def _weigh(self):
        self.report.megabytes.append(self._bots.megabytes())

    async def _kill(self):
        await asyncio.sleep(self._rng.random() / 10)
        await self._bots.end(victim := self._rng.randrange(self._count))
        now = self._note("a kill")
        for platform in self._platforms if self._count == 1 else ():
            platform.down_since = platform.down_since or now
        if self._count == 1:
            self._platforms[1].give_up()  # Telegram delivers them again, and Discord does not.
        await self._bots.start(victim)
        self.report.figures["kills"] += 1

    async def _outage(self):
        async with self._database.outage() as (name, seconds):
            down = self._note("an outage")
            await asyncio.sleep(seconds)
            up = self._clock.now()
        self.crowd.witness.outages.append((down, up))
        self.report.figures[f"outages: {name}"] += 1

    def _note(self, what):
        for platform in self._platforms:
            platform.latest[what] = self._clock.now()
        return self._clock.now()

    async def _finish(self):
        """One more kill, with work in hand. A lone worker is restarted; of several, the rest must finish its work."""
        for platform in self._platforms:
            platform.trouble = 0
        await self._bots.end(0)
        self._note("a kill")
        self._found(await asyncio.to_thread(list, traces.in_files(self._url, self.crowd.people)))
        if self._count == 1:
            await self._bots.start(0)
        deadline, quiet = time.monotonic() + SECONDS_TO_SETTLE, 0
        while quiet < 3 and time.monotonic() < deadline:
            await asyncio.sleep(0.3)
            busy = self._platforms[0].backlog or await asyncio.to_thread(audit.unfinished_work, self._url)
            quiet = 0 if busy else quiet + 1
        for number in list(self._bots.process_ids):
            if status := await self._bots.end(number, signal.SIGTERM):
                self._found([f"SIGTERM gave exit status {status}"])
        self._found(audit.unfinished_work(self._url))

    # Looking on

    async def _watch(self):
        """The crowd keeps a record of everything. A full collection of that would stall it past the bot's time-outs."""
        spoke_at, pressed = time.monotonic(), 0
        while True:
            began = time.monotonic()
            await asyncio.sleep(0.1)
            if (stall := time.monotonic() - began - 0.1) > 0.1:
                self._note("a stall")
            self.report.longest_stall = max(self.report.longest_stall, stall)
            self._bots.check_alive()
            self.crowd.presses.settle(self._clock.now())
            for platform in self._platforms:
                platform.let_go()
            gc.collect(1)
            gc.freeze()
            self._collect_faults()
            if began - spoke_at >= SECONDS_BETWEEN_PROGRESS:
                total, kills = len(self.crowd.presses.all), self.report.figures["kills"]
                pace = f"{total} presses, lately {(total - pressed) / (began - spoke_at):.0f} a second"
                self._say(f"{began - self._began:.0f} s: {pace}, {kills} kills, {self._state()}")
                spoke_at, pressed = began, total

    def _state(self):
        counts, sizes = self.crowd.witness.counts, "/".join(f"{each:.0f}" for each in self._bots.megabytes())
        seen = f"{counts['flags seen to fall']} flags, {counts['tournaments seen to finish']} tournaments"
        return f"{seen}, {sizes} MB a worker, {len(self.report.faults)} faults"

    def _collect_faults(self):
        for found in (self.crowd.witness.faults, *(platform.violations for platform in self._platforms)):
            self._found(found)
            found.clear()
        with self._log_file.open("rb") as log:
            log.seek(self._log_read)
            whole_lines = log.read().rpartition(b"\n")[0]
        self._log_read += len(whole_lines) + bool(whole_lines)
        if turned_away := whole_lines.count(b"turned away by the database"):
            self.report.figures["requests that the database turned away"] += turned_away
            self.crowd.witness.turning_away.append((self._clock.now(),) * 2)
        self._found(filter(is_a_fault, whole_lines.decode().splitlines()))

    def _found(self, faults):
        for fault in faults:
            self.report.faults.append(fault)
            self._say(f"FAULT: {fault}")

    def _audit(self):
        crowd, figures = self.crowd, self.report.figures
        crowd.presses.settle(math.inf)
        figures.update(crowd.witness.counts, presses=len(crowd.presses.all))
        for platform in self._platforms:
            figures.update({f"trouble on {platform.name}: {kind}": count for kind, count in platform.caused.items()})
        self._found(audit.everything(self._url, crowd.witness, crowd.presses.all, self._platforms, figures))


def is_a_fault(line):
    """The library logs a dropped gateway as an error. Anything else that is, or that shows a board or a name, is."""
    entry = json.loads(line) if line.startswith("{") and line.endswith("}") else {"level": "ERROR", "logger": ""}
    return (entry["level"] == "ERROR" and entry["logger"] != "discord.shard") or "\\u2b1c" in line or NAME.search(line)
