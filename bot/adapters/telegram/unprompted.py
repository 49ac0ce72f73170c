"""Paces the messages that answer nobody, such as a round's pings. Telegram takes about 30 a second in all chats."""

from collections import deque

from bot.clock import Clock
from bot.delivery.platform import TryLater

A_SECOND = 25
LONGEST_WAIT = 5
"""A post holds its chat's turn meanwhile, and its screen grows old."""


class Unprompted:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._sent_at: deque[float] = deque(maxlen=A_SECOND)

    async def wait_for_room(self) -> None:
        """It goes by when posts really left, since those that were planned a second apart can wake together."""
        began = self._clock.monotonic()
        while len(self._sent_at) == A_SECOND and (wait := self._sent_at[0] + 1 - self._clock.monotonic()) > 0:
            if self._clock.monotonic() - began > LONGEST_WAIT:
                raise TryLater("many messages are waiting", wait)
            await self._clock.sleep(wait)
        self._sent_at.append(self._clock.monotonic())
