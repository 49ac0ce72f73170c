"""A clock that moves only when a test moves it."""

import asyncio

from bot.clock import Clock


class FakeClock(Clock):
    def __init__(self):
        self.time = 1_800_000_000.0
        self.error = 0.0
        """How far the system's clock has been set from the true `time`."""
        self.sleepers = {}
        """The wake-up time and alarm of each sleeping task."""
        self.fell_asleep = asyncio.Event()

    def now(self):
        return self.time + self.error

    def monotonic(self):
        return self.time

    async def sleep(self, seconds):
        task, alarm = asyncio.current_task(), asyncio.Event()
        self.sleepers[task] = (self.time + seconds, alarm)
        self.fell_asleep.set()
        try:
            await alarm.wait()
        finally:
            self.sleepers.pop(task, None)

    def advance_to(self, time):
        self.time = max(self.time, time)
        for task, (wake_at, alarm) in list(self.sleepers.items()):
            if wake_at <= self.time:
                del self.sleepers[task]
                alarm.set()
