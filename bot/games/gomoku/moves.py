"""The moves worth trying, in the order that the learnt policy rates them."""

from typing import Any

import numba
import numpy as np

from bot.games.gomoku.patterns import MAKES_FIVE, MAKES_FOUR, MAKES_OPEN_FOUR, REACH, THREAT_OF_SHAPE
from bot.games.gomoku.position import BOARD, MOVER, OFFSETS, STEPS, WAITER, WORK_TYPE, ways
from bot.games.native import Record, kernel

SPOT_BITS = 9
"""A listed move is its rating, shifted by this, and its spot."""
NO_MOVE = 0
_FIRST = 1 << 20


@kernel(inline=True)
def threat_at(work: Record, side: int, spot: Any) -> int:
    return int(THREAT_OF_SHAPE[work.shapes[np.uint16(spot), np.uint8(side)]])


@kernel(inline=True)
def _listed(work: Record, spot: Any, first: int) -> int:
    side = np.uint8(work.stones & 1)
    rating = work.policy[MOVER, work.shapes[spot, side]] + work.policy[WAITER, work.shapes[spot, np.uint8(1 - side)]]
    return int((_FIRST if spot == first else rating) << SPOT_BITS | spot)


@kernel(numba.int64(WORK_TYPE, numba.int64, numba.int64))
def find(work: Record, side: int, threat: int) -> int:
    """A cell where `side` would make this threat. One in line with its last stone is likeliest, so those come first."""
    last = work.stones - 1 - (work.stones - 1 - side) % 2
    for axis in range(4 if last >= 0 else 0):
        for index in range(2 * REACH):
            spot = work.played[last] + OFFSETS[index] * STEPS[axis]
            if threat_at(work, side, spot) == threat:
                return int(spot)
    for spot in BOARD:
        if threat_at(work, side, spot) == threat:
            return int(spot)
    return NO_MOVE


@kernel(numba.int64(WORK_TYPE, numba.int64))
def list_moves(work: Record, first: int) -> int:
    """Fill this node's list and return its length.

    A five must be made or blocked. An open three can be met only by a four, or on a cell where it would make one.
    """
    side, moves, count = work.stones & 1, work.moves[work.stones], 0
    for whose in (side, 1 - side):
        if ways(work, whose, MAKES_FIVE):
            moves[0] = find(work, whose, MAKES_FIVE)
            return 1
    pressed = ways(work, 1 - side, MAKES_OPEN_FOUR) > 0
    for spot in BOARD:
        if pressed:
            wanted = max(threat_at(work, side, spot), threat_at(work, 1 - side, spot)) >= MAKES_FOUR
        else:
            wanted = work.free[spot] > 0 and work.near[spot] > 0
        if wanted:
            moves[count] = _listed(work, spot, first)
            count += 1
    return count


@kernel(numba.int64(WORK_TYPE, numba.int64, numba.boolean))
def list_attacks(work: Record, least: int, anywhere: bool) -> int:
    """List the moves that make at least this threat: `anywhere`, or in line with our last stone."""
    side, moves, count = work.stones & 1, work.moves[work.stones], 0
    for index in range(len(BOARD) if anywhere else 4 * 2 * REACH):
        spot = BOARD[index]
        if not anywhere:
            spot = np.uint16(work.played[work.stones - 2] + OFFSETS[index % (2 * REACH)] * STEPS[index // (2 * REACH)])
        if threat_at(work, side, spot) >= least:
            moves[count] = _listed(work, spot, NO_MOVE)
            count += 1
    return count
