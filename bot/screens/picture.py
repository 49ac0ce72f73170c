"""The position as a PNG, with coordinates. It uses Pillow's own font, so it looks the same on every machine."""

import io
import math
from collections.abc import Sequence
from functools import cache, lru_cache
from string import ascii_lowercase

from PIL import Image, ImageDraw, ImageFont

from bot.games.cells import Cell, all_cells
from bot.games.display import Figure, Grid, Shape
from bot.screens.scene import Scene, Window
from bot.screens.screen import width

BOARD_PIXELS = 600
MARGIN = 36
PAPER, PRINT = "#20262e", "#d5dbe2"
_LINE = (0, 0, 0, 70)
_FRAME = "#00e0ff"
_LAST_MOVE, _HINT = ((Shape.DOT, "#00c853"),), ((Shape.STAR, "#ffe600"),)
_OVERSAMPLING = 4
# On a phone of 360×740 points. The message's height leaves out its padding.
_MESSAGE_HEIGHT, _ROW_HEIGHT, _LINE_HEIGHT, _LETTERS_IN_A_LINE = 573, 36, 18, 44
_PICTURE_WIDTH, _LEAST_HEIGHT = 324, 160


def draw(scene: Scene, caption: Sequence[str], keyboard_rows: int) -> bytes:
    """A phone scales a picture to the chat's width, so it gets side margins until the whole message fits the screen."""
    board = render(scene.display.grids, hint=scene.hint, window=scene.window if scene.windowed else None)
    lines = sum(line.count("\n") + 1 for line in caption) + (width(caption[0]) > _LETTERS_IN_A_LINE)
    room = _MESSAGE_HEIGHT - _ROW_HEIGHT * keyboard_rows - _LINE_HEIGHT * lines
    wide_enough = math.ceil(board.height * _PICTURE_WIDTH / max(room, _LEAST_HEIGHT))
    image = Image.new("RGB", (max(board.width, wide_enough), board.height), PAPER)
    image.paste(board, ((image.width - board.width) // 2, 0))
    return png(image)


def png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def render(
    grids: Sequence[Grid], pixels: int = BOARD_PIXELS, hint: Cell | None = None, window: Window | None = None
) -> Image.Image:
    """A second grid goes to the right of the first."""
    panels = [_panel(grid, pixels // grid.size, hint, window) for grid in grids]
    image = Image.new("RGB", (sum(panel.width for panel in panels), panels[0].height))
    for number, panel in enumerate(panels):
        image.paste(panel, (number * panel.width, 0))
    return image


def _panel(grid: Grid, pitch: int, hint: Cell | None, window: Window | None) -> Image.Image:
    image = _coordinates(grid.size, pitch).copy()

    def corner(cell: Cell) -> tuple[int, int]:
        return MARGIN + cell.column * pitch, MARGIN + cell.row * pitch

    for cell in all_cells(grid.size):
        tile = grid[cell]
        extra = _HINT if cell == hint else _LAST_MOVE if cell == grid.last else ()
        image.paste(_sprite(tile.figure, extra, pitch), corner(cell))
    if window:
        pen, (left, top) = ImageDraw.Draw(image), corner(window.corner)
        right, bottom = left + window.width * pitch, top + window.height * pitch
        pen.rectangle((left - 4, top - 4, right + 3, bottom + 3), outline=PAPER, width=8)
        pen.rectangle((left - 3, top - 3, right + 2, bottom + 2), outline=_FRAME, width=6)
    return image


@lru_cache(maxsize=6)
def _coordinates(size: int, pitch: int) -> Image.Image:
    image = Image.new("RGB", (pitch * size + 2 * MARGIN,) * 2, PAPER)
    pen, letters = ImageDraw.Draw(image), font(min(29, pitch * 3 // 4))
    for line in range(size):
        middle = MARGIN + line * pitch + pitch // 2
        for edge in (MARGIN // 2, image.width - MARGIN // 2):
            pen.text((middle, edge), ascii_lowercase[line], PRINT, letters, anchor="mm")
            pen.text((edge, middle), str(line + 1), PRINT, letters, anchor="mm")
    return image


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


@cache
def _sprite(figure: Figure, badges: tuple[tuple[Shape, str], ...], pitch: int) -> Image.Image:
    """One cell, drawn large and scaled down for smooth edges. A badge goes in its top right corner."""
    side = pitch * _OVERSAMPLING
    image = Image.new("RGB", (side, side), figure.ground)
    pen = ImageDraw.Draw(image, "RGBA")
    pen.rectangle((0, 0, side, side), outline=_LINE, width=_OVERSAMPLING)
    for mark, ink in figure.marks:
        _mark(pen, mark, ink, (side / 2, side / 2), side)
    for badge, ink in badges:
        centre = (side * 0.74, side * 0.26)
        pen.circle(centre, side * 0.24, PAPER)
        _mark(pen, badge, ink, centre, side * (0.7 if badge is Shape.STAR else 1.1))
    return image.reduce(_OVERSAMPLING)


def _mark(pen: ImageDraw.ImageDraw, mark: Shape | str, ink: str, centre: tuple[float, float], side: float) -> None:
    x, y = centre
    match mark:
        case Shape.DISC:
            pen.circle(centre, side * 0.43, ink, outline=(0, 0, 0, 255), width=_OVERSAMPLING)
        case Shape.DOT:
            pen.circle(centre, side * 0.13, ink)
        case Shape.RING:
            pen.circle(centre, side * 0.24, outline=ink, width=round(side * 0.07))
        case Shape.SQUARE:
            pen.rounded_rectangle((x - side * 0.38, y - side * 0.38, x + side * 0.38, y + side * 0.38), side / 8, ink)
        case Shape.TRIANGLE:
            pen.regular_polygon((x, y + side * 0.06, side * 0.3), 3, fill=ink)
        case Shape.CROSS:
            for slope in (1, -1):
                reach = side * 0.2
                pen.line((x - reach, y - slope * reach, x + reach, y + slope * reach), ink, round(side * 0.08))
        case Shape.STAR:
            points = [(side * (0.14 if step % 2 else 0.33), step * math.pi / 5) for step in range(10)]
            pen.polygon([(x + radius * math.sin(angle), y - radius * math.cos(angle)) for radius, angle in points], ink)
        case str():
            pen.text(centre, mark, ink, font(round(side / 2)), anchor="mm")


def captions(scene: Scene) -> list[str]:
    """Names may be in any script, so they go in the text and not in the picture."""
    sides = zip(("⬅️", "➡️"), scene.display.grids, strict=False)
    return [f"{side} {scene.say(grid.caption)}" for side, grid in sides if grid.caption]
