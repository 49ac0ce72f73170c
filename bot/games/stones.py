"""Black and white pieces, drawn the same way in every game that has them."""

from bot.games.display import Figure, Shape, Tile, Tone

SIDES: tuple[str, ...] = ("⚫", "⚪")
INKS = ("#16181c", "#f8f8f4")


def tiles(ground: str) -> tuple[list[Tile], list[Tile]]:
    """For each side its stone, and its stone when that was the last move."""
    figures = [Figure(ground, ((Shape.DISC, ink),)) for ink in INKS]
    plain = [Tile(*parts) for parts in zip(SIDES, SIDES, figures, (Tone.BLUE, Tone.PLAIN), strict=True)]
    return plain, [Tile(*parts, Tone.GREEN) for parts in zip("⬛⬜", SIDES, figures, strict=True)]
