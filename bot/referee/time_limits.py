"""How long people are waited for, in seconds."""

from bot.storage.models import Match

MINUTE, DAY = 60, 24 * 60 * 60
CHALLENGE, INVITATION = 60 * MINUTE, DAY
DAILY_GRACE = 15 * MINUTE
"""So long after its day has ended, a daily puzzle that was begun in time still counts."""
UNTOLD = 2 * DAY
"""The wait for a silent player whom no reminder can reach."""


def day_of(moment: float) -> int:
    """In UTC, counted from the Unix epoch."""
    return int(moment // DAY)


def daily_is_closed(day: int, now: float) -> bool:
    """Whether attempts at that day's puzzle no longer count, so that its solution may be shown."""
    return day_of(now - DAILY_GRACE) > day


def until_reminder(match: Match) -> int:
    return DAY if match.slow else 3 * MINUTE


def until_claim(match: Match) -> int:
    """Counted from the delivery of the reminder."""
    return 2 * DAY if match.slow else 10 * MINUTE
