"""Move ordering. Alpha-beta is fastest when the first move refutes, and leaves the enemy few replies to try."""

import numba
import numpy as np

from bot.games.kernels import take_best
from bot.games.native import Bits, Record, kernel, popcount, trailing_zeros
from bot.games.reversi.bitboards import CORNERS, ONE, final_score, frontier, legal, odd_regions, play
from bot.games.reversi.evaluation import DISC, HIGHEST, Weights, evaluate
from bot.games.reversi.workspace import CONTEXT, POSITION, Table

SQUARE_BITS = 6
"""A listed move is its rating, shifted by this, and its square."""
NO_GLANCE = -1
# What each costs or earns a move, in the units of scores.
_REPLY, _CORNER_REPLY, _FRONTIER_CELL, _ODD_REGION = 2 * DISC, 2 * DISC, DISC // 4, DISC // 2
_SQUARE_VALUES = np.array(
    [
        [18, 4, 16, 12, 12, 16, 4, 18],
        [4, 0, 6, 8, 8, 6, 0, 4],
        [16, 6, 14, 10, 10, 14, 6, 16],
        [12, 8, 10, 0, 0, 10, 8, 12],
    ]
)[[0, 1, 2, 3, 3, 2, 1, 0]].ravel() * (DISC // 16)
_FIRST = 1 << 20
_GLANCE_BELOW, _GLANCE_ABOVE = 10 * DISC, 20 * DISC


@kernel(inline=True)
def _rate_quickly(square: int, their: Bits, our: Bits) -> int:
    """`their` and `our` are the discs after the move."""
    replies = legal(their, our)
    cost = _REPLY * popcount(replies) + _CORNER_REPLY * popcount(replies & CORNERS)
    return int(_SQUARE_VALUES[square]) - cost - _FRONTIER_CELL * popcount(frontier(our, ~(their | our)))


@kernel(numba.int64(*POSITION, numba.int64, numba.int64, numba.int64, *CONTEXT))
def glance(
    own: Bits, enemy: Bits, depth: int, alpha: int, beta: int, work: Record, table: Table, weights: Weights
) -> int:
    """A shallow alpha-beta search with no hash table."""
    work.nodes += 1
    if depth == 0:
        return evaluate(own, enemy, work, weights)
    options = legal(own, enemy)
    if not options:
        if not legal(enemy, own):
            return DISC * final_score(own, enemy)
        return -glance(enemy, own, depth, -beta, -alpha, work, table, weights)
    moves, count = work.moves[popcount(~(own | enemy))], 0
    while options:
        square = trailing_zeros(options)
        options &= options - ONE
        rating = _SQUARE_VALUES[square]
        if depth > 1:
            their, our = play(own, enemy, square)
            rating = -evaluate(their, our, work, weights)
        moves[count] = rating << SQUARE_BITS | square
        count += 1
    best = -HIGHEST
    for index in range(count):
        their, our = play(own, enemy, take_best(moves, index, count, SQUARE_BITS))
        best = max(best, -glance(their, our, depth - 1, -beta, -max(alpha, best), work, table, weights))
        if best >= beta:
            break
    return best


@kernel()
def list_moves(
    own: Bits,
    enemy: Bits,
    options: Bits,
    first: int,
    depth: int,
    alpha: int,
    work: Record,
    table: Table,
    weights: Weights,
) -> int:
    """Rate the moves into this node's list, by a glance of `depth` if there is one, and return how many there are."""
    empty = ~(own | enemy)
    moves, count, odd = work.moves[popcount(empty)], 0, odd_regions(empty)
    while options:
        square = trailing_zeros(options)
        options &= options - ONE
        rating = _FIRST
        if square != first:
            their, our = play(own, enemy, square)
            rating = _rate_quickly(square, their, our) + (_ODD_REGION if odd >> square & ONE else 0)
            if depth == 0:
                rating -= evaluate(their, our, work, weights)
            elif depth > 0:
                low, high = alpha - _GLANCE_BELOW, alpha + _GLANCE_ABOVE
                rating -= 3 * glance(their, our, depth, -high, -low, work, table, weights) // 2
        moves[count] = rating << SQUARE_BITS | square
        count += 1
    return count
