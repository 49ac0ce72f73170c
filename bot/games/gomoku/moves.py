"""The moves worth trying, and how the policy rates them."""

import numpy as np

from bot.games.gomoku.network import policy, rate
from bot.games.gomoku.patterns import MAKES_FOUR, MAKES_OPEN_FOUR
from bot.games.gomoku.position import ONE, allowed, making, played_before, ways
from bot.games.gomoku.work import NAT, WORD, WORDS, as_byte
from bot.games.native import Bits, Record, kernel, trailing_zeros

SPOT_BITS = 8
"""A listed move is its rating, shifted by this, and its spot."""
HISTORY_BITS = 10
"""A cell's history, of how often a stone there has refuted a move, lies within so many bits either way of 0."""
# What the best history adds to a rating, and being the last refutation with as many stones on the board:
_HISTORY_WORTH = 160
_KILLER_WORTH = 90
_ODDS = np.round(2**16 * np.exp(-np.arange(256) / 16)).astype(np.int32)
"""Of a move against the best, by the sixteenths of a `NAT` between their ratings."""


@kernel(inline=True)
def is_pressed(work: Record) -> bool:
    """Whether the mover's opponent threatens an open four, or two fours."""
    return ways(work, 1 - (work.stones & 1), MAKES_OPEN_FOUR) > 0


@kernel(inline=True)
def candidates(work: Record, pressed: bool, word: int) -> Bits:
    """One word of the set of moves worth trying, when nobody can make five.

    An open three can be met only by a four, or on a cell where it would make one.
    """
    wanted = work.near[as_byte(work.stones), word]
    if pressed:
        wanted = making(work, 0, MAKES_FOUR, word) | making(work, 1, MAKES_FOUR, word)
        wanted |= work.forbidden[as_byte(work.stones), word]
    return wanted & allowed(work, word)


@kernel()
def list_moves(work: Record, pressed: bool) -> tuple[int, int]:
    """Fill this node's list with the `candidates`. Returns how many, and the rating of a move that is surely best."""
    moves, history, wanted = work.moves[work.stones], work.history[work.stones & 1], policy(work)
    last, previous = as_byte(played_before(work, 1)), as_byte(played_before(work, 2))
    count, best, killer = 0, -(1 << 20), work.killers[work.stones]
    for word in range(WORDS):
        spots = candidates(work, pressed, word)
        while spots:
            spot = as_byte(word * WORD + trailing_zeros(spots))
            rating = rate(work, wanted, spot, last, previous)
            rating += (history[spot] * int(_HISTORY_WORTH) >> HISTORY_BITS) + int(_KILLER_WORTH) * (spot == killer)
            moves[as_byte(count)] = rating << SPOT_BITS | spot
            count, best = count + 1, max(best, rating)
            spots &= spots - ONE
    odds = 1
    for index in range(count):
        odds += _ODDS[as_byte(min((best - (moves[index] >> SPOT_BITS)) // (NAT // 16), len(_ODDS) - 1))]
    return count, best + int(NAT * np.log(np.float32(odds) / np.float32(_ODDS[0])))
