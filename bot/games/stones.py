"""Black and white pieces, drawn the same way in every game that has them."""

from dataclasses import replace

from bot.games.display import Art, Figure, Shape, Tile, Tone
from bot.i18n import _

SIDES: tuple[str, ...] = ("⚫", "⚪")
INKS = ("#16181c", "#f8f8f4")
EMPTY = _("empty")
BALANCED = _("A balanced start")


def tiles(ground: str) -> tuple[list[Tile], list[Tile]]:
    """For each side its stone, and its stone when that was the last move."""
    black, white = (Figure(ground, ((Shape.DISC, ink),)) for ink in INKS)
    plain = [
        Tile(SIDES[0], SIDES[0], black, Tone.BLUE, art=Art.BLACK, spoken=_("black")),
        Tile(SIDES[1], SIDES[1], white, art=Art.WHITE, spoken=_("white")),
    ]
    return plain, [replace(tile, glyph=glyph, tone=Tone.GREEN) for tile, glyph in zip(plain, "⬛⬜", strict=True)]
