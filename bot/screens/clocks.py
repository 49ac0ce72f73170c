"""The line of a chat's board that shows a game's clocks, as they stand when it is drawn."""

from math import ceil

from bot.games.contract import Seat
from bot.i18n import Words, _, join
from bot.match.timing import FIRST_MOVE, MINUTE, SETUP
from bot.screens.scene import Scene
from bot.screens.screen import A_LINE, WEB, width


def seconds_left(scene: Scene, seat: Seat) -> float:
    """On a seat's clock, or while its first move is awaited, of the grace for that."""
    match, clock = scene.match, scene.match.timing.clock
    assert clock is not None
    if seat in match.timing.running_for(match.due):
        return match.timing.remaining(scene.now)
    if in_grace(scene, seat):
        return SETUP if scene.display.setup else FIRST_MOVE
    left = clock.left[seat] if clock.left else None
    return clock.control.minutes * MINUTE if left is None else left


def in_grace(scene: Scene, seat: Seat) -> bool:
    clock = scene.match.timing.clock
    return clock is not None and seat in scene.match.due and clock.left[seat] is None


def turn(scene: Scene, window: str) -> Words:
    """Whose move it is and the times, after as much of `window` and the names as fits on one line."""
    match, due = scene.match, scene.match.due[0]
    time = _minutes(seconds_left(scene, due))
    mover = scene.player(due) if len(match.seats) > 1 else scene.names[due]
    if in_grace(scene, due):
        waiting = _("⏳ Start within {time}", time=time)
        who = mover if len(match.due) == 1 else ""
        choices = [join(" · ", window, who, waiting), join(" · ", who, waiting), join(" ", scene.side(due), waiting)]
    else:
        seats = (seat for seat in range(len(match.seats)) if seat != due)
        others = [join(" ", scene.side(seat) or "⏸️", _minutes(seconds_left(scene, seat))) for seat in seats]
        rival = [join(" ", "⚔️", scene.contestants[1])] if match.duel else []
        named, bare = (join(" ", who, f"⏳ {time}") for who in (mover, scene.side(due)))
        choices = [join(" · ", window, named, *others, *rival), join(" · ", named, *others), join(" · ", bare, *others)]
    return next((line for line in choices if width(scene.say(line)) <= A_LINE), choices[-1])


def own_time(scene: Scene) -> str:
    """A duellist's, or nothing if there is no clock or the page shows it."""
    return f"⏳ {_minutes(seconds_left(scene, 0))}" if scene.match.timing.clock and scene.limits is not WEB else ""


def _minutes(seconds: float) -> str:
    minutes, rest = divmod(ceil(seconds), MINUTE)
    return f"{minutes}:{rest:02}"
