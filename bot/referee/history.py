"""The line of play that a match ended on, without the moves that were taken back."""

from dataclasses import dataclass
from typing import Any

from bot.games.cells import read_cell
from bot.games.contract import Move, Seat
from bot.games.registry import GAMES, AnyGame
from bot.storage import events
from bot.storage.database import Transaction
from bot.storage.models import Kind, Match


@dataclass(frozen=True)
class Line:
    game: AnyGame
    moves: list[tuple[Seat, Move]]
    """The cells played. Arranging a fleet comes before the first."""
    positions: list[str]
    """At the start and after each move, as stored."""

    def state(self, moves_made: int) -> Any:
        return self.game.load(self.positions[moves_made])


def line(tx: Transaction, match: Match) -> Line:
    logged = events.after(tx, match, -1)
    event, positions = logged[match.head.sequence], []
    moves: list[tuple[Seat, Move]] = []
    while True:
        assert event.position is not None
        positions.append(event.position)
        if event.kind is not Kind.MOVE or not event.detail or read_cell(event.detail) is None:
            return Line(GAMES[match.game], moves[::-1], positions[::-1])
        assert event.seat is not None and event.parent is not None
        moves.append((event.seat, event.detail))
        event = logged[event.parent]
