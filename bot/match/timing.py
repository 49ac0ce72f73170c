"""How long people are waited for. Times are in seconds, and moments are Unix times."""

from dataclasses import dataclass, replace
from enum import StrEnum

MINUTE, DAY = 60, 24 * 60 * 60
CHALLENGE, INVITATION = 60 * MINUTE, DAY
UNREACHED = 2 * DAY
"""The wait for a silent player whom no reminder can reach."""
DAILY_GRACE = 15 * MINUTE
"""So long after its day has ended, a daily puzzle that was begun in time still counts."""


class Wait(StrEnum):
    """How far the wait for a silent player has gone."""

    SILENT = "silent"
    REMINDING = "reminding"
    """A reminder is on its way."""
    REMINDED = "reminded"
    OVERDUE = "overdue"


@dataclass(frozen=True)
class Timing:
    """A match's pace, and the one deadline that it is waiting for."""

    slow: bool = False
    """Whether players get days for a move, not minutes."""
    wait: Wait | None = None
    deadline: float | None = None
    """When a challenge lapses, or the wait moves on. Storage puts it off by any time that the bot was down."""

    @property
    def until_reminder(self) -> int:
        return DAY if self.slow else 3 * MINUTE

    @property
    def until_claim(self) -> int:
        """Counted from the delivery of the reminder."""
        return 2 * DAY if self.slow else 10 * MINUTE

    def stopped(self) -> "Timing":
        return Timing(self.slow)

    def restarted(self, now: float) -> "Timing":
        return Timing(self.slow, Wait.SILENT, now + self.until_reminder)

    def after_deadline(self, now: float) -> "Timing":
        if self.wait is Wait.SILENT:
            return Timing(self.slow, Wait.REMINDING, now + UNREACHED)
        return Timing(self.slow, Wait.OVERDUE)

    def after_reminder(self, now: float) -> "Timing":
        if self.wait is not Wait.REMINDING:
            return self
        return replace(self, wait=Wait.REMINDED, deadline=now + self.until_claim)


def day_of(moment: float) -> int:
    """In UTC, counted from the Unix epoch."""
    return int(moment // DAY)


def daily_is_closed(day: int, now: float) -> bool:
    """Whether attempts at that day's puzzle no longer count, so that its solution may be shown."""
    return day_of(now - DAILY_GRACE) > day
