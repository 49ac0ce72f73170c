"""The position as lines of emoji. Plain text does not match emoji in width, so a row's number goes at its end."""

from bot.games.cells import Cell
from bot.screens.scene import Scene

HINT = "💡"


def letter(column: int) -> str:
    """A column's letter as an emoji. Two side by side would merge into a flag without the zero-width space."""
    return chr(ord("🇦") + column) + "\u200b"


def lines(scene: Scene) -> list[str]:
    span = range(scene.display.grid.size)
    header = ["".join(map(letter, span))] if scene.limits.letter_emoji else []
    return header + ["".join(_glyph(scene, Cell(row, column)) for column in span) + f" {row + 1}" for row in span]


def _glyph(scene: Scene, cell: Cell) -> str:
    grid = scene.display.grid
    if scene.live and scene.limits.letter_emoji and cell in (grid.choices or ()):
        return HINT if cell == scene.hint else letter(cell.column)
    return grid[cell].glyph
