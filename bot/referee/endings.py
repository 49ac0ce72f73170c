"""The ways that a match ends, and the records that it may set."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Options, Outcome, Seat
from bot.games.registry import GAMES
from bot.i18n import _
from bot.referee import allowed, duels, log, scoring, time_limits, waiting
from bot.storage import boards, matches, records
from bot.storage.database import Transaction
from bot.storage.models import Ending, Event, Kind, Match, Notice, Player, Result, Status, Wait


def end(tx: Transaction, match: Match, result: Result, event: Event) -> Match:
    twin = log.twin_of(tx, match)
    ended = replace(
        match,
        status=Status.CLOSED if match.status is Status.CHALLENGE else Status.FINISHED,
        result=replace(result, second=bool(twin and twin.result)),
        due=(),
        wait=None,
        wake_at=None,
        offer=None,
        declined=None,
        undone=(),
        hint_wanted=False,
        advice=(),
    )
    ended = log.record(tx, scoring.settle(tx, ended), event)
    if twin := log.twin_of(tx, match):
        log.record(tx, twin if twin.result else waiting.restart(tx, twin), Event(Kind.WAIT))
    if match.invited and match.status is Status.LIVE and (match.slow or result.ending is not Ending.PLAYED):
        boards.notify(tx, match.id, Notice.ENDED, set(range(len(match.seats))) - {event.seat})
        if twin and event.seat is not None:
            boards.notify(tx, twin.id, Notice.ENDED if duels.winner(ended, twin) else Notice.TURN, [0])
    return ended


def played_out(tx: Transaction, match: Match, outcome: Outcome, last_move: Event) -> Match:
    result = Result(Ending.PLAYED, outcome.winner)
    if match.day is not None and time_limits.daily_is_closed(match.day, tx.now):
        match = replace(match, assisted=True)  # Its solution is out.
    if outcome.score is not None and not match.assisted:
        result = _enter_score(tx, match, result, outcome.score)
    return end(tx, match, result, last_move)


def resign(tx: Transaction, match: Match, seat: Seat) -> None:
    allowed.insist(allowed.why_not_playing(match))
    end(tx, match, Result(Ending.RESIGNED, _opponent(match, seat)), Event(Kind.END, seat))


def abandon(tx: Transaction, match: Match, seat: Seat) -> None:
    """Give up a game that no other person is in, to start another."""
    allowed.insist(allowed.why_no_restart(match))
    end(tx, replace(match, par=match.par or ()), Result(Ending.ABANDONED), Event(Kind.END, seat))


def claim(tx: Transaction, match: Match, player: Player) -> None:
    """Take the win from an opponent who has stayed silent. A duellist may do so from their own finished board."""
    if match.result and (twin := log.twin_of(tx, match)):
        match = twin
    allowed.insist(allowed.why_not_playing(match))
    seat = match.seat_of(player)
    rival = match.twin_id and matches.has_seat(tx, match.twin_id, player)
    if match.wait is not Wait.OVERDUE:
        raise Refusal(_("Your opponent still has time. If they stay silent, claim the win here."))
    if seat in match.due or (seat is None and not rival):
        raise Refusal(_("Only the player who is waiting can claim the win."))
    end(tx, match, Result(Ending.CLAIMED, seat), Event(Kind.END, seat))


def _opponent(match: Match, seat: Seat) -> Seat | None:
    return 1 - seat if len(match.seats) > 1 else None


def _enter_score(tx: Transaction, match: Match, result: Result, score: int) -> Result:
    assert match.chat_id is not None
    contest = Options(match.options.size, match.options.words.intersection(GAMES[match.game].variants))
    player_id = match.players[0].id
    player_best = records.best(tx, match.game, contest, player_id=player_id)
    chat_best = records.best(tx, match.game, contest, chat_id=match.chat_id)
    records.submit(tx, match.game, contest, score, player_id=player_id, chat_id=match.chat_id)
    return replace(
        result,
        player_record=player_best is None or score > player_best,
        chat_record=chat_best is None or score > chat_best,
    )
