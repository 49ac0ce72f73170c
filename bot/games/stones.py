"""Black and white pieces, drawn the same way in every game that has them."""

from bot.games.display import Tile, Tone

SIDES: tuple[str, ...] = ("⚫", "⚪")
STONES = (Tile("⚫", "⚫", Tone.BLUE), Tile("⚪", "⚪"))
LAST_STONES = (Tile("⬛", "⚫", Tone.GREEN), Tile("⬜", "⚪", Tone.GREEN))
