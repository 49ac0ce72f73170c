"""Moves the fake clock a little at a time, so that the bot does all that it would in between, and kills the bot."""

import asyncio
from random import Random

from bot.storage.database import Database
from tests.world import ENDLESS


class Stepper:
    """`World.settle` skips the bot's pauses at once. Here they take their time, while people go on playing."""

    def __init__(self, world, monkeypatch, seed=0):
        self.world, self.kills, self.kills_in_mid_write = world, 0, 0
        self.writes_between_kills = None
        """The most. None for no kills."""
        self._rng = Random(seed)
        self._writes = self._jobs_left = 0
        self._killed = asyncio.Event()
        self._queueing = {}
        self._watch(monkeypatch)
        world.platform.counts_unprompted = True
        monkeypatch.setattr(world, "settle", self._quiet)

    async def step(self, actions=(), longest=1):
        """Do these at once, and go on to the end of the bot's next pause, or by `longest` seconds."""
        tasks = [asyncio.create_task(each) for each in (self._act_and_advance(actions, longest), self._killed.wait())]
        done, waiting = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in waiting:
            task.cancel()
        for task in done:
            task.result()
        if self._killed.is_set():
            await self.world.stop()
            self.world.clock.time += self._rng.choice([0, 3, 20, 200])
            await self.world.start()
            self._killed.clear()

    def note_write(self):
        """Call it when the platform has taken a message, and has not answered yet."""
        if not self.writes_between_kills or self._killed.is_set():
            return
        self._writes += 1
        if self._rng.random() * (self.writes_between_kills - self._writes) < 1:
            self._writes = 0
            if self.kills % 2:
                self._jobs_left = self._rng.randint(1, 30)
            else:
                self.kills_in_mid_write += 1
                self._kill()

    def _kill(self):
        """No task takes another step. A transaction that has been handed to the database may still be committed."""
        self.kills, self._jobs_left = self.kills + 1, 0
        self._killed.set()
        for task in (*self.world.app.tasks.running, self.world.running):
            task.cancel()

    async def _act_and_advance(self, actions, longest):
        await asyncio.gather(*actions)
        await self._quiet()
        clock = self.world.clock
        pauses = [at for task, (at, _) in clock.sleepers.items() if task.get_coro().__qualname__ not in ENDLESS]
        if not self._killed.is_set():
            clock.advance_to(min([clock.time + longest, *pauses]))
            await self._quiet()

    async def _quiet(self):
        """Wait until each of the bot's tasks is asleep, or is queueing behind one that is."""
        clock = self.world.clock
        while True:
            queueing = {task for task, lock in self._queueing.items() if lock.locked()}
            if not (busy := self.world.app.tasks.running - clock.sleepers.keys() - queueing):
                return
            clock.fell_asleep.clear()
            asleep = asyncio.create_task(clock.fell_asleep.wait())
            try:
                await asyncio.wait([*busy, asleep], return_when=asyncio.FIRST_COMPLETED)
            finally:
                asleep.cancel()

    def _watch(self, monkeypatch):
        acquire, run = asyncio.Lock.acquire, Database.run

        async def watched_acquire(lock):
            self._queueing[task := asyncio.current_task()] = lock
            self.world.clock.fell_asleep.set()
            try:
                return await acquire(lock)
            finally:
                del self._queueing[task]

        async def watched_run(*arguments, **options):
            if self._jobs_left and self.writes_between_kills:
                self._jobs_left -= 1
                if not self._jobs_left:
                    asyncio.get_running_loop().call_soon(self._kill)
            return await run(*arguments, **options)

        monkeypatch.setattr(asyncio.Lock, "acquire", watched_acquire)
        monkeypatch.setattr(Database, "run", watched_run)
