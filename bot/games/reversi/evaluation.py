"""A pattern evaluation: the final disc difference, estimated as a sum of learnt weights.

A pattern is a few cells, read as a number in base 3 (empty, own, enemy) that picks a weight. Each pattern is read
wherever the board's symmetries put it. Each side's number of moves picks a weight too. The weights change with the
stage of the game, and `training/reversi.py` learns them from the engine's own games.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.games.cells import Cell, parse_cell
from bot.games.native import Bits, Record, kernel, popcount
from bot.games.reversi.bitboards import legal

Weights = NDArray[np.int16]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
DISC = 128
"""One disc, in the units of weights and scores."""
HIGHEST = 64 * DISC
STAGES, EMPTIES_IN_A_STAGE = 12, 5

PATTERNS = (
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "b2 a1 b1 c1 d1 e1 f1 g1 h1 g2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
)
_MOST_MOVES = 64


def images(pattern: str) -> list[list[int]]:
    """The squares of a pattern under each of the eight symmetries."""
    cells = [parse_cell(name, 8) for name in pattern.split()]
    mirrored = ([Cell(row ^ down, column ^ across) for row, column in cells] for down in (0, 7) for across in (0, 7))
    return [[Cell(*cell[::order]).number(8) for cell in image] for image in mirrored for order in (1, -1)]


def _readings() -> list[tuple[int, list[int]]]:
    """Each place where a pattern is read: where its weights start, and its squares."""
    distinct = ({frozenset(squares): squares for squares in reversed(images(pattern))} for pattern in PATTERNS)
    return [(start, squares) for start, found in zip(STARTS, distinct, strict=False) for squares in found.values()]


def _row_digits() -> NDArray[np.uint16]:
    """For each row and each set of discs in it, what they add to the number of every reading."""
    place_values = np.zeros((64, FEATURES), np.uint16)
    for feature, (_start, squares) in enumerate(_READINGS):
        place_values[squares, feature] = 3 ** np.arange(len(squares))
    discs = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.uint16)
    return np.stack([discs @ row for row in place_values.reshape(8, 8, FEATURES)])


STARTS = np.cumsum([0, *(3 ** len(pattern.split()) for pattern in PATTERNS), _MOST_MOVES, _MOST_MOVES]).tolist()
WEIGHTS_IN_A_STAGE = STARTS[-1]
_READINGS = _readings()
FEATURES = len(_READINGS) + 2
FEATURE_STARTS = np.array([*(start for start, _squares in _READINGS), *STARTS[-3:-1]], np.uint64)
_ROW_DIGITS = _row_digits()
_BYTE = np.uint64(0xFF)


def load_weights() -> Weights:
    with np.load(WEIGHTS_FILE) as stored:
        weights: Weights = stored["weights"].reshape(STAGES * WEIGHTS_IN_A_STAGE)
    return weights


@kernel(inline=True)
def read_features(own: Bits, enemy: Bits, features: NDArray[np.uint16]) -> None:
    """The loop over features compiles to a few vector instructions."""
    for feature in range(FEATURES):
        number = np.uint16(0)
        for row in range(8):
            own_digits, enemy_digits = (
                _ROW_DIGITS[row, own >> 8 * row & _BYTE, feature],
                _ROW_DIGITS[row, enemy >> 8 * row & _BYTE, feature],
            )
            number = np.uint16(number + own_digits + enemy_digits + enemy_digits)
        features[feature] = number
    features[FEATURES - 2] = popcount(legal(own, enemy))
    features[FEATURES - 1] = popcount(legal(enemy, own))


@kernel()
def evaluate(own: Bits, enemy: Bits, work: Record, weights: Weights) -> int:
    if not own:
        return -HIGHEST
    read_features(own, enemy, work.features)
    stage = min(popcount(~(own | enemy)) // EMPTIES_IN_A_STAGE, STAGES - 1)
    start = np.uint64(stage * WEIGHTS_IN_A_STAGE)
    total = 0
    for feature in range(FEATURES):
        total += weights[start + FEATURE_STARTS[feature] + work.features[feature]]
    return max(1 - HIGHEST, min(total, HIGHEST - 1))
