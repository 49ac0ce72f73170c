"""The cells that Renju forbids to Black.

Black may not, with one stone, make six or more in a row, two fours or two open threes, unless that stone also makes
exactly five. A four is one stone short of exactly five. A three is open if one more stone would make it four in a row
that wins at both ends, and that stone would itself be allowed and not end the game: so the test is recursive.
"""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from bot.games.cells import Cell

SIZE = 15
TO_WIN = 5
BLACK, WHITE = 0, 1
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
_FEWEST_FOR_A_FOUL = 4
"""Black stones in line with the cell: two for each of two threes."""

Stones = Mapping[Cell, int]
"""The colour on each cell that is taken."""


class Foul(StrEnum):
    OVERLINE = "overline"
    DOUBLE_FOUR = "double four"
    DOUBLE_THREE = "double three"


class Run(NamedTuple):
    """An unbroken row of one colour."""

    length: int
    free_ends: list[Cell]


def run_through(stones: Stones, cell: Cell, direction: tuple[int, int]) -> Run:
    """The run to which the stone on `cell` belongs."""
    length, free_ends = 1, []
    for sign in (1, -1):
        down, right = direction[0] * sign, direction[1] * sign
        end = Cell(cell.row + down, cell.column + right)
        while stones.get(end) == stones[cell]:
            length, end = length + 1, Cell(end.row + down, end.column + right)
        if end not in stones and 0 <= end.row < SIZE and 0 <= end.column < SIZE:
            free_ends.append(end)
    return Run(length, free_ends)


def foul(stones: Stones, cell: Cell) -> Foul | None:
    """Why Black may not play on the free `cell`, or None if Black may."""
    near = {direction: [*map(stones.get, line)].count(BLACK) for direction, line in _lines_near(cell).items()}
    lines = [direction for direction, black in near.items() if black > 1]
    if sum(map(near.__getitem__, lines)) < _FEWEST_FOR_A_FOUL:
        return None
    after = {**stones, cell: BLACK}
    lengths = [run_through(after, cell, direction).length for direction in lines]
    if TO_WIN in lengths:
        return None
    if any(length > TO_WIN for length in lengths):
        return Foul.OVERLINE
    if sum(_fours(after, cell, direction) for direction in lines) > 1:
        return Foul.DOUBLE_FOUR
    if len(lines) > 1 and sum(_is_open_three(after, cell, direction) for direction in lines) > 1:
        return Foul.DOUBLE_THREE
    return None


@cache
def _lines_near(cell: Cell) -> dict[tuple[int, int], list[Cell]]:
    """In each direction, the cells that could be in one five with this one."""
    steps = range(1 - TO_WIN, TO_WIN)
    return {
        (down, right): [Cell(cell.row + down * step, cell.column + right * step) for step in steps if step]
        for down, right in DIRECTIONS
    }


def _fives(stones: Stones, cell: Cell, direction: tuple[int, int]) -> int:
    """At how many of its ends one more stone would bring the run through `cell` to exactly five."""
    ends = run_through(stones, cell, direction).free_ends
    return sum(run_through({**stones, end: BLACK}, cell, direction).length == TO_WIN for end in ends)


def _is_straight_four(stones: Stones, cell: Cell, direction: tuple[int, int]) -> bool:
    return run_through(stones, cell, direction).length == TO_WIN - 1 and _fives(stones, cell, direction) == 2


def _fours(stones: Stones, cell: Cell, direction: tuple[int, int]) -> int:
    """One line can hold two, as in `x.xXx.x`. Four in a row is one, though it wins at both ends."""
    return 1 if _is_straight_four(stones, cell, direction) else _fives(stones, cell, direction)


def _is_open_three(stones: Stones, cell: Cell, direction: tuple[int, int]) -> bool:
    for end in run_through(stones, cell, direction).free_ends:
        after = {**stones, end: BLACK}
        if (
            _is_straight_four(after, cell, direction)
            and all(run_through(after, end, other).length != TO_WIN for other in DIRECTIONS)
            and not foul(stones, end)
        ):
            return True
    return False
