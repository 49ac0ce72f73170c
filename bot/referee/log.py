"""The one way that a match changes: an event joins its log, and the match is stored as it then stands."""

from dataclasses import replace
from typing import Any

from bot.games.contract import Options, Seat
from bot.games.registry import GAMES
from bot.referee.sight import Sight
from bot.storage import boards, events, matches
from bot.storage.database import Transaction
from bot.storage.models import Event, Kind, Match, Occupant, Point, Status


def draft(game: str, options: Options, seats: tuple[Occupant, ...], chat_id: int | None) -> Match:
    """A match that has not begun, and is not stored yet."""
    return Match(0, game, options, chat_id, seats, Status.CHALLENGE, Point(0, (0,) * len(seats)))


def create(tx: Transaction, match: Match, state: Any = None) -> Match:
    """Store a draft with `state` as its first position, or else with a new one."""
    game = GAMES[match.game]
    if state is None:
        state = game.rules.start(match.options, tx.rng)
    match = matches.add(tx, match)
    events.append(tx, match, Event(Kind.CREATE, position=game.dump(state)))
    return match


def record(tx: Transaction, match: Match, event: Event) -> Match:
    """Store `match` as `event` has left it, and mark its boards as behind."""
    match = replace(match, version=match.version + 1)
    events.append(tx, match, event)
    matches.save(tx, match)
    boards.change_all(tx, match.id)
    if match.result:
        boards.close_menus(tx, match.id)
    elif event.seat is not None and match.seats[event.seat].player and event.kind is not Kind.ASK:
        boards.close_menus(tx, match.id, event.seat)
    if match.computer_due:
        tx.computer_due.add(match.id)
    return match


def state_of(tx: Transaction, match: Match, sequence: int | None = None) -> Any:
    """The current state, or the one held by the event `sequence`."""
    position = events.get(tx, match, match.head.sequence if sequence is None else sequence).position
    assert position is not None
    return GAMES[match.game].load(position)


def deal_of(tx: Transaction, match: Match) -> Any:
    return state_of(tx, match, match.deal)


def twin_of(tx: Transaction, match: Match) -> Match | None:
    return matches.get(tx, match.twin_id) if match.twin_id else None


def sight(tx: Transaction, match: Match, seat: Seat | None) -> Sight:
    """What `seat`, or with None the public, may know. Screens and engines get nothing else."""
    game, state = GAMES[match.game], state_of(tx, match)
    view = game.disclose(state) if game.disclose and match.status is Status.FINISHED else game.rules.view(state, seat)
    return Sight(match, view, twin_of(tx, match))
