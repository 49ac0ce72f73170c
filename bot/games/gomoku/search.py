"""Principal-variation search with a hash table.

It is selective: the more a move would surprise the policy, the less deeply it is searched, and the most surprising are
left out unless everything so far loses. Forced replies cost no depth. Each node asks the threat search for a win.
"""

import numba
import numpy as np

from bot.games.gomoku.moves import HISTORY_BITS, SPOT_BITS, is_pressed, list_moves
from bot.games.gomoku.network import evaluate
from bot.games.gomoku.patterns import MAKES_FIVE
from bot.games.gomoku.position import ONE, find, is_allowed, place, take_back, visit, ways
from bot.games.gomoku.selection import PLY, cost, cut, gain, lag_allowed, lead_needed, widest
from bot.games.gomoku.threats import CERTAIN, WIN, decided, quick_win, thorough_win
from bot.games.gomoku.work import CELLS, NAT, NOWHERE, SPOTS, WORK_TYPE, as_byte
from bot.games.kernels import take_best
from bot.games.native import Bits, Record, is_raised, kernel


@kernel(inline=True)
def _learn(work: Record, spot: int, change: int) -> None:
    """Move a cell's history towards one of its limits."""
    history = work.history[work.stones & 1]
    history[as_byte(spot)] += change - history[as_byte(spot)] * abs(change) // (1 << HISTORY_BITS)


@kernel(inline=True)
def _place_in_table(work: Record, check: Bits) -> Bits:
    """Of the two entries where this position may be, the one that holds it, or else the one that is worth less."""
    here = work.key & work.table_mask
    one, other = work.table[here], work.table[here ^ ONE]
    if one.check == check or other.check == check:
        return here ^ np.uint64(one.check != check)
    return here ^ np.uint64(other.depth * (other.age == work.age) < one.depth * (one.age == work.age))


@kernel(numba.int64(WORK_TYPE, numba.int64, numba.int64, numba.int64))
def search(work: Record, depth: int, alpha: int, beta: int) -> int:
    """The mover's score if it lies between `alpha` and `beta`, or else a bound. Meaningless once stopped."""
    visit(work)
    stones, side, verdict = as_byte(work.stones), work.stones & 1, decided(work)
    if verdict or stones == CELLS:
        return verdict
    if ways(work, 1 - side, MAKES_FIVE):
        place(work, as_byte(find(work, 1 - side, MAKES_FIVE)))
        score = -search(work, depth, -beta, -alpha)
        take_back(work)
        return score
    if alpha >= WIN - stones - 5:
        return alpha

    depth, narrow = max(depth, 0), beta == alpha + 1
    check = np.uint32(work.key >> np.uint64(32))
    entry = work.table[_place_in_table(work, check)]
    entry.age = work.age
    if entry.check != check:
        entry.check, entry.depth, entry.move, entry.low, entry.high = check, 0, NOWHERE, -WIN, WIN
        entry.standing = (thorough_win(work) if stones <= work.thorough_until else quick_win(work)) or evaluate(work)
    standing, first, first_surprise = int(entry.standing), int(entry.move), entry.surprise / NAT
    if entry.low >= beta and (entry.depth >= depth or entry.low > CERTAIN):
        return int(entry.low)
    if entry.high <= alpha and (entry.depth >= depth or entry.high < -CERTAIN):
        return int(entry.high)
    if depth == 0 or standing > CERTAIN:
        return standing

    pressed = is_pressed(work)
    if narrow and abs(alpha) < CERTAIN:
        hope = max(entry.low, min(standing, entry.high))
        if hope - lead_needed(depth, pressed) >= beta:
            return int(hope + beta) // 2
        if hope + lag_allowed(depth) <= alpha:
            return int(hope)

    # The table's move comes first, and often saves listing the others.
    best, best_move, best_surprise = stones + 4 - WIN, first, first_surprise
    moves, count, sure, index, tried = work.moves[stones], -1, 0, 0, 0
    while best < beta:
        if not tried and is_allowed(work, first):
            spot, surprise = first, first_surprise
        else:
            if count < 0:
                count, sure = list_moves(work, pressed)
            if index == count:
                break
            spot = take_best(moves, index, count, SPOT_BITS)
            surprise, index = min((sure - (moves[index] >> SPOT_BITS)) / NAT, 30), index + 1
            if spot == first:
                continue
            futile = narrow and standing + gain(depth, surprise) <= alpha
            if best > -CERTAIN and (futile or surprise > widest(depth)):
                break
        floor, deeper = max(alpha, best), depth - cost(work, pressed, spot, surprise)
        place(work, as_byte(spot))
        score = floor + 1
        if tried and deeper > 0:
            score = -search(work, deeper - cut(depth, tried, surprise, narrow), -floor - 1, -floor)
        if score > floor and (tried or narrow):
            score = -search(work, deeper, -floor - 1, -floor)
        if not narrow and (not tried or floor < score < beta):
            score = -search(work, deeper, -beta, -floor)
        take_back(work)
        if is_raised(work.stop):
            return 0
        tried += 1
        if score > best:
            best = score
            if score > alpha:
                best_move, best_surprise = spot, surprise
    if not tried and not pressed:
        return 0

    if best >= beta:
        change = min(16 + depth, 400)
        work.killers[stones] = best_move
        _learn(work, best_move, change)
        for earlier in range(index - 1):
            _learn(work, moves[earlier] & SPOTS - 1, -change // 2)
    if entry.check != check or depth + PLY >= entry.depth or abs(best) > CERTAIN:
        entry.check, entry.depth, entry.standing = check, depth, standing
        entry.move, entry.surprise = best_move, best_surprise * NAT
        entry.low, entry.high = best if best > alpha else -WIN, best if best < beta else WIN
    return best
