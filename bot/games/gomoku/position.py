"""A Gomoku position for the search: each free cell's patterns and the evaluation, kept up to date stone by stone.

The evaluation is a sum of learnt weights: one for the shape that each side could make on each free cell, and one for
which kinds of threat each side has anywhere. `training/gomoku.py` learns them from the engine's own games.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numba
import numpy as np

from bot.games.cells import Cell, all_cells
from bot.games.gomoku.patterns import (
    MAKES_OPEN_FOUR,
    MAKES_THREE,
    PATTERNS_OF_LINE,
    REACH,
    SHAPE_COUNT,
    SHAPE_OF_PATTERNS,
    THREAT_OF_SHAPE,
)
from bot.games.gomoku.rules import SIZE
from bot.games.native import Record, kernel

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
LOGIT = 200
"""Scores are the log-odds of winning, times this."""
MOST_LIKELY = 15 * LOGIT

# Cells are numbered with a wall wide enough that no line needs a bounds check.
STRIDE = SIZE + REACH + 1
SPOTS = STRIDE * (SIZE + 2 * REACH + 1)
STEPS = np.array([1, STRIDE, STRIDE + 1, STRIDE - 1])
CELLS = SIZE * SIZE
MOVER, WAITER = 0, 1
OUTLOOKS = 1 << 2 * (MAKES_OPEN_FOUR - MAKES_THREE + 1)
_NEARBY = 0b01111110
"""In a byte of neighbours, those within three cells."""

WEIGHTS = [
    # By whether the side is to move, and the shape that it could make.
    ("value", np.int16, (2, SHAPE_COUNT)),
    ("outlook", np.int16, OUTLOOKS),
    # How likely a cell is to be the best move, by the same.
    ("policy", np.int16, (2, SHAPE_COUNT)),
]
WORK = np.dtype(
    [
        *WEIGHTS,
        # The two roles' values of each shape, in the low and the high half, so that one addition serves both.
        ("values", np.int64, SHAPE_COUNT),
        ("free", np.uint8, SPOTS),
        ("near", np.uint8, SPOTS),
        ("neighbours", np.uint16, (SPOTS, 4)),
        # Four bits for each line, black's in the low half and white's in the high.
        ("patterns", np.uint32, SPOTS),
        ("shapes", np.uint16, (SPOTS, 2)),
        # For each number of stones and each side: a byte's count of each threat, and the sum of `values`.
        ("threats", np.int64, (CELLS + 1, 2)),
        ("totals", np.int64, (CELLS + 1, 2)),
        ("key", np.uint64),
        ("stones", np.int64),
        ("played", np.int16, CELLS + 1),
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("attack_limit", np.int64),
        ("best", np.int64),
        # A list for each number of stones.
        ("moves", np.int32, (CELLS + 1, CELLS)),
        ("bias", np.int32, SPOTS),
        ("stop", np.uint8, 8),
    ],
    align=True,
)
WORK_TYPE = numba.from_dtype(WORK)
_COUNTED = np.where(THREAT_OF_SHAPE, 1 << 8 * THREAT_OF_SHAPE.astype(np.int64), 0)
_KEYS = np.random.default_rng(0).integers(2**64, size=(2, SPOTS), dtype=np.uint64)


def spot_of(cell: Cell) -> int:
    return (cell.row + REACH) * STRIDE + cell.column + REACH


def cell_at(spot: int) -> Cell:
    return Cell(spot // STRIDE - REACH, spot % STRIDE - REACH)


BOARD = np.array([spot_of(cell) for cell in all_cells(SIZE)], np.uint16)
OFFSETS = np.array([offset for offset in range(-REACH, REACH + 1) if offset])
"""In the order of the bits in a byte of neighbours."""


def new_work(weights: Any, stones: Iterable[Cell] = ()) -> Record:
    work = np.zeros(1, WORK)[0]
    for name, *_layout in WEIGHTS:
        work[name] = weights[name]
    work["values"] = work["value"][MOVER] + (work["value"][WAITER].astype(np.int64) << 32)
    work["free"][BOARD] = True
    set_up(work, np.array([spot_of(cell) for cell in stones], np.int64))
    return work


@kernel(inline=True)
def _reshape(work: Record, spot: Any) -> tuple[int, int, int, int]:
    """Bring a cell's shapes up to date, and return the changes to black's and white's values and threats.

    No step here branches: which cells change is too irregular for a processor to predict.
    """
    old_black, old_white, patterns = work.shapes[spot, 0], work.shapes[spot, 1], work.patterns[spot]
    black = np.uint16(SHAPE_OF_PATTERNS[np.uint16(patterns)] * work.free[spot])
    white = np.uint16(SHAPE_OF_PATTERNS[np.uint16(patterns >> 16)] * work.free[spot])
    work.shapes[spot, 0], work.shapes[spot, 1] = black, white
    return (
        work.values[black] - work.values[old_black],
        work.values[white] - work.values[old_white],
        _COUNTED[black] - _COUNTED[old_black],
        _COUNTED[white] - _COUNTED[old_white],
    )


@kernel(inline=True)
def _read_line(work: Record, spot: Any, axis: int) -> None:
    both = PATTERNS_OF_LINE[work.neighbours[spot, axis]]
    work.patterns[spot] = work.patterns[spot] & ~(0xF000F << 4 * axis) | (both & 15 | both >> 4 << 16) << 4 * axis


@kernel(inline=True)
def _toggle(work: Record, spot: Any, side: int, change: int) -> tuple[int, int, int, int]:
    """A stone comes or goes. Returns what that changes, as `_reshape` does."""
    work.key ^= _KEYS[side, spot]
    work.free[spot] -= change
    black, white, black_threats, white_threats = _reshape(work, spot)
    for axis in range(4):
        for index in range(2 * REACH):
            other = np.uint16(spot - OFFSETS[index] * STEPS[axis])
            work.neighbours[other, axis] ^= 1 << index + 8 * side
            work.near[other] += change * (_NEARBY >> index & 1)
            _read_line(work, other, axis)
            changes = _reshape(work, other)
            black, white = black + changes[0], white + changes[1]
            black_threats, white_threats = black_threats + changes[2], white_threats + changes[3]
    return black, white, black_threats, white_threats


@kernel(numba.void(WORK_TYPE, numba.int64))
def place(work: Record, spot: int) -> None:
    stones = np.uint8(work.stones)
    changes = _toggle(work, np.uint16(spot), work.stones & 1, 1)
    for side in range(2):
        work.totals[stones + 1, side] = work.totals[stones, side] + changes[side]
        work.threats[stones + 1, side] = work.threats[stones, side] + changes[2 + side]
    work.played[stones] = spot
    work.stones += 1


@kernel(numba.void(WORK_TYPE))
def take_back(work: Record) -> None:
    work.stones -= 1
    _toggle(work, np.uint16(work.played[work.stones]), work.stones & 1, -1)


@kernel(numba.void(WORK_TYPE, numba.int64[::1]))
def set_up(work: Record, stones: Any) -> None:
    """Mark the walls round an empty board, read its lines, and play `stones`."""
    for spot in BOARD:
        for axis in range(4):
            for index in range(2 * REACH):
                if not work.free[spot + OFFSETS[index] * STEPS[axis]]:
                    work.neighbours[spot, axis] |= 0x101 << index
            _read_line(work, spot, axis)
        changes = _reshape(work, spot)
        for side in range(2):
            work.totals[0, side] += changes[side]
    for spot in stones:
        place(work, spot)


@kernel(inline=True)
def ways(work: Record, side: int, threat: int) -> int:
    """On how many cells `side` would make this threat."""
    return int(work.threats[np.uint8(work.stones), np.uint8(side)] >> 8 * threat & 255)


@kernel(inline=True)
def visit(work: Record) -> None:
    work.nodes += 1
    if work.nodes == work.node_limit:
        work.stop[0] = 1


@kernel(inline=True)
def outlook(work: Record) -> int:
    """A bit for each kind of threat that each side could make, the mover's first."""
    found = 0
    for side in (work.stones & 1, 1 - (work.stones & 1)):
        for threat in range(MAKES_THREE, MAKES_OPEN_FOUR + 1):
            found = 2 * found + (ways(work, side, threat) > 0)
    return found


@kernel(inline=True)
def evaluate(work: Record) -> int:
    own, enemy = work.totals[work.stones, work.stones & 1], work.totals[work.stones, 1 - (work.stones & 1)]
    total: int = np.int32(own) + (enemy - np.int32(enemy) >> 32) + work.outlook[outlook(work)]
    return max(-MOST_LIKELY, min(total, MOST_LIKELY))
