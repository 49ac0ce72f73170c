"""What a stone would make on a cell: a pattern along each line, and from the four of those a shape and a threat."""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from bot.games.native import Bits

REACH = 4
"""Cells on each side of a stone that can share a five with it."""

# A pattern names the best that further stones can make. "Open" ones lead to a four that cannot be blocked, and the
# numbered kinds differ in how many ways they have to get there.
DEAD, ONE, OPEN_ONE, TWO, OPEN_TWO_1, OPEN_TWO_2, OPEN_TWO_3, THREE, OPEN_THREE_1, OPEN_THREE_2 = range(10)
FOUR, OPEN_FOUR, FIVE = range(10, 13)
PATTERNS = 13

# Threats, from all four lines together.
QUIET, MAKES_THREE, MAKES_TWO_THREES, MAKES_FOUR, MAKES_FOUR_AND_THREE, MAKES_OPEN_FOUR, MAKES_FIVE = range(7)

_CENTRE = 1 << REACH
_WINDOWS = [0b11111 << first for first in range(REACH + 1)]
_CELLS = [1 << place for place in range(2 * REACH + 1)]


@cache
def _pattern(own: Bits, blocked: Bits) -> int:
    """Of nine cells in a line, with a stone of ours in the middle: found from what one more stone could make."""
    windows = [window for window in _WINDOWS if not window & blocked]
    if not windows:
        return DEAD
    if any(window & own == window for window in windows):
        return FIVE
    useful = [cell for cell in _CELLS if not cell & own and any(cell & window for window in windows)]
    following = [_pattern(own | cell, blocked) for cell in useful]
    best = max(following)
    if best == FIVE:
        return OPEN_FOUR if following.count(FIVE) > 1 else FOUR
    if best == OPEN_FOUR:
        return OPEN_THREE_2 if following.count(OPEN_FOUR) > 1 else OPEN_THREE_1
    if best in (OPEN_THREE_1, OPEN_THREE_2):
        ways = following.count(OPEN_THREE_1) + following.count(OPEN_THREE_2)
        return OPEN_TWO_3 if ways > 3 else OPEN_TWO_2 if ways == 3 else OPEN_TWO_1
    return {FOUR: THREE, THREE: TWO, TWO: ONE}.get(best, OPEN_ONE)


def _line_table() -> NDArray[np.uint8]:
    """From black's neighbours and white's, a byte each, to their patterns, four bits each. A wall is set in both."""
    table = np.zeros((256, 256), np.uint8)
    spread = [byte & _CENTRE - 1 | byte >> REACH << REACH + 1 for byte in range(256)]
    for blocked in range(256):
        known = {own: _pattern(spread[own] | _CENTRE, spread[blocked]) for own in range(256) if not own & blocked}
        table[:, blocked] = [known[own & ~blocked] for own in range(256)]
    _pattern.cache_clear()
    return (table.T | table << 4).astype(np.uint8).ravel()


def _threat(shape: tuple[int, ...]) -> int:
    fours, threes = shape.count(FOUR), shape.count(OPEN_THREE_1) + shape.count(OPEN_THREE_2)
    if FIVE in shape:
        return MAKES_FIVE
    if OPEN_FOUR in shape or fours > 1:
        return MAKES_OPEN_FOUR
    if fours:
        return MAKES_FOUR_AND_THREE if threes else MAKES_FOUR
    return MAKES_TWO_THREES if threes > 1 else MAKES_THREE if threes else QUIET


def _shape_table() -> NDArray[np.uint16]:
    """Indexed by the four patterns, as four bits each."""
    weights = 1 << 4 * np.arange(4)
    in_order = np.sort(np.arange(1 << 16)[:, None] >> 4 * np.arange(4) & 15) @ weights
    numbers = np.zeros(1 << 16, np.uint16)
    numbers[np.array(SHAPES) @ weights] = np.arange(len(SHAPES))
    return np.asarray(numbers[in_order])


SHAPES = list(combinations_with_replacement(range(PATTERNS), 4))
"""A shape is a cell's four patterns in any order. Shape 0, dead in every direction, also stands for a taken cell."""
SHAPE_COUNT = len(SHAPES)
PATTERNS_OF_LINE = _line_table()
SHAPE_OF_PATTERNS = _shape_table()
THREAT_OF_SHAPE = np.array([_threat(shape) for shape in SHAPES], np.uint8)
