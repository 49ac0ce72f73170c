"""Paces the messages that answer nobody, such as a round's pings. Telegram takes about 30 a second in all chats."""

from collections import deque

from bot.clock import Clock
from bot.delivery.platform import TryLater

A_SECOND, MARGIN = 25, 5
LONGEST_WAIT = 5
"""A post holds its chat's turn meanwhile, and its screen grows old."""


class Unprompted:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # The process before this one may have used up its second just before it stopped, which leaves only the margin.
        self._slots = deque([clock.monotonic()] * (A_SECOND - MARGIN), maxlen=A_SECOND)

    async def wait_for_room(self) -> None:
        now = self._clock.monotonic()
        wait = max(0, self._slots[0] + 1 - now) if len(self._slots) == A_SECOND else 0
        if wait > LONGEST_WAIT:
            raise TryLater("many messages are waiting", wait)
        self._slots.append(now + wait)
        if wait:
            await self._clock.sleep(wait)
