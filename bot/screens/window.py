"""The buttons are the board, or a window onto it."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.games.cells import Cell
from bot.games.display import Grid
from bot.screens.screen import Limits

STORED_AS = "grid"


@dataclass(frozen=True)
class Window:
    corner: Cell
    """Its top left."""
    side: int

    def __contains__(self, cell: Cell) -> bool:
        return all(0 <= line - first < self.side for line, first in zip(cell, self.corner, strict=True))

    def __str__(self) -> str:
        return f"{self.corner}–{self.rows()[-1][-1]}"

    def rows(self) -> list[list[Cell]]:
        top, left = self.corner
        return [[Cell(top + down, left + right) for right in range(self.side)] for down in range(self.side)]


def needed(grid: Grid, limits: Limits) -> bool:
    return grid.size > limits.columns and grid.choices is None


def current(grid: Grid, limits: Limits, stored: Mapping[str, tuple[int, ...]]) -> Window:
    side = min(grid.size, limits.columns)
    row, column = (max(0, min(line, grid.size - side)) for line in stored.get(STORED_AS, (0, 0))[:2])
    return Window(Cell(row, column), side)


def jumps(grid: Grid, limits: Limits) -> dict[str, Window]:
    """Windows that between them cover the board, by icon."""
    far = grid.size - limits.columns
    corners = {"↖️": Cell(0, 0), "↗️": Cell(0, far), "↙️": Cell(far, 0), "↘️": Cell(far, far)}
    return {icon: Window(corner, limits.columns) for icon, corner in corners.items()}
