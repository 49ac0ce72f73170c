"""A duel is two linked one-player matches on the same deal. Fewer moves wins, and a tie goes to the quicker."""

from bot.storage.models import Ending, Match


def winner(one: Match, other: Match) -> Match | None:
    """The half that has won, once that is certain."""
    first, second = (other, one) if one.result is None or one.result.second else (one, other)
    if first.result is None:
        return None
    if first.result.ending is not Ending.PLAYED:
        return second
    if second.head.moves >= first.head.moves:
        return first
    if second.result is None:
        return None
    return second if second.result.ending is Ending.PLAYED else first
