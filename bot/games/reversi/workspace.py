"""What one search keeps: its move lists and counters, and its hash table."""

from typing import Any

import numba
import numpy as np

from bot.games.native import Bits, Record, kernel
from bot.games.reversi.evaluation import FEATURES, HIGHEST

Table = Any
"""An array of `ENTRY`."""

MOST_MOVES = 64
NO_MOVE = 64
EXACT = 100
"""Added to the depth of an entry that the endgame solver has proved."""

WORK = np.dtype(
    [
        ("features", np.uint16, FEATURES),
        ("nodes", np.int64),
        ("best", np.int64),
        # A list for each number of empty cells, which no two nodes on one path share.
        ("moves", np.int64, (65, MOST_MOVES)),
        # Added to the score of each move at the root, to misjudge it or to vary the opening.
        ("bias", np.int64, 64),
        ("stop", np.uint8, 8),
    ],
    align=True,
)
ENTRY = np.dtype(
    [
        ("own", np.uint64),
        ("enemy", np.uint64),
        ("low", np.int16),
        ("high", np.int16),
        ("depth", np.uint8),
        ("move", np.uint8),
    ],
    align=True,
)

POSITION = (numba.uint64, numba.uint64)
CONTEXT = (numba.from_dtype(WORK), numba.from_dtype(ENTRY)[::1], numba.int16[::1])
"""The types of the arguments that every search function begins and ends with."""

_MIX_OWN, _MIX_ENEMY = np.uint64(0x9E3779B97F4A7C15), np.uint64(0xC2B2AE3D27D4EB4F)


def new_work() -> Record:
    return np.zeros(1, WORK)[0]


def new_table(bits: int) -> Table:
    return np.zeros(1 << bits, ENTRY)


@kernel(inline=True)
def slot(own: Bits, enemy: Bits, table: Table) -> Bits:
    """The position's entry if it has one, or else the shallower of the two that it could take."""
    mixed = (own ^ own >> 31) * _MIX_OWN + (enemy ^ enemy >> 29) * _MIX_ENEMY
    first = mixed >> 36 & np.uint64(len(table) - 2)
    second = first | np.uint64(1)
    if holds(own, enemy, table[first]):
        return first
    return second if holds(own, enemy, table[second]) or table[second].depth < table[first].depth else first


@kernel(inline=True)
def holds(own: Bits, enemy: Bits, entry: Record) -> bool:
    return bool(entry.own == own and entry.enemy == enemy)


@kernel()
def store(own: Bits, enemy: Bits, depth: int, alpha: int, beta: int, score: int, move: int, table: Table) -> None:
    entry = table[slot(own, enemy, table)]
    if not holds(own, enemy, entry):
        entry.own, entry.enemy, entry.move, entry.depth = own, enemy, move, 0
    if depth < entry.depth:
        return
    if depth > entry.depth or (not entry.low <= score <= entry.high and depth < EXACT):
        entry.low, entry.high, entry.depth = -HIGHEST, HIGHEST, depth
    if score > alpha:
        entry.low, entry.move = max(entry.low, score), move
    if score < beta:
        entry.high = min(entry.high, score)
