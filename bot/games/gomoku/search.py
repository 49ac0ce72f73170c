"""Principal-variation search with iterative deepening and a hash table.

It is selective: moves that the policy ranks late are searched less deeply or not at all, unless everything so far
loses, and forced replies cost no depth. Its leaves, and its deeper nodes, ask the threat search for a forced win.
"""

from typing import Any

import numba
import numpy as np

from bot.games.gomoku.moves import NO_MOVE, SPOT_BITS, find, list_moves
from bot.games.gomoku.patterns import MAKES_FIVE, MAKES_OPEN_FOUR
from bot.games.gomoku.position import CELLS, LOGIT, WORK_TYPE, evaluate, place, take_back, visit, ways
from bot.games.gomoku.threats import CERTAIN, WIN, decided, forced_win
from bot.games.kernels import take_best
from bot.games.native import Record, is_raised, kernel

Table = Any
"""An array of `ENTRY`."""
ENTRY = np.dtype(
    [("key", np.uint64), ("low", np.int16), ("high", np.int16), ("depth", np.int16), ("move", np.int16)], align=True
)
_TABLE_TYPE = numba.from_dtype(ENTRY)[::1]

PLY = 4
"""Depth is counted in fractions of a move."""
_ANSWER_TO_A_THREE = 2
_FUTILITY = 0.4 * LOGIT / PLY
"""For each unit of depth left: how far above the window a quiet position must stand to be taken as it is."""
_WIDTH, _WIDTH_A_PLY = 3, 2
_REDUCTIONS = (PLY * 0.55 * np.outer(np.log1p(np.arange(64)), np.log1p(np.arange(CELLS)))).astype(np.int8)
"""By the plies left and the move's rank."""
_THREES_FROM = 5 * PLY
_ASPIRATION = LOGIT // 3


def new_table(bits: int) -> Table:
    return np.zeros(1 << bits, ENTRY)


@kernel(inline=True)
def _reduction(depth: int, index: int) -> int:
    return int(_REDUCTIONS[min(depth // PLY, 63), index])


@kernel(numba.int64(WORK_TYPE, _TABLE_TYPE, numba.int64, numba.int64, numba.int64))
def search(work: Record, table: Table, depth: int, alpha: int, beta: int) -> int:
    """The mover's score if it lies between `alpha` and `beta`, or else a bound. Meaningless once stopped."""
    visit(work)
    side, verdict = work.stones & 1, decided(work)
    if verdict or work.stones == CELLS:
        return verdict
    if ways(work, 1 - side, MAKES_FIVE):
        place(work, find(work, 1 - side, MAKES_FIVE))
        score = -search(work, table, depth, -beta, -alpha)
        take_back(work)
        return score

    standing, pressed = evaluate(work), ways(work, 1 - side, MAKES_OPEN_FOUR) > 0
    if depth <= 0:
        return (forced_win(work, 0) if standing < beta else 0) or standing
    narrow = beta == alpha + 1
    if narrow and not pressed and beta > -CERTAIN and standing - _FUTILITY * (depth + PLY) >= beta:
        return standing

    entry, first = table[work.key & np.uint64(len(table) - 1)], NO_MOVE
    if entry.key == work.key:
        first = entry.move
        if entry.low >= beta and (entry.depth >= depth or entry.low > CERTAIN):
            return int(entry.low)
        if entry.high <= alpha and (entry.depth >= depth or entry.high < -CERTAIN):
            return int(entry.high)

    best, best_move, count = forced_win(work, depth // _THREES_FROM) or -WIN, first, 0
    if best < CERTAIN:
        count = list_moves(work, first)
    for index in range(count):
        if best > -CERTAIN and index >= _WIDTH + _WIDTH_A_PLY * depth // PLY:
            break
        spot, floor = take_best(work.moves[work.stones], index, count, SPOT_BITS), max(alpha, best)
        place(work, spot)
        deeper = depth - (_ANSWER_TO_A_THREE if pressed and not ways(work, side, MAKES_FIVE) else PLY)
        score, reduction = floor + 1, _reduction(depth, index)
        if reduction:
            score = -search(work, table, deeper - reduction, -floor - 1, -floor)
        if score > floor and index:
            score = -search(work, table, deeper, -floor - 1, -floor)
        if not index or floor < score < beta:
            score = -search(work, table, deeper, -beta, -floor)
        take_back(work)
        if is_raised(work.stop):
            return 0
        if score > best:
            best, best_move = score, spot if score > alpha else best_move
            if best >= beta:
                break

    if entry.key != work.key or depth >= entry.depth or abs(best) > CERTAIN:
        entry.key, entry.depth, entry.move = work.key, depth, best_move
        entry.low, entry.high = best if best > alpha else -WIN, best if best < beta else WIN
    return best


@kernel()
def _root(work: Record, table: Table, depth: int, guess: int) -> int:
    """One iteration. `work.best` changes only to a move that has beaten it, so an unfinished one still counts."""
    best, count = -2 * WIN, list_moves(work, work.best)
    for index in range(count):
        spot = take_best(work.moves[work.stones], index, count, SPOT_BITS)
        bias = work.bias[spot] if abs(best) < CERTAIN or not index else 0
        floor = best - bias
        place(work, spot)
        low, high = (floor, floor + 1) if index else (guess - _ASPIRATION, guess + _ASPIRATION)
        score = -search(work, table, depth - PLY - _reduction(depth, index) * 3 // 4, -high, -low)
        if score >= high and index:
            score = -search(work, table, depth - PLY, -high, -low)
        if score >= high:
            score = -search(work, table, depth - PLY, -WIN, -low)
        elif score <= low and not index:
            score = -search(work, table, depth - PLY, -high, WIN)
        take_back(work)
        if is_raised(work.stop):
            break
        if score > floor:
            best, work.best = score + (bias if abs(score) < CERTAIN else 0), spot
    return best


@kernel(numba.int64(WORK_TYPE, _TABLE_TYPE, numba.int64))
def deepen(work: Record, table: Table, plies: int) -> int:
    """Search ever deeper until stopped, leaving the move in `work.best`. It needs a stone and a free cell."""
    score = settled = 0
    for depth in range(PLY, plies * PLY + 1, PLY):
        deeper = _root(work, table, depth, score)
        if is_raised(work.stop):
            break
        score = deeper
        settled = settled + 1 if abs(score) > CERTAIN else 0
        if settled > 2:
            break
    return score
