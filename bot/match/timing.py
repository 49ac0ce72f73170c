"""How long people are waited for, with a clock or without. Times are in seconds, and moments are Unix times."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.games.contract import Seat

MINUTE, DAY = 60, 24 * 60 * 60
CHALLENGE, INVITATION = 60 * MINUTE, DAY
ALONE_IN_THE_QUEUE = 30
"""After so long without an opponent, a player is offered the computer."""
UNREACHED = 2 * DAY
"""The wait for a player whom no board or reminder can reach."""
UNREACHED_IN_A_TOURNAMENT = 15 * MINUTE
"""The same in a tournament's game with a clock, for which everyone else may be waiting."""
FIRST_MOVE, SETUP = 45, 2 * MINUTE
"""With a clock, the grace for a side's first move, and for arranging its pieces."""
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
class TimeControl:
    minutes: int
    """For each side."""
    increment: int
    """Seconds added with each move."""

    def __str__(self) -> str:
        return f"{self.minutes}+{self.increment}"


MINUTES, INCREMENTS = range(1, 181), range(181)
PRESETS = (TimeControl(1, 0), TimeControl(3, 2), TimeControl(5, 3), TimeControl(10, 5))
USUAL_CONTROL = TimeControl(5, 3)


@dataclass(frozen=True)
class GameClock:
    """While it runs, the time of whoever is due is what is left until the match's deadline."""

    control: TimeControl
    left: tuple[float | None, ...] = ()
    """For each seat, as the turn began. None until it has made its first move."""
    unshown: tuple[Seat, ...] = ()
    """Those who are due and have not been shown it yet. The clock runs once there are none."""
    since: int = 0
    """The version of the match at which the turn began."""
    allowed: float | None = None
    """How far ahead the deadline was set, and so the furthest that downtime can put it off. None unless in play."""


@dataclass(frozen=True)
class Timing:
    """A match's pace, and the one deadline that it is waiting for."""

    slow: bool = False
    """Whether players get days for a move, not minutes."""
    wait: Wait | None = None
    deadline: float | None = None
    """When a challenge lapses, a flag falls or the wait moves on. Storage puts it off by any downtime."""
    clock: GameClock | None = None

    @property
    def allowed(self) -> float | None:
        """Set while a game with a clock is in play: the most time that there can be until the deadline."""
        return self.clock.allowed if self.clock else None

    def terms(self) -> "Timing":
        """The same pace or time control, for another match."""
        return Timing(self.slow, clock=self.clock and GameClock(self.clock.control))

    # Without a clock

    @property
    def until_reminder(self) -> int:
        return DAY if self.slow else 3 * MINUTE

    @property
    def until_claim(self) -> int:
        """Counted from the delivery of the reminder."""
        return 2 * DAY if self.slow else 10 * MINUTE

    def stopped(self) -> "Timing":
        return Timing(self.slow, clock=self.clock and replace(self.clock, unshown=(), allowed=None))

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

    # With a clock

    def remaining(self, now: float) -> float:
        """Of the running turn, or of the grace for a first move."""
        assert self.deadline is not None and self.allowed is not None
        return max(0.0, min(self.deadline - now, self.allowed))

    def running_for(self, due: Collection[Seat]) -> Collection[Seat]:
        """Those whose time or grace is running out."""
        return due if self.clock and self.allowed is not None and not self.clock.unshown else ()

    def charged(self, due: Collection[Seat], now: float) -> "Timing":
        """With the time that has been used in this turn taken off."""
        if self.clock is None or not self.running_for(due):
            return self
        left = [
            round(self.remaining(now), 3) if seat in due and seconds is not None else seconds
            for seat, seconds in enumerate(self.clock.left)
        ]
        return replace(self, clock=replace(self.clock, left=tuple(left)))

    def after_move(self, seat: Seat) -> "Timing":
        """A first move is free, and earns no increment."""
        if (clock := self.clock) is None:
            return self
        had = clock.left[seat]
        has = clock.control.minutes * MINUTE if had is None else had + clock.control.increment
        return replace(self, clock=replace(clock, left=(*clock.left[:seat], has, *clock.left[seat + 1 :])))

    def new_turn(self, due: tuple[Seat, ...], seats: int, version: int, wait: float, now: float) -> "Timing":
        """The clock stands until those who are due have been shown this version, for `wait` seconds at most."""
        assert self.clock is not None
        clock = GameClock(self.clock.control, self.clock.left or (None,) * seats, due, version, wait)
        return Timing(deadline=now + wait, clock=clock)

    def after_showing(self, shown: Collection[Seat], due: Collection[Seat], grace: float, now: float) -> "Timing":
        clock = self.clock
        if clock is None or not clock.unshown:
            return self
        if unshown := tuple(seat for seat in clock.unshown if seat not in shown):
            return replace(self, clock=replace(clock, unshown=unshown))
        allowed = min(grace if (left := clock.left[seat]) is None else left for seat in due)
        return Timing(deadline=now + allowed, clock=replace(clock, unshown=(), allowed=allowed))

    def put_off(self, seconds: float, now: float) -> "Timing":
        """With so much downtime given back to a running clock."""
        assert self.deadline is not None and self.allowed is not None
        return replace(self, deadline=min(self.deadline + seconds, now + self.allowed))


def day_of(moment: float) -> int:
    """In UTC, counted from the Unix epoch."""
    return int(moment // DAY)


def daily_is_closed(day: int, now: float) -> bool:
    """Whether attempts at that day's puzzle no longer count, so that its solution may be shown."""
    return day_of(now - DAILY_GRACE) > day
