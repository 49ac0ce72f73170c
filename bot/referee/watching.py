"""Games that the computer plays against itself, and their host's controls."""

from dataclasses import replace

from bot.errors import Refusal
from bot.games.contract import Options
from bot.referee import allowed, endings, log, moves
from bot.storage import boards, matches
from bot.storage.database import Transaction
from bot.storage.models import Chat, Ending, Event, Kind, Match, Occupant, Player, Result

SECONDS_A_MOVE = 2.0
"""At the least. The next move also waits until the board has shown the last."""


def start(tx: Transaction, game: str, options: Options, level: int, host: Player, chat: Chat) -> Match:
    draft = log.draft(game, options, (Occupant(level=level),) * 2, chat.id)
    return moves.begin(tx, log.create(tx, replace(draft, host_id=host.id)))


def pause(tx: Transaction, match: Match, player: Player, *, paused: bool, step: bool = False) -> None:
    _check_host(match, player)
    detail = "step" if step else "pause" if paused else "go on"
    log.record(tx, replace(match, paused=paused, stepping=step), Event(Kind.CHANGE, detail=detail))


def stop(tx: Transaction, match: Match, player: Player) -> None:
    _check_host(match, player)
    endings.end(tx, match, Result(Ending.ABANDONED), Event(Kind.END))


def audience_is_ready(tx: Transaction, match_id: int) -> bool:
    """Whether its boards show its last move. A game that nobody can see any more is paused."""
    up_to_date = boards.keeping_up(tx, match_id)
    if not up_to_date and (match := matches.get(tx, match_id)).plays_itself:
        log.record(tx, replace(match, paused=True), Event(Kind.CHANGE, detail="pause"))
    return all(up_to_date)


def _check_host(match: Match, player: Player) -> None:
    if match.host_id != player.id:
        raise Refusal(allowed.not_yours(match))
    allowed.insist(allowed.why_not_playing(match))
