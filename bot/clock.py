"""The time, as one object that tests can replace."""

import asyncio
import time
from collections.abc import Awaitable, Callable


class Clock:
    now = staticmethod(time.time)
    """Seconds since the Unix epoch. It jumps whenever the system's clock is set."""
    monotonic = staticmethod(time.monotonic)
    """Seconds since some fixed moment, for intervals that are kept in memory. It never jumps."""
    sleep: Callable[[float], Awaitable[None]] = staticmethod(asyncio.sleep)


def backoff(failures: int) -> float:
    """Seconds to wait after so many failures in a row: 1, 2, 4 and so on, up to a minute."""
    # Not tenacity: each loop that uses this also looks for newer work between tries, and shares only this line.
    return min(60.0, 2.0 ** min(failures - 1, 6))
