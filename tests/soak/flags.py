"""Nobody may lose on the clock who has had less than their time, with a drawn board and a working bot.

The time is counted from what the crowd was shown. Of the bot's records it takes the moves and their moments, and
none of the clocks.
"""

from itertools import pairwise

from bot.games.registry import GAMES
from bot.match.model import Ending, EventKind

FIRST_MOVE, SETUP = 45, 120
UNNOTICED = 2.5
"""So much of each spell of downtime may go unnoticed: the 2 s of docs/clocks.md, and a tick."""
TOLERANCE = 1


def run_out(match):
    """The seats whose time, or whose grace for a first move, ran out."""
    if match.result and match.result.ending is Ending.FLAGGED:
        return [0 if match.result.winner is None else 1 - match.result.winner]
    return match.result.absent if match.result and match.timing.clock else ()


def faults(history, witness, figures):
    for match in history.matches.values():
        for seat in run_out(match):
            if person := _who(match, seat, witness):
                had, owed = _times(match, history.log(match.id), seat, person, witness)
                figures["flags judged" if match.result.ending is Ending.FLAGGED else "lapsed graces judged"] += 1
                if had < owed - TOLERANCE:
                    yield f"match {match.id}: an unjust flag: {person.name} had {had:.1f} s of {owed} s"


def _who(match, seat, witness):
    """Someone forgotten is known by what the boards said, unless both players are."""
    if not (player := match.seats[seat].player).forgotten:
        return witness.people.by_user_id[int(player.user_id)]
    left = [person for name in witness.movers[match.id] if (person := witness.people.by_name[name]).left_at]
    alone = sum(each.forgotten for each in match.players) == 1
    return left[0] if alone and len(left) == 1 and not match.duel else None


def _times(match, log, seat, person, witness):
    """The most that the player can have had, and what they were owed."""
    game, control = GAMES[match.game], match.timing.clock.control
    began = next(event.sequence for event in log if event.kind == EventKind.BEGIN)
    changes = [event for event in log[began:] if event.kind in _CHANGES]
    position = next(event.position for event in log[began::-1] if event.position)
    had, owed, moved = 0, SETUP if game.setup else FIRST_MOVE, False
    due, shown = game.rules.to_move(game.load(position)), _shown_at(match, changes[0], person, witness)
    for start, end in pairwise(changes):
        if seat in due:
            had += _working_time(max(shown, start.at), end.at, person, witness)
        if end.kind == EventKind.END:
            break
        before, due = due, game.rules.to_move(game.load(end.position or log[end.parent].position))
        # Arranging a fleet begins no new turn.
        if end.kind == EventKind.UNDO or due != before or game.is_turn(end.detail) or end.detail == "ready":
            shown = _shown_at(match, end, person, witness)
            if end.kind == EventKind.MOVE and end.seat == seat:
                had, owed, moved = (had, owed + control.increment, True) if moved else (0, control.minutes * 60, True)
    return had, owed


_CHANGES = (EventKind.BEGIN, EventKind.MOVE, EventKind.UNDO, EventKind.END)


def _shown_at(match, event, person, witness):
    """A web page may have read its frame late, so it counts as shown at once. Blocking the bot stops no clock."""
    if (match.id, person) in witness.on_the_web:
        return event.at
    drawings = witness.clocks[match.id]
    moments = [at for at, version, reader in drawings if version >= event.sequence and reader in (None, person)]
    refusals = [max(start, event.at) for start, end in witness.shut_out[person] if end >= event.at]
    return min(moments + refusals, default=float("inf"))


def _working_time(start, end, person, witness):
    lost, reached = 0, start
    for down, up in sorted(witness.downtime[person.platform.name] + witness.outages):
        lost += max(0, min(end, up) - max(reached, down + UNNOTICED))
        reached = max(reached, up)
    return max(0, end - start - lost)
