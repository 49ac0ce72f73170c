"""Time, behind one door, so that tests can turn it by hand."""

import asyncio
import time


class Clock:
    def now(self) -> float:
        """Seconds since the Unix epoch. It jumps whenever the system's clock is set."""
        return time.time()

    def monotonic(self) -> float:
        """Seconds since some fixed moment, for intervals that are kept in memory. It never jumps."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def backoff(failures: int) -> float:
    """Seconds to wait after so many failures in a row: 1, 2, 4 and so on, up to a minute."""
    return min(60.0, 2.0 ** min(failures - 1, 6))
