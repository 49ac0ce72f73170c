"""Principal-variation search with iterative deepening and a hash table.

It is selective: the more a move would surprise the policy, the less deeply it is searched, and the most surprising are
left out unless everything so far loses. Forced replies cost no depth. Each node asks the threat search for a win.
"""

import numba
import numpy as np

from bot.games.gomoku.moves import HISTORY_BITS, SPOT_BITS, is_pressed, list_moves
from bot.games.gomoku.network import evaluate
from bot.games.gomoku.patterns import MAKES_FIVE, MAKES_FOUR
from bot.games.gomoku.position import ONE, find, is_allowed, place, take_back, visit, ways
from bot.games.gomoku.threats import CERTAIN, WIN, decided, quick_win, thorough_win
from bot.games.gomoku.work import CELLS, LOGIT, NAT, NOWHERE, SPOTS, WORK_TYPE, as_byte, as_int
from bot.games.kernels import take_best
from bot.games.native import Bits, Record, is_raised, kernel

PLY = 32
"""Depth is counted in fractions of a move."""
_LOGS = np.log1p(np.arange(256))

# These were tuned together by self-play. A move's *surprise* is minus the logarithm of its chance, by the policy.
# The depth that a move uses up:
_QUIET_COST = 24
_ANSWER_COST = 14
_FOUR_COST = 16
_COST_A_SURPRISE = 5
# What it loses besides, until it shows that it is better than the moves before it:
_CUT_A_SURPRISE = 10
_CUT_A_SURPRISE_DEEPER = 4
_CUT_BY_RANK = 6
_CUT_WHEN_BEHIND = 0
_SHARE_ON_BEST_LINE = 0.7
_SHARE_AT_ROOT = 0.7
_SHARE_KEPT = 0.0
# The greatest surprise that is tried:
_WIDEST = 2.5
_WIDER_A_PLY = 0.7
# How far above the window, or below it, a position must stand to be taken as it is:
_SAFE = 60
_SAFE_A_PLY = 50
_SAFE_IF_PRESSED = 100
_HOPELESS = 250
_HOPELESS_A_PLY = 150
# How much a move may gain:
_GAIN = 200
_GAIN_A_PLY = 100
_LOSS_A_SURPRISE = 40
_ASPIRATION = 50


@kernel(inline=True)
def _cost(work: Record, pressed: bool, spot: int, surprise: float) -> int:
    """The depth that a move uses up when it is searched in full."""
    four = work.threats[as_byte(work.stones), work.stones & 1, as_byte(spot)] >= MAKES_FOUR
    return int((_FOUR_COST if four else _ANSWER_COST if pressed else _QUIET_COST) + _COST_A_SURPRISE * min(surprise, 3))


@kernel(inline=True)
def _cut(work: Record, depth: int, rank: int, surprise: float) -> float:
    """The further depth that a move loses at first."""
    rate = _CUT_A_SURPRISE + _CUT_A_SURPRISE_DEEPER * _LOGS[as_byte(depth // PLY)]
    return float(rate * surprise + _CUT_BY_RANK * _LOGS[as_byte(rank)])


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

    pressed, plies = is_pressed(work), depth / PLY
    if narrow and abs(alpha) < CERTAIN:
        hope = max(entry.low, min(standing, entry.high))
        if hope - _SAFE - _SAFE_A_PLY * plies - _SAFE_IF_PRESSED * pressed >= beta:
            return int(hope + beta) // 2
        if hope + _HOPELESS + _HOPELESS_A_PLY * plies <= alpha:
            return int(hope)

    # The table's move comes first, and often saves listing the others.
    best, best_move, best_surprise = stones + 4 - WIN, first, first_surprise
    moves, count, sure, index, tried = work.moves[stones], -1, 0, 0, 0
    widest = _WIDEST + _WIDER_A_PLY * plies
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
            futile = narrow and standing + _GAIN + _GAIN_A_PLY * plies - _LOSS_A_SURPRISE * surprise <= alpha
            if best > -CERTAIN and (futile or surprise > widest):
                break
        floor, deeper = max(alpha, best), depth - _cost(work, pressed, spot, surprise)
        reduction = 0
        if tried:
            behind = _CUT_WHEN_BEHIND * max(-2.0, min(2.0, (alpha - standing) / LOGIT))
            reduction = int(_cut(work, depth, tried, surprise) * (1 if narrow else _SHARE_ON_BEST_LINE) + behind)
        place(work, as_byte(spot))
        score = floor + 1
        if reduction > 0 and deeper > 0:
            score = -search(work, deeper - reduction, -floor - 1, -floor)
            deeper -= int(_SHARE_KEPT * reduction)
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


@kernel()
def _list_root(work: Record) -> tuple[int, int]:
    """As `list_moves`, but whoever can make five, without the `excluded`, and with any move rather than none."""
    side, moves = work.stones & 1, work.moves[work.stones]
    listed, sure = list_moves(work, is_pressed(work))
    count = 0
    for index in range(0 if ways(work, 0, MAKES_FIVE) or ways(work, 1, MAKES_FIVE) else listed):
        moves[count] = moves[index]
        count += not work.excluded[moves[index] & SPOTS - 1]
    for whose, least in ((side, MAKES_FIVE), (1 - side, MAKES_FIVE), (1 - side, MAKES_FOUR), (side, 0)):
        for spot in range(0 if count else CELLS):
            if work.threats[work.stones, whose, spot] >= least and is_allowed(work, spot) and not work.excluded[spot]:
                moves[count], sure = spot, 0
                count += 1
    return count, sure


@kernel()
def _root(work: Record, depth: int, guess: int) -> int:
    """One iteration. `work.best` changes only to a move that has beaten it, so an unfinished one still counts."""
    moves, best, pressed = work.moves[work.stones], -2 * WIN, is_pressed(work)
    count, sure = _list_root(work)
    for index in range(count):
        if moves[index] & SPOTS - 1 == work.best:
            moves[0], moves[index] = moves[index], moves[0]
    for index in range(count):
        spot = take_best(moves, index, count if index or work.best == NOWHERE else 1, SPOT_BITS)
        surprise = (sure - (moves[index] >> SPOT_BITS)) / NAT
        if best > -CERTAIN and surprise > _WIDEST + 2 + _WIDER_A_PLY * depth / PLY:
            break
        if work.threats[work.stones, work.stones & 1, spot] >= MAKES_FIVE:
            work.best = spot
            return int(WIN - work.stones - 1)
        bias = work.bias[spot] if abs(best) < CERTAIN or not index else 0
        floor, deeper = best - bias, depth - _cost(work, pressed, spot, surprise)
        place(work, as_byte(spot))
        if index:
            score = -search(work, deeper - int(_cut(work, depth, index, surprise) * _SHARE_AT_ROOT), -floor - 1, -floor)
            if score > floor:
                score = -search(work, deeper, -floor - 1, -floor)
            if score > floor and not is_raised(work.stop):
                work.best = spot
                score = max(floor + 1, -search(work, deeper, -WIN, -floor))
        else:
            margin = int(_ASPIRATION) if depth > 2 * PLY and abs(guess) < CERTAIN else 2 * WIN
            low, high = max(guess - margin, -WIN), min(guess + margin, WIN)
            score = -search(work, deeper, -high, -low)
            while not low < score < high and not is_raised(work.stop):
                margin *= 3
                low, high = (max(score - margin, -WIN), high) if score <= low else (low, min(score + margin, WIN))
                score = -search(work, deeper, -high, -low)
        take_back(work)
        if is_raised(work.stop):
            break
        if score > floor:
            best, work.best = score + (bias if abs(score) < CERTAIN else 0), spot
    return best


@kernel(numba.int64(WORK_TYPE))
def begin(work: Record) -> int:
    """Start afresh with one ply, which nothing stops. Returns how many moves there are to choose from.

    The mover must have a move that is not `excluded`. A win by fours is taken as it is, and counts as the only move.
    """
    work.best, work.plies, work.node_limit, work.stop[0] = NOWHERE, 1, 0, 0
    work.age += 1
    for spot in range(SPOTS):
        for side in range(2):
            work.history[side, spot] //= 2
    if not decided(work):
        work.score = thorough_win(work) if work.stones <= work.thorough_until else quick_win(work)
        if work.score and not work.excluded[work.attack]:
            work.best = work.attack
            return 1
    work.score = _root(work, as_int(PLY), as_int(0))
    return _list_root(work)[0]


@kernel(numba.void(WORK_TYPE, numba.int64, numba.int64))
def deepen(work: Record, plies: int, nodes: int) -> None:
    """Go on from `begin`, to so many plies, for so many more nodes (0 is no limit), or until the end is certain.

    It leaves the move in `work.best`, and the last whole iteration's score in `work.score`.
    """
    work.node_limit = work.nodes + nodes
    while work.plies < plies and abs(work.score) < CERTAIN:
        score = _root(work, (work.plies + 1) * PLY, work.score)
        if is_raised(work.stop):
            break
        work.score, work.plies = score, work.plies + 1
