"""The position as lines of emoji. Plain text does not match emoji in width, so a row's number goes at its end."""

from collections.abc import Sequence

from bot.games.cells import Cell, all_cells
from bot.games.display import Grid
from bot.screens.scene import Scene
from bot.screens.screen import WIDEST_GRID
from bot.storage.models import Style

HINT = "💡"


def letter(column: int) -> str:
    """A column's letter as an emoji. Two side by side would merge into a flag without the zero-width space."""
    return chr(ord("🇦") + column) + "\u200b"


def lines(scene: Scene) -> list[str]:
    """Two grids, which only a finished game shows, leave no room on a phone for the columns' letters."""
    found = []
    for grid in scene.display.grids:
        rows, columns = _extent(scene, grid)
        if grid.caption:
            found.append(scene.say(grid.caption))
        if scene.display.second_grid is None:
            found.append("".join(map(letter, columns)))
        for row in rows:
            cells = all_cells(grid.size)[row * grid.size :][columns.start : columns.stop]
            found.append("".join([_glyph(scene, grid, cell) for cell in cells]) + f" {row + 1}")
    return found


def out_of_view(scene: Scene) -> int:
    """How many pieces lie in the rows and columns that are left out."""
    grid = scene.display.grid
    rows, columns = _extent(scene, grid)
    if len(columns) == grid.size:
        return 0
    return sum(cell.row not in rows or cell.column not in columns for cell in _pieces(grid))


def _pieces(grid: Grid) -> list[Cell]:
    return [cell for cell in all_cells(grid.size) if not grid[cell].free]


def _extent(scene: Scene, grid: Grid) -> tuple[range, range]:
    """The rows and columns to show. A board too large for a phone is cut to a size that stays the same during play.

    The cut keeps, in this order: the cells that the status names, the window, and as many pieces as it can.
    """
    if grid.size <= WIDEST_GRID or scene.board.chat.style is not Style.EMOJI:
        return range(grid.size), range(grid.size)
    pieces = _pieces(grid)
    latest = grid.line or ([grid.last] if grid.last else [])
    window = [cell for row in scene.window.rows() for cell in row]
    hint = [scene.hint] if scene.hint else []
    # A hint that is on a button can be found there.
    named = [latest, hint] if scene.hint in window else [hint, latest]
    wanted = [*named, window if scene.windowed else [], pieces]
    height = scene.limits.rows_above_a_square_window if scene.playable else grid.size
    return _best_span(grid, height, 0, wanted, window), _best_span(grid, WIDEST_GRID, 1, wanted, window)


def _best_span(grid: Grid, length: int, axis: int, wanted: Sequence[Sequence[Cell]], window: Sequence[Cell]) -> range:
    """The rows (axis 0) or columns (axis 1) that hold most of each group of cells in turn, then centre the window."""

    def merit(span: range) -> list[int]:
        off_centre = abs(span[0] + span[-1] - window[0][axis] - window[-1][axis])
        return [*(sum(cell[axis] in span for cell in cells) for cells in wanted), -off_centre]

    return max((range(first, first + length) for first in range(grid.size - length + 1)), key=merit)


def _glyph(scene: Scene, grid: Grid, cell: Cell) -> str:
    tile = grid[cell]
    listed = scene.lists_moves and cell in (grid.choices or ())
    if cell == scene.hint and (listed or tile.free):
        return HINT
    if listed:
        return letter(cell.column)
    return tile.outside if tile.outside and scene.windowed and cell not in scene.window else tile.glyph
