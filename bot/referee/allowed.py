"""What a match allows besides moves. Each function gives the reason against, or None.

The referee refuses with that reason, and the screens leave out the button.
"""

from bot.errors import Refusal
from bot.games.contract import Seat
from bot.games.registry import GAMES
from bot.i18n import Text, _
from bot.referee import time_limits
from bot.storage.models import Match, Mistake, Status

NOT_YOUR_TURN = _("It is not your turn.")
_NO_HELP = _("The daily puzzle has no hints or undo.")


def insist(reason: Text | None) -> None:
    if reason:
        raise Refusal(reason)


def not_yours(match: Match) -> Text:
    return _("This is someone else's game. Send /{game} to start your own.", game=match.game)


def why_not_playing(match: Match) -> Text | None:
    if match.status is Status.CHALLENGE:
        return _("This game has not begun yet.")
    return None if match.status is Status.LIVE else _("This game is over.")


def why_no_hint(match: Match) -> Text | None:
    if match.day is not None:
        return _NO_HELP
    return _("There are no hints between people.") if match.between_people else why_not_playing(match)


def why_no_undo(match: Match) -> Text | None:
    if not GAMES[match.game].allows_undo(match.options.words):
        return _("In this game a move is never taken back.")
    if match.day is not None:
        return _NO_HELP
    return _("There is no undo in a duel.") if match.duel else why_not_playing(match)


def why_no_redo(match: Match) -> Text | None:
    return why_not_playing(match) or (None if match.undone else _("There is nothing to redo."))


def has_work_to_lose(match: Match) -> bool:
    """Whether starting again would throw away moves, played or waiting to be redone."""
    return not match.fresh or bool(match.undone)


def why_no_draw(match: Match) -> Text | None:
    return why_not_playing(match) if len(match.players) > 1 else _("Only two people at one board can agree a draw.")


def why_no_restart(match: Match) -> Text | None:
    if match.between_people or match.day is not None:
        return _("Finish or resign this game first.")
    return why_not_playing(match)


def why_no_replay(match: Match, twin: Match | None, now: float) -> Text | None:
    """Nothing may give away a deal that others can still play for a result."""
    if match.status is not Status.FINISHED:
        return _("Finish or resign this game first.")
    if twin and not twin.result:
        return _("That opens when your rival has finished too.")
    if match.day is not None and not time_limits.daily_is_closed(match.day, now):
        return _("That opens when the day ends, at 00:15 UTC.")
    return None


def has_review(match: Match) -> bool:
    return any(match.head.moves) if GAMES[match.game].reviewed else match.par != ()


def can_retry(match: Match, mistake: Mistake) -> bool:
    """Someone who played the computer is not put in its seat."""
    return match.watched or match.seats[mistake.seat].player is not None


def why_no_move(match: Match, seat: Seat) -> Text | None:
    return why_not_playing(match) or (None if seat in match.due else NOT_YOUR_TURN)


def record_at_stake(match: Match) -> bool:
    """Whether a hint or an undo would cost the player the chance of a record."""
    return len(match.seats) == 1 and not match.assisted
