"""The exact endgame solver: null-window alpha-beta, driven to the true score by MTD(f). Scores here are in discs."""

import numba
import numpy as np

from bot.games.kernels import take_best
from bot.games.native import Bits, Record, is_raised, kernel, popcount, trailing_zeros
from bot.games.reversi.bitboards import ONE, final_score, flips, legal, odd_regions, play, stable
from bot.games.reversi.evaluation import DISC, Weights
from bot.games.reversi.ordering import NO_GLANCE, SQUARE_BITS, list_moves
from bot.games.reversi.workspace import CONTEXT, EXACT, NO_MOVE, POSITION, Table, holds, slot, store

_LAST_FEW = 5
"""With this many empty cells or fewer, hashing and sorting cost more than they save."""
_PROBE_CHILDREN_FROM = 9
_GLANCE_DEPTHS = np.array([NO_GLANCE] * 9 + [0] * 4 + [1] * 3 + [2] * 2 + [3] * 2 + [4] * 2 + [5] * 43)
"""By the number of empty cells."""


@kernel(inline=True)
def _last_cell(own: Bits, enemy: Bits, square: int) -> int:
    lead = 2 * popcount(own) - 63
    turned = flips(own, enemy, square)
    if turned:
        return lead + 2 * popcount(turned) + 1
    turned = flips(enemy, own, square)
    if turned:
        return lead - 2 * popcount(turned) - 1
    return lead + 1 if lead > 0 else lead - 1


@kernel(numba.int64(*POSITION, numba.int64, CONTEXT[0]))
def _last_few(own: Bits, enemy: Bits, alpha: int, work: Record) -> int:
    """Tries the empty cells themselves, those in odd regions first."""
    work.nodes += 1
    empty = ~(own | enemy)
    odd, best = odd_regions(empty), -65
    for cells in (empty & odd, empty & ~odd):
        while cells:
            square = trailing_zeros(cells)
            cells &= cells - ONE
            turned = flips(own, enemy, square)
            if turned:
                their, our = enemy ^ turned, own | turned | ONE << square
                if popcount(empty) == 2:
                    work.nodes += 1
                    best = max(best, -_last_cell(their, our, trailing_zeros(~(their | our))))
                else:
                    best = max(best, -_last_few(their, our, -alpha - 1, work))
                if best > alpha:
                    return best
    if best >= -64:
        return best
    return -_last_few(enemy, own, -alpha - 1, work) if legal(enemy, own) else final_score(own, enemy)


@kernel(inline=True)
def _ceiling(own: Bits, enemy: Bits, alpha: int) -> int:
    """The most that the enemy's stable discs leave us, worked out only when it has a chance to cut."""
    empty = ~(own | enemy)
    if alpha < 2 * popcount(empty) - 4 or 64 - 2 * popcount(enemy) > alpha:
        return 64
    return 64 - 2 * popcount(stable(enemy, empty))


@kernel(inline=True)
def _known_refutation(own: Bits, enemy: Bits, options: Bits, alpha: int, table: Table) -> int:
    """A score above `alpha` that the table already proves for some move, or else `alpha`."""
    while options:
        their, our = play(own, enemy, trailing_zeros(options))
        options &= options - ONE
        entry = table[slot(their, our, table)]
        if holds(their, our, entry) and entry.depth >= EXACT and -entry.high > alpha * DISC:
            return int(-entry.high // DISC)
    return alpha


@kernel(numba.int64(*POSITION, numba.int64, *CONTEXT))
def prove(own: Bits, enemy: Bits, alpha: int, work: Record, table: Table, weights: Weights) -> int:
    """A lower bound on the score if it is above `alpha`, and otherwise an upper bound. Meaningless once stopped."""
    empties = popcount(~(own | enemy))
    if empties <= _LAST_FEW:
        return _last_few(own, enemy, alpha, work)
    work.nodes += 1
    ceiling = _ceiling(own, enemy, alpha)
    if ceiling <= alpha:
        return ceiling
    options = legal(own, enemy)
    if not options:
        return -prove(enemy, own, -alpha - 1, work, table, weights) if legal(enemy, own) else final_score(own, enemy)

    entry, first = table[slot(own, enemy, table)], NO_MOVE
    if holds(own, enemy, entry):
        first = entry.move
        if entry.depth >= EXACT and entry.low > alpha * DISC:
            return int(entry.low // DISC)
        if entry.depth >= EXACT and entry.high <= alpha * DISC:
            return int(entry.high // DISC)
    known = _known_refutation(own, enemy, options, alpha, table) if empties >= _PROBE_CHILDREN_FROM else alpha
    if known > alpha:
        return known

    depth = _GLANCE_DEPTHS[empties] if options & options - ONE else NO_GLANCE
    count = list_moves(own, enemy, options, first, depth, alpha * DISC, work, table, weights)
    best, best_move = -65, NO_MOVE
    for index in range(count):
        square = take_best(work.moves[empties], index, count, SQUARE_BITS)
        their, our = play(own, enemy, square)
        score = -prove(their, our, -alpha - 1, work, table, weights)
        if is_raised(work.stop):
            return 0
        if score > best:
            best, best_move = score, square
            if best > alpha:
                break
    store(own, enemy, EXACT + empties, alpha * DISC, (alpha + 1) * DISC, best * DISC, best_move, table)
    return best


@kernel()
def score_within(
    own: Bits, enemy: Bits, alpha: int, beta: int, guess: int, work: Record, table: Table, weights: Weights
) -> int:
    """The exact score if it lies between `alpha` and `beta`, or else a bound."""
    low, high = -64, 64
    while max(low, alpha) < min(high, beta) and not is_raised(work.stop):
        threshold = max(low, alpha, min(guess, min(high, beta) - 1))
        guess = prove(own, enemy, threshold, work, table, weights)
        if guess > threshold:
            low = guess
        else:
            high = guess
    return low if low >= beta else high


@kernel(numba.int64(*POSITION, numba.int64, *CONTEXT))
def solve(own: Bits, enemy: Bits, guess: int, work: Record, table: Table, weights: Weights) -> int:
    """The exact score of a position that has a move. `work.best` goes in as a guess, and comes out as a best move."""
    empties = popcount(~(own | enemy))
    count = list_moves(
        own, enemy, legal(own, enemy), work.best, _GLANCE_DEPTHS[empties], guess * DISC, work, table, weights
    )
    best = -65
    for index in range(count):
        square = take_best(work.moves[empties], index, count, SQUARE_BITS)
        their, our = play(own, enemy, square)
        score = -score_within(their, our, -65, -best, -guess, work, table, weights)
        if is_raised(work.stop):
            break
        if score > best:
            best, guess, work.best = score, score + 1, square
    return best
