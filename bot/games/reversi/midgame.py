"""Principal-variation search with iterative deepening, a hash table and ProbCut."""

import numba

from bot.games.kernels import take_best
from bot.games.native import Bits, Record, is_raised, kernel, popcount
from bot.games.reversi.bitboards import final_score, legal, play
from bot.games.reversi.endgame import score_within
from bot.games.reversi.evaluation import DISC, HIGHEST, Weights, evaluate
from bot.games.reversi.ordering import SQUARE_BITS, glance, list_moves
from bot.games.reversi.workspace import CONTEXT, NO_MOVE, POSITION, Table, holds, slot, store

INFINITY = 2 * HIGHEST
SOLVED_FROM = 10
"""A search that is deep enough to reach the end hands over to the solver with this many empty cells."""
_PROBCUT_FROM = 3
_ASPIRATION = 2 * DISC


@kernel(inline=True)
def _probcut_margin(depth: int, shallow: int) -> int:
    """How far a shallow search must fall outside the window for the deep one to be skipped."""
    return 3 * DISC + (depth - shallow) * DISC // 4


@kernel(numba.int64(*POSITION, numba.int64, numba.int64, numba.int64, *CONTEXT))
def search(
    own: Bits, enemy: Bits, depth: int, alpha: int, beta: int, work: Record, table: Table, weights: Weights
) -> int:
    """The score if it lies between `alpha` and `beta`, or else a bound. Meaningless once stopped."""
    empties = popcount(~(own | enemy))
    if empties <= min(depth, SOLVED_FROM):
        guess = evaluate(own, enemy, work, weights) // DISC
        return DISC * score_within(
            own, enemy, max(alpha // DISC, -65), min(-(-beta // DISC), 65), guess, work, table, weights
        )
    if depth <= 2:
        return glance(own, enemy, depth, alpha, beta, work, table, weights)
    work.nodes += 1
    options = legal(own, enemy)
    if not options:
        if not legal(enemy, own):
            return DISC * final_score(own, enemy)
        return -search(enemy, own, depth, -beta, -alpha, work, table, weights)

    entry, first = table[slot(own, enemy, table)], NO_MOVE
    if holds(own, enemy, entry):
        first = entry.move
        if entry.depth >= depth and entry.low >= beta:
            return int(entry.low)
        if entry.depth >= depth and entry.high <= alpha:
            return int(entry.high)

    if beta == alpha + 1 and depth >= _PROBCUT_FROM:
        shallow = depth // 4 * 2 + depth % 2
        margin, standing = _probcut_margin(depth, shallow), evaluate(own, enemy, work, weights)
        high, low = beta + margin, alpha - margin
        if (
            standing >= beta
            and high < HIGHEST
            and search(own, enemy, shallow, high - 1, high, work, table, weights) >= high
        ):
            return beta
        if (
            standing <= alpha
            and low > -HIGHEST
            and search(own, enemy, shallow, low, low + 1, work, table, weights) <= low
        ):
            return alpha

    count = list_moves(own, enemy, options, first, min(max(depth - 6, 0) // 3, 4), alpha, work, table, weights)
    best, best_move = -INFINITY, NO_MOVE
    for index in range(count):
        square = take_best(work.moves[empties], index, count, SQUARE_BITS)
        their, our = play(own, enemy, square)
        floor = max(alpha, best)
        score = -search(their, our, depth - 1, -floor - 1 if index else -beta, -floor, work, table, weights)
        if index and floor < score < beta:
            score = -search(their, our, depth - 1, -beta, -floor, work, table, weights)
        if is_raised(work.stop):
            return 0
        if score > best:
            best, best_move = score, square
            if best >= beta:
                break
    store(own, enemy, depth, alpha, beta, best, best_move, table)
    return best


@kernel()
def _root(own: Bits, enemy: Bits, depth: int, guess: int, work: Record, table: Table, weights: Weights) -> int:
    """One iteration. `work.best` changes only to a move that has beaten it, so an unfinished one still counts."""
    empties = popcount(~(own | enemy))
    count = list_moves(own, enemy, legal(own, enemy), work.best, min(depth // 3, 4), guess, work, table, weights)
    best = -INFINITY
    for index in range(count):
        square = take_best(work.moves[empties], index, count, SQUARE_BITS)
        their, our = play(own, enemy, square)
        floor = best - work.bias[square]
        low, high = (floor, floor + 1) if index else (guess - _ASPIRATION, guess + _ASPIRATION)
        score = -search(their, our, depth - 1, -high, -low, work, table, weights)
        if score >= high:
            score = -search(their, our, depth - 1, -INFINITY, -low, work, table, weights)
        elif score <= low and not index:
            score = -search(their, our, depth - 1, -high, INFINITY, work, table, weights)
        if is_raised(work.stop):
            break
        if score > floor:
            best, work.best = score + work.bias[square], square
    return best


@kernel(numba.int64(*POSITION, numba.int64, *CONTEXT))
def deepen(own: Bits, enemy: Bits, deepest: int, work: Record, table: Table, weights: Weights) -> int:
    """Search ever deeper until stopped. The move is left in `work.best`, which must go in as a legal one."""
    empties, score, depth = popcount(~(own | enemy)), 0, 2 - deepest % 2
    while True:
        deeper = _root(own, enemy, depth, score, work, table, weights)
        if is_raised(work.stop):
            return score
        score = deeper
        if depth >= min(deepest, empties):
            return score
        depth += 2 if depth < 8 else 1
        if deepest >= empties and depth + SOLVED_FROM > empties:
            depth = empties
