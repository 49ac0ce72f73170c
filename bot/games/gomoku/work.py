"""Everything that a search reads and writes, in one record, so that compiled functions pass a single pointer round.

A *spot* is a cell's number, row by row. Arrays over the board have room for four vectors of 64 spots, and a set of
spots is four words of 64 bits. A *slot* is a spot on one of the four axes, numbered `axis * SPOTS + spot`.
"""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from bot.games.cells import Cell
from bot.games.gomoku.patterns import FIRST_HALF, HALVES, REACH, ROLES, WINDOWS, lines
from bot.games.gomoku.rules import DIRECTIONS, SIZE, Rule
from bot.games.native import Record

Weights = Mapping[str, NDArray[Any]]
WEIGHTS_FILE = Path(__file__).with_name("weights.npz")

CELLS, SPOTS, WORD, WORDS, AXES = SIZE * SIZE, 256, 64, 4, 4
NOWHERE = SPOTS - 1
"""A spot that is never free. It stands for no move, and for the cells beyond the edge."""
SLOT_BITS = 10
BLACK, WHITE = 0, 1

as_byte = cast(Callable[[int], int], np.uint8)
"""An index of this type cannot be negative, which spares Numba a test at each use."""
as_int = cast(Callable[[int], int], np.int64)
"""For a constant that is passed to a function with a signature: see `native`."""

WIDTH, HIDDEN, LAST = 64, 64, 32
"""The lengths of the network's vector for a cell, and of its two layers for the whole board."""
UNIT = 1024
"""A cell's vector is kept in integers, times this."""
FARTHEST = 6
_MOST_KINDS = 10_240
TABLE_BITS = 19

_ENTRY = np.dtype(
    [
        ("check", np.uint32),
        *[(name, np.int16) for name in ("low", "high", "standing", "depth", "surprise")],
        ("move", np.uint8),
        ("age", np.uint8),
    ]
)
_CACHE_LINE = 64
WORK = np.dtype(
    [
        # The network. Those with a first dimension of 2 go by the side to move.
        ("line_vectors", np.int16, (_MOST_KINDS, WIDTH)),
        ("first_layer", np.float32, (2, WIDTH, HIDDEN)),
        ("first_bias", np.float32, (2, HIDDEN)),
        ("second_layer", np.float32, (HIDDEN, LAST)),
        ("second_bias", np.float32, LAST),
        ("value", np.float32, LAST),
        ("policy_layer", np.float32, (2, HIDDEN, WIDTH)),
        ("policy_bias", np.float32, (2, WIDTH)),
        # What it made of the last position that it saw.
        ("cell_vectors", np.int16, (SPOTS, WIDTH)),
        ("pooled", np.int32, WIDTH),
        ("inputs", np.float32, WIDTH),
        ("hidden", np.float32, HIDDEN),
        ("seen_kinds", np.uint16, AXES * SPOTS),
        # The position, by slot.
        ("windows", np.uint32, AXES * SPOTS),
        ("kinds", np.uint16, AXES * SPOTS),
        ("line_threats", np.uint8, (2, AXES * SPOTS)),
        # By the number of stones, so that taking one back needs no work.
        ("threats", np.uint8, (CELLS + 1, 2, SPOTS)),
        ("table", _ENTRY, 1 << TABLE_BITS),
        ("near", np.uint64, (CELLS + 1, WORDS)),
        ("forbidden", np.uint64, (CELLS + 1, WORDS)),
        ("moves", np.int32, (CELLS + 1, CELLS)),
        ("played", np.uint8, SPOTS),
        ("colours", np.uint8, SPOTS),
        ("free", np.uint64, WORDS),
        ("seen_free", np.uint64, WORDS),
        ("key", np.uint64),
        ("seen_key", np.uint64),
        ("stones", np.int64),
        # The rule.
        ("rule", np.int64),
        ("renju", np.int64),
        ("reach", np.int64),
        ("readings", np.uint32, WINDOWS),
        # The board's geometry: see `new_work`.
        ("neighbours", np.uint32, (CELLS, 2 * AXES * REACH)),
        ("around", np.uint64, (CELLS, WORDS)),
        ("in_line", np.uint64, (SPOTS, WORDS)),
        ("apart", np.uint8, (SPOTS, SPOTS)),
        ("nearness", np.int32, (2, (FARTHEST + 1) ** 2)),
        # The search.
        ("table_mask", np.uint64),
        ("nodes", np.int64),
        ("node_limit", np.int64),
        ("attack_limit", np.int64),
        ("attack", np.int64),
        ("thorough_until", np.int64),
        ("age", np.uint8),
        ("best", np.int64),
        ("score", np.int64),
        ("plies", np.int64),
        ("bias", np.int32, SPOTS),
        ("excluded", np.uint8, SPOTS),
        ("history", np.int32, (2, SPOTS)),
        ("killers", np.uint8, SPOTS),
        ("stop", np.uint8, 8),
    ],
    align=True,
)
WORK_TYPE = numba.from_dtype(WORK)

LOGIT = 200
"""Scores are the log-odds of winning, times this."""
NAT = 256
"""A move's rating is the logarithm of its odds of being best, times this."""

_ROWS, _COLUMNS = np.divmod(np.arange(CELLS), SIZE)
_DOWN, _ACROSS = np.abs(_ROWS[:, None] - _ROWS), np.abs(_COLUMNS[:, None] - _COLUMNS)
_LONG, _SHORT = np.maximum(_DOWN, _ACROSS), np.minimum(_DOWN, _ACROSS)
_ALIGNED = (_SHORT == 0) | (_SHORT == _LONG)


def spot_of(cell: Cell) -> int:
    return cell.row * SIZE + cell.column


def cell_at(spot: Any) -> Cell:
    return Cell(*divmod(int(spot), SIZE))


def as_words(chosen: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Turn the last dimension, a flag for each cell, into a set of spots."""
    padded = np.zeros((*chosen.shape[:-1], SPOTS), bool)
    padded[..., :CELLS] = chosen
    return np.packbits(padded, axis=-1, bitorder="little").view("<u8")


def _neighbours() -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """For each spot, nearest first, the slots that see it and what a black stone adds to their windows' numbers.

    Also the windows of the empty board.
    """
    neighbours = np.zeros((CELLS, REACH, AXES, 2), np.uint32)
    room = np.zeros((AXES, SPOTS, 2), np.int64)
    for distance, axis, half in np.ndindex(REACH, AXES, 2):
        down, right = np.multiply(DIRECTIONS[axis], (distance + 1) * (1 if half else -1))
        rows, columns = _ROWS + down, _COLUMNS + right
        inside = (np.minimum(rows, columns) >= 0) & (np.maximum(rows, columns) < SIZE)
        step = 3**distance * (1 if half else HALVES)
        packed = step << SLOT_BITS | axis * SPOTS + rows * SIZE + columns
        neighbours[:, distance, axis, half] = np.where(inside, packed, NOWHERE)
        room[axis, :CELLS, 1 - half] += inside
    return neighbours.reshape(CELLS, -1), (FIRST_HALF[room] @ (HALVES, 1)).astype(np.uint32).ravel()


_NEIGHBOURS, EMPTY_WINDOWS = _neighbours()
WHOLE_BOARD = as_words(np.ones(CELLS, bool))


def new_work() -> Record:
    """An empty record that begins on a cache line, as its vectors then do."""
    memory = np.zeros(WORK.itemsize + _CACHE_LINE, np.uint8)
    work = memory[-memory.ctypes.data % _CACHE_LINE :][: WORK.itemsize].view(WORK)[0]
    work["neighbours"] = _NEIGHBOURS
    work["around"] = as_words((_LONG <= 2) | (_ALIGNED & (_LONG == 3)))
    work["in_line"][:CELLS] = as_words(_ALIGNED & (_LONG < REACH))
    work["apart"][:CELLS, :CELLS] = np.minimum(_LONG, FARTHEST) * (FARTHEST + 1) + np.minimum(_SHORT, FARTHEST)
    return work


def rule_fields(rule: Rule) -> dict[str, Any]:
    """What a record needs to follow a game."""
    return {
        "rule": list(Rule).index(rule),
        "renju": rule == Rule.RENJU,
        "reach": 2 * AXES * (REACH - 1 if rule == Rule.FREESTYLE else REACH),
        "readings": lines(rule).readings,
        "forbidden": 0,
    }


def network_fields(rule: Rule, weights: Weights) -> dict[str, Any]:
    """What a record needs to search. The weights take the mover's half of a vector first, and the record black's."""
    features, most = lines(rule).features, np.iinfo(np.int16).max // AXES
    hidden = np.maximum(features.reshape(-1, features.shape[-1]) @ weights["line_layer"], 0)
    vectors = np.zeros((_MOST_KINDS, WIDTH), np.int16)
    vectors[: len(features)] = np.round(hidden @ weights["line_output"] * UNIT).clip(-most, most).reshape(-1, WIDTH)
    orders = [np.roll(np.arange(WIDTH), side * WIDTH // 2) for side in (BLACK, WHITE)]
    return {
        "line_vectors": vectors,
        "first_layer": [weights["first_layer"][order] for order in orders],
        "first_bias": weights["first_bias"][list(ROLES[rule])],
        "second_layer": weights["second_layer"],
        "second_bias": weights["second_bias"],
        "value": weights["value"] * LOGIT,
        "policy_layer": [weights["policy_layer"][:, order] * NAT for order in orders],
        "policy_bias": [weights["policy_bias"][order] * NAT for order in orders],
        "nearness": np.round(weights["nearness"] * NAT),
        **dict.fromkeys(("cell_vectors", "pooled", "seen_free", "seen_key"), 0),
    }


def fill(work: Record, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        work[name] = value
