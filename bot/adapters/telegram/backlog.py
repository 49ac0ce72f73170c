"""Judges from `getWebhookInfo` whether Telegram's deliveries are getting through.

Telegram never clears its last error, and a busy bot nearly always has a few updates on their way. So neither is a fault
by itself: it takes a backlog together with a new error, or a backlog that stands still.
"""

from bot.adapters.telegram.api import Json

CONNECTIONS = 100
"""The most deliveries that Telegram has on their way at once."""
PATIENCE_SECONDS = 120
"""Telegram tries a failed delivery again within about this long, and drops a press soon after."""
DOUBT_SECONDS = 3600
"""How long a backlog that vanished counts as dropped. It may have gone to another worker."""


class Backlog:
    def __init__(self) -> None:
        self._size = 0
        self._error_date: int | None = None
        self._arrived = False
        self._waiting_since = self._calm_at = self._doubted_until = float("-inf")

    def note_arrival(self) -> None:
        self._arrived = True

    def is_flowing(self, info: Json, now: float, was_flowing: bool) -> bool:
        """Take in a new reading, and tell whether a press would arrive without delay."""
        size, error_date = info["pending_update_count"], info.get("last_error_date")
        failed = error_date not in (None, self._error_date)
        standing = 0 < self._size <= size and not self._arrived
        if failed or standing:
            self._calm_at = now + PATIENCE_SECONDS
        if size and not self._size:
            self._waiting_since = now
        if self._arrived:
            self._doubted_until = now
        elif self._size and not size and not was_flowing and now - self._waiting_since > PATIENCE_SECONDS:
            self._doubted_until = now + DOUBT_SECONDS
        only_busy = self._arrived and size <= CONNECTIONS and now >= self._calm_at
        self._size, self._error_date, self._arrived = size, error_date, False
        if was_flowing:
            return not (size and (failed or standing))
        return (not size or only_busy) and now >= self._doubted_until
