"""Reversi on 64-bit integers, compiled. A position is the mover's discs and the enemy's; a1 is the lowest bit."""

import numpy as np

from bot.games.native import Bits, kernel, leading_zeros, popcount, trailing_zeros

NONE, ONE, TOP = np.uint64(0), np.uint64(1), np.uint64(1 << 63)
CORNERS = np.uint64(0x8100000000000081)
_INNER_COLUMNS = np.uint64(0x7E7E7E7E7E7E7E7E)
_END_ROWS = np.uint64(0xFF000000000000FF)
_QUADRANTS = np.array([0x0F0F0F0F, 0xF0F0F0F0, 0x0F0F0F0F << 32, 0xF0F0F0F0 << 32], np.uint64)


def _ray(square: int, down: int, right: int) -> int:
    cells = ((square // 8 + down * step, square % 8 + right * step) for step in range(1, 8))
    return sum(1 << 8 * row + column for row, column in cells if 0 <= row < 8 and 0 <= column < 8)


# From each square along each axis, towards the higher bits and towards the lower.
_AXES = ((0, 1), (1, 0), (1, -1), (1, 1))
_UP = np.array([[_ray(square, down, right) for down, right in _AXES] for square in range(64)], np.uint64)
_DOWN = np.array([[_ray(square, -down, -right) for down, right in _AXES] for square in range(64)], np.uint64)


@kernel(inline=True)
def _beyond_runs(own: Bits, between: Bits, step: int) -> Bits:
    """The cells just past each run of `between` that starts beside `own`, found by doubling the stride."""
    pairs_up, pairs_down = between & between << step, between & between >> step
    up, down = between & own << step, between & own >> step
    up |= between & up << step
    down |= between & down >> step
    for _ in range(2):
        up |= pairs_up & up << 2 * step
        down |= pairs_down & down >> 2 * step
    return up << step | down >> step


@kernel(inline=True)
def legal(own: Bits, enemy: Bits) -> Bits:
    inner = enemy & _INNER_COLUMNS
    straight = _beyond_runs(own, inner, 1) | _beyond_runs(own, enemy, 8)
    return (straight | _beyond_runs(own, inner, 7) | _beyond_runs(own, inner, 9)) & ~(own | enemy)


@kernel(inline=True)
def flips(own: Bits, enemy: Bits, square: int) -> Bits:
    """Along each ray, the discs before the first cell that is not the enemy's, if that cell is ours."""
    turned = NONE
    for axis in range(4):
        ray = _UP[np.uint64(square), axis]
        stops = ray & ~enemy
        end = stops & (NONE - stops) & own
        turned |= (end - np.uint64(end != NONE)) & ray
        ray = _DOWN[np.uint64(square), axis]
        end = TOP >> leading_zeros(ray & ~enemy | ONE) & own & ray
        turned |= (NONE - end) << 1 & ray
    return turned


@kernel(inline=True)
def play(own: Bits, enemy: Bits, square: int) -> tuple[Bits, Bits]:
    """The position after a move, from the other side's point of view."""
    turned = flips(own, enemy, square)
    return enemy ^ turned, own | turned | ONE << square


@kernel(inline=True)
def final_score(own: Bits, enemy: Bits) -> int:
    """The difference in discs when neither can move. Empty cells go to the winner."""
    lead, empties = popcount(own) - popcount(enemy), popcount(~(own | enemy))
    return lead + empties if lead > 0 else lead - empties if lead < 0 else 0


@kernel(inline=True)
def odd_regions(empty: Bits) -> Bits:
    """The quadrants with an odd number of empty cells: whoever moves there first tends to move there last."""
    odd = NONE
    for quadrant in range(4):
        if popcount(empty & _QUADRANTS[quadrant]) & 1:
            odd |= _QUADRANTS[quadrant]
    return odd


@kernel(inline=True)
def frontier(discs: Bits, empty: Bits) -> Bits:
    """The empty cells beside `discs`."""
    inner = discs & _INNER_COLUMNS
    row = discs | inner << 1 | inner >> 1
    return (row | row << 8 | row >> 8) & empty


@kernel()
def stable(discs: Bits, empty: Bits) -> Bits:
    """Discs that can never turn: along every axis their line is full, or they touch the edge or a stable friend."""
    across = down = rising = falling = NONE
    while empty:
        square = np.uint64(trailing_zeros(empty))
        empty &= empty - ONE
        across |= _UP[square, 0] | _DOWN[square, 0]
        down |= _UP[square, 1] | _DOWN[square, 1]
        rising |= _UP[square, 2] | _DOWN[square, 2]
        falling |= _UP[square, 3] | _DOWN[square, 3]
    middle = _INNER_COLUMNS & ~_END_ROWS
    found = NONE
    while True:
        grown = discs & (~(across & _INNER_COLUMNS) | found << 1 | found >> 1)
        grown &= ~(down & ~_END_ROWS) | found << 8 | found >> 8
        grown &= ~(rising & middle) | found << 7 | found >> 7
        grown &= ~(falling & middle) | found << 9 | found >> 9
        if grown == found:
            return found
        found = grown
