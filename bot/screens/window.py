"""The buttons are the board, or a window onto it."""

from dataclasses import dataclass, replace
from functools import cache

from bot.games.cells import Cell
from bot.games.display import Grid
from bot.screens.screen import WIDEST_GRID, Limits

_ICONS = {2: ("↖️", "↗️", "↙️", "↘️"), 3: ("↖️", "⬆️", "↗️", "⬅️", "⏺️", "➡️", "↙️", "⬇️", "↘️")}


@dataclass(frozen=True)
class Window:
    corner: Cell
    """Its top left."""
    height: int
    width: int

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.row - self.corner.row < self.height and 0 <= cell.column - self.corner.column < self.width

    def __str__(self) -> str:
        return f"{self.corner}–{self.rows()[-1][-1]}"

    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return _cells(self)

    def has_corner(self, cell: Cell) -> bool:
        down, right = cell.row - self.corner.row, cell.column - self.corner.column
        return down in (0, self.height - 1) and right in (0, self.width - 1)


@cache
def _cells(window: Window) -> tuple[tuple[Cell, ...], ...]:
    top, left = window.corner
    return tuple(
        tuple(Cell(top + down, left + right) for right in range(window.width)) for down in range(window.height)
    )


def needed(grid: Grid, limits: Limits) -> bool:
    return grid.size > limits.columns and grid.choices is None


def current(grid: Grid, limits: Limits, stored: tuple[int, ...] | None, moment: int, hint: Cell | None) -> Window:
    """`stored` is the row and column where the window was left, and the `moment` of the match at that time.

    The window goes once to each new hint. Otherwise only a grid with a focus moves it, and only when a new move comes
    near its edge: recentring on every move leaves fewer of the next moves one tap away.
    """
    window = _at(grid, limits, *(stored or (0, 0))[:2])
    if not needed(grid, limits) or (stored and stored[2] == moment):
        return window
    if hint and grid.focus is None:
        return next(each for each in (window, *jumps(grid, limits).values()) if hint in each)
    wanted = hint or grid.focus
    if wanted is None or (stored and (wanted in window if hint else not _near_edge(grid, window, wanted))):
        return window
    return _at(grid, limits, wanted.row - window.height // 2, wanted.column - window.width // 2)


def jumps(grid: Grid, limits: Limits) -> dict[str, Window]:
    """Four or nine windows that between them cover the board, by icon."""
    across, last = -(-grid.size // limits.columns), _at(grid, limits, grid.size, grid.size)
    rows, columns = ([first * step // (across - 1) for step in range(across)] for first in last.corner)
    windows = (replace(last, corner=Cell(row, column)) for row in rows for column in columns)
    return dict(zip(_ICONS[across], windows, strict=True))


def _at(grid: Grid, limits: Limits, row: int, column: int) -> Window:
    width = min(grid.size, limits.columns)
    height = limits.rows_under_a_large_grid if width < grid.size <= WIDEST_GRID else width
    return Window(Cell(max(0, min(row, grid.size - height)), max(0, min(column, grid.size - width))), height, width)


def _near_edge(grid: Grid, window: Window, cell: Cell) -> bool:
    """Whether the window hides any cell within a quarter of its width of `cell`."""
    margin = window.width // 4
    reach = (Cell(*(max(0, min(line + step, grid.size - 1)) for line in cell)) for step in (-margin, margin))
    return not all(corner in window for corner in reach)
