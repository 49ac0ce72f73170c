"""Iterative deepening: the search of the position in which a move is wanted."""

import numba

from bot.games.gomoku.moves import SPOT_BITS, is_pressed, list_moves
from bot.games.gomoku.patterns import MAKES_FIVE, MAKES_FOUR
from bot.games.gomoku.position import is_allowed, place, take_back, ways
from bot.games.gomoku.search import search
from bot.games.gomoku.selection import PLY, cost, cut, widest
from bot.games.gomoku.threats import CERTAIN, WIN, decided, quick_win, thorough_win
from bot.games.gomoku.work import CELLS, NAT, NOWHERE, SPOTS, WORK_TYPE, as_byte, as_int
from bot.games.kernels import take_best
from bot.games.native import Record, is_raised, kernel

_ASPIRATION = 50
_WIDER_AT_ROOT = 2.5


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
        if best > -CERTAIN and surprise > widest(depth) + _WIDER_AT_ROOT:
            break
        if work.threats[work.stones, work.stones & 1, spot] >= MAKES_FIVE:
            work.best = spot
            return int(WIN - work.stones - 1)
        bias = work.bias[spot] if abs(best) < CERTAIN or not index else 0
        floor, deeper = best - bias, depth - cost(work, pressed, spot, surprise)
        place(work, as_byte(spot))
        if index:
            score = -search(work, deeper - cut(depth, index, surprise, False), -floor - 1, -floor)
            if score > floor:
                score = -search(work, deeper, -floor - 1, -floor)
            if score > floor and not is_raised(work.stop):
                former, work.best = work.best, spot
                score = -search(work, deeper, -WIN, -floor)
                work.best = spot if score > floor or is_raised(work.stop) else former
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
