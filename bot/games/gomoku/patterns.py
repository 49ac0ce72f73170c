"""What a stone would make along one line, under each rule, from the five cells on either side of it.

Those ten cells are a *window*, numbered `left * HALVES + right`. A half is numbered by how many of its cells come
before the edge of the board, and then in base 3 by what stands on them, the nearest cell lowest.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.games.gomoku.rules import Rule
from bot.games.native import Bits

REACH = 5
"""Four cells on each side can share a five with a stone, and the fifth can spoil it by making six."""
EMPTY, OWN, ENEMY, WALL = range(4)
FIRST_HALF = (3 ** np.arange(REACH + 2) - 1) // 2
"""The number of the empty half with so many cells before the edge."""
HALVES = int(FIRST_HALF[-1])
WINDOWS = HALVES**2

# A pattern names the best that further stones can make. "Open" ones lead to a four that cannot be blocked, and the
# numbered kinds differ in how many ways they have to get there. The last two are those that Renju forbids.
DEAD, ONE, OPEN_ONE, TWO, OPEN_TWO_1, OPEN_TWO_2, OPEN_TWO_3, THREE, OPEN_THREE_1, OPEN_THREE_2 = range(10)
FOUR, OPEN_FOUR, FIVE, TWO_FOURS, OVERLINE = range(10, 15)
PATTERNS = 15

# A pattern's threat. The sum over a cell's four lines tells what a stone there would make: no number of threes adds up
# to a four, two fours are as good as an open one, and nothing else adds up to a five.
MAKES_CLOSED_THREE, MAKES_THREE, MAKES_FOUR, MAKES_OPEN_FOUR, MAKES_FOUL, MAKES_FIVE = 1, 4, 17, 34, 35, 160
_THREATS = np.zeros(PATTERNS, np.uint32)
_THREATS[THREE:] = [MAKES_CLOSED_THREE, *[MAKES_THREE] * 2, MAKES_FOUR, MAKES_OPEN_FOUR, MAKES_FIVE, *[MAKES_FOUL] * 2]

ROLES = {Rule.FREESTYLE: (0, 0), Rule.STANDARD: (1, 1), Rule.RENJU: (2, 3)}
"""Black's and white's: sides with the same role play by the same rules against the same."""
ROLE_COUNT = 4
_SEEN = REACH - 1
FEATURES = 2 * _SEEN * WALL + 2 * PATTERNS + 2 * _SEEN + ROLE_COUNT


class Lines(NamedTuple):
    """Windows that the network cannot tell apart, such as mirror images, are of one *kind*."""

    readings: NDArray[np.uint32]
    """For each window: black's threat in the lowest byte, white's in the next, and above those its kind."""
    features: NDArray[np.uint8]
    """For each kind, what the network is told about it, as black sees it and as white does."""


def _half_cells() -> NDArray[np.int8]:
    cells = np.full((HALVES, REACH), WALL, np.int8)
    for length in range(REACH + 1):
        cells[FIRST_HALF[length] : FIRST_HALF[length + 1], :length] = _digits(length)
    return cells


def _digits(places: int) -> NDArray[np.int8]:
    return (np.arange(3**places)[:, None] // 3 ** np.arange(places) % 3).astype(np.int8)


@cache
def _patterns(exactly_five: bool, fouls: bool) -> NDArray[np.uint8]:
    """For every ten cells in base 3, with a wall as an enemy: found from what one more stone could make."""
    cells = _digits(2 * REACH)
    run = 1 + (cells.reshape(-1, 2, REACH) == OWN).cumprod(axis=2).sum(axis=(1, 2))
    patterns = np.where(run == 5 if exactly_five else run >= 5, FIVE, DEAD).astype(np.uint8)
    following = np.where(cells == EMPTY, np.arange(len(cells))[:, None] + 3 ** np.arange(2 * REACH), -1).T.copy()

    def ways(*wanted: int) -> Any:
        return np.append(np.isin(patterns, wanted), False)[following].sum(axis=0)

    def name(found: Bits, pattern: Any) -> None:
        patterns[:] = np.where(found & (patterns == DEAD), pattern, patterns)

    name(fouls & (run > 5), OVERLINE)
    fives = ways(FIVE)
    name(fives > 1, np.where(fouls & (run < 4), TWO_FOURS, OPEN_FOUR))
    name(fives == 1, FOUR)
    open_fours = ways(OPEN_FOUR)
    name(open_fours > 0, np.where(open_fours > 1, OPEN_THREE_2, OPEN_THREE_1))
    name(ways(FOUR) > 0, THREE)
    open_threes = ways(OPEN_THREE_1, OPEN_THREE_2)
    name(open_threes > 0, OPEN_TWO_1 + np.clip(open_threes - 2, 0, 2))
    name(ways(THREE) > 0, TWO)
    name(ways(OPEN_TWO_1, OPEN_TWO_2, OPEN_TWO_3) > 0, OPEN_ONE)
    name(ways(TWO) > 0, ONE)
    return patterns


def _features(halves: NDArray[np.int8], own: Any, enemy: Any, role: int) -> NDArray[np.uint8]:
    """What stands on the nearest eight cells, both patterns, each side's open lines of five, and the role."""
    order = halves @ 4 ** np.arange(_SEEN)[::-1]
    halves = np.where((order[:, 0] < order[:, 1])[:, None, None], halves[:, ::-1], halves)
    line = np.column_stack([halves[:, 0, ::-1], np.zeros(len(halves), np.int8), halves[:, 1]])
    fives = np.lib.stride_tricks.sliding_window_view(line, 5, axis=1)
    parts = [halves.reshape(len(halves), -1) == what for what in (OWN, ENEMY, WALL)]
    parts += [pattern[:, None] == np.arange(PATTERNS) for pattern in (own, enemy)]
    for side in (OWN, ENEMY):
        stones = np.where(np.isin(fives, (EMPTY, side)).all(axis=2), (fives == side).sum(axis=2), -1)
        parts.append((stones[:, :, None] == np.arange(_SEEN)).sum(axis=1))
    parts.append(np.tile(np.arange(ROLE_COUNT) == role, (len(halves), 1)))
    return np.hstack(parts, dtype=np.uint8, casting="unsafe")


@cache
def lines(rule: Rule) -> Lines:
    as_black = _half_cells()
    views = as_black, np.array([EMPTY, ENEMY, OWN, WALL], np.int8)[as_black]
    tables = (
        _patterns(rule != Rule.FREESTYLE, rule == Rule.RENJU),
        _patterns(rule == Rule.STANDARD, False),
    )
    left, right = np.divmod(np.arange(WINDOWS), HALVES)
    numbers = [np.minimum(view, ENEMY) @ 3 ** np.arange(REACH) for view in views]
    black, white = (table[half[left] + half[right] * 3**REACH] for table, half in zip(tables, numbers, strict=True))
    seen = as_black[:, :_SEEN] @ 4 ** np.arange(_SEEN)
    names = np.minimum(seen[left], seen[right]) << 16 | np.maximum(seen[left], seen[right]) << 8 | black << 4 | white
    _, examples, kinds = np.unique(names, return_index=True, return_inverse=True)
    both, patterns = np.column_stack([left, right])[examples], (black[examples], white[examples])
    features = [
        _features(views[side][both, :_SEEN], patterns[side], patterns[1 - side], ROLES[rule][side]) for side in (0, 1)
    ]
    return Lines(kinds.astype(np.uint32) << 16 | _THREATS[white] << 8 | _THREATS[black], np.stack(features, axis=1))
