"""The position as lines of emoji. Plain text does not match emoji in width, so a row's number goes at its end."""

from bot.games.cells import Cell, all_cells
from bot.games.display import Grid, Tone
from bot.screens.scene import Scene
from bot.storage.models import Style

HINT = "💡"
WIDEST = 11
"""A phone wraps a longer line."""


def letter(column: int) -> str:
    """A column's letter as an emoji. Two side by side would merge into a flag without the zero-width space."""
    return chr(ord("🇦") + column) + "\u200b"


def lines(scene: Scene) -> list[str]:
    found = []
    for grid in scene.display.grids:
        rows, columns = _extent(scene, grid)
        if grid.caption:
            found.append(scene.say(grid.caption))
        if scene.limits.letter_emoji:
            found.append("".join(map(letter, columns)))
        for row in rows:
            cells = all_cells(grid.size)[row * grid.size :][columns.start : columns.stop]
            found.append("".join([_glyph(scene, grid, cell) for cell in cells]) + f" {row + 1}")
    return found


def out_of_view(scene: Scene) -> int:
    """How many pieces lie in the columns that are left out."""
    grid = scene.display.grid
    _rows, columns = _extent(scene, grid)
    return 0 if len(columns) == grid.size else sum(cell.column not in columns for cell in _pieces(grid))


def _pieces(grid: Grid) -> list[Cell]:
    return [cell for cell in all_cells(grid.size) if grid[cell].outside is None]


def _extent(scene: Scene, grid: Grid) -> tuple[range, range]:
    """The rows and columns to show. A board too wide for a phone shows the window and as many pieces as it can."""
    if grid.size <= WIDEST or scene.board.chat.style is not Style.EMOJI:
        return range(grid.size), range(grid.size)
    pieces = _pieces(grid)
    window = [cell for row in scene.window.rows() for cell in row]
    vital = window if scene.windowed else [cell for cell in pieces if grid[cell].tone is Tone.GREEN]

    def merit(columns: range) -> tuple[int, int, float]:
        off_centre = abs(columns[WIDEST // 2] - (window[0].column + window[-1].column) / 2)
        return (
            sum(cell.column in columns for cell in vital),
            sum(cell.column in columns for cell in pieces),
            -off_centre,
        )

    rows = [cell.row for cell in (*pieces, *window)]
    candidates = (range(first, first + WIDEST) for first in range(grid.size - WIDEST + 1))
    return range(min(rows), max(rows) + 1), max(candidates, key=merit)


def _glyph(scene: Scene, grid: Grid, cell: Cell) -> str:
    tile = grid[cell]
    listed = scene.playable and scene.limits.letter_emoji and cell in (grid.choices or ())
    if cell == scene.hint and (listed or tile.outside):
        return HINT
    if listed:
        return letter(cell.column)
    return tile.outside if tile.outside and scene.windowed and cell not in scene.window else tile.glyph
