"""What the review and the replay of a finished match show."""

from functools import reduce
from itertools import groupby

from bot.games.registry import GAMES
from bot.referee import history, log
from bot.referee.sight import Study
from bot.storage import reviews
from bot.storage.database import Transaction
from bot.storage.models import Board, Match, Purpose

MOST_FRAMES = 240
"""Only a puzzle can last longer. Its replay skips taps evenly."""


def of_board(tx: Transaction, match: Match, board: Board) -> Study:
    if board.purpose is Purpose.REPLAY:
        return _replay(tx, match)
    game = GAMES[match.game]
    if game.reviewed:
        state = history.line(tx, match).state(max(0, board.step - 1))
    else:
        taps = (match.par or ())[: board.step]
        state = reduce(lambda state, tap: game.rules.apply(state, 0, tap, tx.rng), taps, log.deal_of(tx, match))
    return Study((game.rules.view(state, None),), review=reviews.get(tx, match))


def _replay(tx: Transaction, match: Match) -> Study:
    line = history.line(tx, match)
    game, last = line.game, len(line.moves)
    frames = min(last, MOST_FRAMES - 1)
    states = (line.state(last * frame // max(frames, 1)) for frame in range(frames + 1))
    views = tuple(game.disclose(state) if game.disclose else game.rules.view(state, None) for state in states)
    in_a_turn, between_turns = game.separators
    turns = (in_a_turn.join(move for _seat, move in turn) for _seat, turn in groupby(line.moves, lambda each: each[0]))
    return Study(views, transcript=between_turns.join([*match.opening, *turns]))
