"""Reading a finished match back: the line of play that it ended on, and what its review and its replay show."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import dropwhile, groupby
from typing import Any

from bot.games.contract import Move, Seat
from bot.games.registry import GAMES, AnyGame
from bot.match.model import EventKind, Match
from bot.referee import referee
from bot.storage import matches, people, reviews
from bot.storage.database import Transaction
from bot.storage.matches import StoredLog
from bot.storage.models.club import ReviewData

MOST_FRAMES = 240
"""Only a puzzle can last longer. Its replay skips moves evenly."""


@dataclass(frozen=True)
class Line:
    """The moves from the first turn on, without those that were taken back."""

    game: AnyGame
    moves: list[tuple[Seat, Move]]
    positions: list[str]
    """Before the first move and after each, as stored."""

    def state(self, moves_made: int) -> Any:
        return self.game.load(self.positions[moves_made])

    def __iter__(self) -> Iterator[Any]:
        """Its states, each loaded only when it is reached."""
        return map(self.game.load, self.positions)


def line(tx: Transaction, match: Match) -> Line:
    game, logged = GAMES[match.game], StoredLog(tx, match.id).after(-1)
    path = [logged[match.head.sequence]]
    while path[-1].kind is EventKind.MOVE:
        path.append(logged[path[-1].parent or 0])
    first, *moves = reversed(path)
    played = list(dropwhile(lambda event: not game.is_turn(event.detail or ""), moves))
    start = [first, *moves][len(moves) - len(played)]
    positions = [event.position or "" for event in (start, *played)]
    return Line(game, [(event.seat or 0, event.detail or "") for event in played], positions)


def for_review(tx: Transaction, match: Match, step: int, reader_id: int | None) -> ReviewData:
    """The position after so many moves of the game, or of a puzzle's par."""
    game = GAMES[match.game]
    if game.reviewed:
        played = line(tx, match)
        state, moves = played.state(step), tuple(played.moves)
    else:
        state, moves = referee.state_of(tx, match, match.history.start), ()
        for move in (match.help.par or ())[:step]:
            state = game.rules.apply(state, 0, move, tx.rng)
    involved = reader_id is None or matches.involves(tx, match.id, people.get_player(tx, reader_id))
    return ReviewData((game.rules.view(state, None),), review=reviews.get(tx, match), moves=moves, involved=involved)


def for_replay(tx: Transaction, match: Match) -> ReviewData:
    played = line(tx, match)
    game, last = played.game, len(played.moves)
    frames = min(last, MOST_FRAMES - 1)
    states = (played.state(last * frame // max(frames, 1)) for frame in range(frames + 1))
    views = tuple(game.disclose(state) if game.disclose else game.rules.view(state, None) for state in states)
    in_a_turn, between_turns = game.separators
    turns = (
        in_a_turn.join(move for _seat, move in turn) for _seat, turn in groupby(played.moves, lambda each: each[0])
    )
    return ReviewData(views, transcript=between_turns.join([*match.opening, *turns]))
