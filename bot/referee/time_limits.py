"""How long people are waited for, in seconds."""

from bot.storage.models import Match

MINUTE, DAY = 60, 24 * 60 * 60
CHALLENGE = 60 * MINUTE


def until_reminder(match: Match) -> int:
    return DAY if "slow" in match.options.words else 3 * MINUTE


def until_claim(match: Match) -> int:
    """Counted from the delivery of the reminder."""
    return 2 * DAY if "slow" in match.options.words else 10 * MINUTE
