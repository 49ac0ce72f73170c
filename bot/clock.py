"""Time, behind one door, so that tests can turn it by hand."""

import asyncio
import time


class Clock:
    def now(self) -> float:
        """Seconds since the Unix epoch."""
        return time.time()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


def backoff(failures: int) -> float:
    """Seconds to wait after so many failures in a row: 1, 2, 4 and so on, up to a minute."""
    return min(60.0, 2.0 ** min(failures - 1, 6))
