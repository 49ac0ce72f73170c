"""A picture of who was ahead after each move. It has no words, so it serves every language."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.games.stones import INKS
from bot.screens.picture import PAPER, PRINT, font, png
from bot.storage.models.club import Review

_SCALE = 2
"""Drawn so much larger and scaled down, for smooth edges."""
_WIDTH, _HEIGHT = 672 * _SCALE, 372 * _SCALE
_LEFT, _RIGHT, _TOP, _BOTTOM = 64 * _SCALE, 646 * _SCALE, 26 * _SCALE, 314 * _SCALE
_GROUND, _RULE, _CURVE, _MISTAKE = "#7d8896", "#a9b2bd", "#ffc233", "#d8382f"
_MOST_LABELS = 8


def draw(review: Review, first_move: int, sides: Sequence[int]) -> bytes:
    """The first seat's lead goes up. A mistake is a dot with its number, counted from `first_move`.

    `sides` is the side that each seat ended on, which gives it its colour.
    """
    inks = [INKS[side] for side in sides]
    image = Image.new("RGB", (_WIDTH, _HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    moves, middle = len(review.chances) - 1, (_TOP + _BOTTOM) // 2
    points = [
        (_LEFT + (_RIGHT - _LEFT) * made / moves, _BOTTOM - (_BOTTOM - _TOP) * chance)
        for made, chance in enumerate(review.chances)
    ]
    pen.rectangle((_LEFT, _TOP, _RIGHT, _BOTTOM), _GROUND)
    leads = Image.new("L", image.size)
    ImageDraw.Draw(leads).polygon([(_LEFT, middle), *points, (_RIGHT, middle)], 255)
    for ink, top, bottom in zip(inks, (_TOP, middle), (middle, _BOTTOM), strict=True):
        half = (_LEFT, top, _RIGHT, bottom)
        image.paste(ink, half, leads.crop(half))
        pen.circle((_LEFT // 2, (top + bottom) // 2), 17 * _SCALE, ink, outline=PRINT, width=_SCALE)
    pen.line((_LEFT, middle, _RIGHT, middle), _RULE, _SCALE)
    pen.line(points, _CURVE, 3 * _SCALE, joint="curve")

    step = next(step for step in (1, 2, 5, 10, 20, 50) if moves <= step * _MOST_LABELS)
    for made, (x, _y) in enumerate(points):
        if (number := first_move - 1 + made) % step == 0:
            pen.line((x, _BOTTOM, x, _BOTTOM + 8 * _SCALE), PRINT, _SCALE)
            pen.text((x, _BOTTOM + 34 * _SCALE), str(number), PRINT, font(22 * _SCALE), anchor="mm")
    for mistake in (*review.worst_of(0), *review.worst_of(1)):
        label = str(first_move - 1 + mistake.number)
        pen.circle(points[mistake.number], 18 * _SCALE, _MISTAKE, outline=inks[mistake.seat], width=3 * _SCALE)
        pen.text(points[mistake.number], label, "white", font((20 if len(label) < 3 else 15) * _SCALE), anchor="mm")
    return png(image.reduce(_SCALE))
