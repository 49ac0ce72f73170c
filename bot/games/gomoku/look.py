"""How Gomoku looks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games import stones
from bot.games.cells import Cell, all_cells
from bot.games.display import Art, Display, Figure, Grid, Shape, Surface, Tile
from bot.games.gomoku.rules import CENTRE, SIZE, Position
from bot.i18n import Words, _, join

ICON = "⭐"
TITLE = _("Gomoku")
SUMMARY = _("Get five in a row")
RULES = _(
    "Take turns to place a stone on any free cell. ⚫ moves first. Five or more of your stones in a straight line, "
    "across, down or diagonal, win. A full board is a draw.\n\n"
    "The board is 15×15. In a chat the buttons are a window onto it: the 🟧 cells. The window follows the play, and "
    "you can move it on your turn. The last stone played is drawn as a square."
)
SIDES = stones.SIDES

_WOOD = "#dcb36a"
_FREE = Tile("🟧", "·", Figure(_WOOD), outside="🟫", free=True, art=Art.EMPTY, spoken=stones.EMPTY)
_STONES, _LAST_STONES = stones.tiles(_WOOD)
_WINNING = [
    replace(stone, glyph="⭐", label="⭐", figure=Figure(_WOOD, (*stone.figure.marks, (Shape.STAR, "#f5a800"))))
    for stone in _LAST_STONES
]


def show(view: Position, names: Sequence[Words], reader: int | None) -> Display:
    last = view.stones[-1] if view.stones else None
    tiles = [_FREE] * SIZE**2
    for cell in view.stones:
        tiles[cell.number(SIZE)] = _stone(view, cell)
    grid = Grid(SIZE, tiles, focus=last or CENTRE, last=last, line=view.winning_line, surface=Surface.WOOD)
    return Display(
        grid,
        headline=join(" · ", *(join(" ", side, name) for side, name in zip(SIDES, names, strict=True))),
        news=_("{side} played {cell}", side=SIDES[1 - view.turn], cell=last) if last else SUMMARY,
        in_full=lambda: [_in_full(view, grid)],
    )


def _in_full(view: Position, grid: Grid) -> Grid:
    return replace(grid, legal=[cell for cell in all_cells(SIZE) if cell not in view.owners], placed=_STONES[view.turn])


def _stone(view: Position, cell: Cell) -> Tile:
    owner = view.owners[cell]
    return (_WINNING if cell in view.winning_line else _LAST_STONES if cell == view.stones[-1] else _STONES)[owner]
