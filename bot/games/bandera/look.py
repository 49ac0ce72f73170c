"""How Bandera looks."""

from collections.abc import Sequence

from bot.games.bandera.rules import BLACK, Board
from bot.games.display import Display, Grid, Tile, Tone
from bot.i18n import Words, _, join, ngettext

ICON = "🎨"
TITLE = _("Bandera")
SUMMARY = _("Make the board one colour")
RULES = _(
    "Make the whole board one colour, in as few taps as you can.\n\n"
    "A tap moves a cell one colour forward: ⬜ → 🟥 → ⬛ → ⬜. Each of its eight neighbours that had the same colour "
    "moves one back. The edges wrap round, so a corner has eight neighbours too.\n\n"
    "Your score is the number of cells less your taps. A game with a hint, an undo or a repeated deal sets no record. "
    "In a duel you both get the same deal, and fewer taps wins."
)
SIDES: tuple[str, ...] = ("",)

_GLYPHS = "⬜🟥⬛"
_TILES = [Tile(glyph, glyph, Tone.BLUE if colour == BLACK else Tone.PLAIN) for colour, glyph in enumerate(_GLYPHS)]


def show(view: Board, names: Sequence[Words]) -> Display:
    tiles = [_TILES[colour] for colour in view.colours]
    if view.last:
        last = view.last.number(view.size)
        tiles[last] = Tile(tiles[last].glyph, tiles[last].label, Tone.GREEN)
    rule = (
        _("Make it all white. Tap: ⬜→🟥→⬛, matching neighbours step back.")
        if view.white_only
        else _("Make it one colour. Tap: ⬜→🟥→⬛, matching neighbours step back.")
    )
    progress = join(" · ", ngettext("{count} tap", "{count} taps", view.taps), _("score {score}", score=view.score))
    return Display(Grid(view.size, tiles), headline=rule, news=progress)
