"""Waiting for a silent player: one reminder, and some time after it was delivered the opponent may claim the win."""

from dataclasses import replace

from bot.referee import duels, log, time_limits
from bot.storage import boards, chats, matches
from bot.storage.database import Transaction
from bot.storage.models import Board, Event, Kind, Match, Notice, Status, Wait


def restart(tx: Transaction, match: Match) -> Match:
    """Start the wait afresh if a person is waiting. A duellist waits only after finishing, while the duel is open."""
    if twin := log.twin_of(tx, match):
        awaited = twin.status is Status.FINISHED and duels.winner(match, twin) is None
    else:
        awaited = len(match.players) > 1
    if awaited:
        return replace(match, wait=Wait.SILENT, wake_at=tx.now + time_limits.until_reminder(match))
    return replace(match, wait=None, wake_at=None)


def move_on(tx: Transaction, match: Match) -> None:
    """Its deadline has passed."""
    if (twin := log.twin_of(tx, match)) and twin.players[0].forgotten:
        matches.save(tx, replace(match, wait=None, wake_at=None))
    elif match.wait is Wait.SILENT:
        matches.save(tx, replace(match, wait=Wait.REMINDING, wake_at=tx.now + time_limits.UNTOLD))
        boards.notify(tx, match.id, Notice.REMINDER, match.due)
    else:
        log.record(tx, replace(match, wait=Wait.OVERDUE, wake_at=None), Event(Kind.WAIT))
        if match.twin_id:
            boards.change_all(tx, match.twin_id)


def remind_in_private(tx: Transaction, match_id: int) -> None:
    """A group could not be given its reminder. Post the game in each silent player's own chat, if it is not there."""
    match = matches.get(tx, match_id)
    for seat in match.due if match.wait is Wait.REMINDING else ():
        chat = chats.owned_by(tx, match.players[seat])
        if chat and not boards.of_match(tx, match.id, chat):
            boards.add(tx, Board(0, match.id, chat, seat=seat, notice=Notice.REMINDER))


def reminded(tx: Transaction, match_id: int) -> None:
    """The reminder has been delivered."""
    match = matches.get(tx, match_id)
    if match.wait is Wait.REMINDING:
        matches.save(tx, replace(match, wait=Wait.REMINDED, wake_at=tx.now + time_limits.until_claim(match)))
