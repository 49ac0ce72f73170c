"""The buttons are the board, or a window onto it."""

from dataclasses import dataclass
from functools import cache

from bot.games.cells import Cell
from bot.games.display import Grid
from bot.screens.screen import Limits

_ICONS = {2: ("↖️", "↗️", "↙️", "↘️"), 3: ("↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️")}


@dataclass(frozen=True)
class Window:
    corner: Cell
    """Its top left."""
    side: int

    def __contains__(self, cell: Cell) -> bool:
        return all(0 <= line - first < self.side for line, first in zip(cell, self.corner, strict=True))

    def __str__(self) -> str:
        return f"{self.corner}–{self.rows()[-1][-1]}"

    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return _square(self.corner, self.side)

    def has_corner(self, cell: Cell) -> bool:
        return all(line - first in (0, self.side - 1) for line, first in zip(cell, self.corner, strict=True))


@cache
def _square(corner: Cell, side: int) -> tuple[tuple[Cell, ...], ...]:
    return tuple(tuple(Cell(corner.row + down, corner.column + right) for right in range(side)) for down in range(side))


def needed(grid: Grid, limits: Limits) -> bool:
    return grid.size > limits.columns and grid.choices is None


def current(grid: Grid, limits: Limits, stored: tuple[int, ...] | None, position: int) -> Window:
    """`stored` is the row and column where the window was left, and the position that the match was then in.

    Only a grid with a focus moves its own window, and only when a new move comes near the edge: recentring on every
    move leaves fewer of the next moves one tap away.
    """
    side = min(grid.size, limits.columns)
    window = _at(grid, side, *(stored or (0, 0))[:2])
    if grid.focus is None or (stored and (stored[2] == position or not _near_edge(grid, window, grid.focus))):
        return window
    return _at(grid, side, grid.focus.row - side // 2, grid.focus.column - side // 2)


def jumps(grid: Grid, limits: Limits) -> dict[str, Window]:
    """Four or nine windows that between them cover the board, by icon."""
    across = -(-grid.size // limits.columns)
    firsts = [(grid.size - limits.columns) * step // (across - 1) for step in range(across)]
    windows = (Window(Cell(row, column), limits.columns) for row in firsts for column in firsts)
    return dict(zip(_ICONS[across], windows, strict=True))


def _at(grid: Grid, side: int, *corner: int) -> Window:
    return Window(Cell(*(max(0, min(line, grid.size - side)) for line in corner)), side)


def _near_edge(grid: Grid, window: Window, cell: Cell) -> bool:
    """Whether the window hides any cell within a quarter of its side of `cell`."""
    margin = window.side // 4
    reach = (Cell(*(max(0, min(line + step, grid.size - 1)) for line in cell)) for step in (-margin, margin))
    return not all(corner in window for corner in reach)
