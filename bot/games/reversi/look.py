"""How Reversi looks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games import stones
from bot.games.cells import Cell, all_cells, cells_in
from bot.games.display import BLANK, Art, Display, Effect, Figure, Grid, Shape, Surface, Tile
from bot.games.reversi.rules import SIZE, Position, bit, legal_cells, piece, turned
from bot.i18n import Words, _, join

ICON = "⚫"
TITLE = _("Reversi")
SUMMARY = _("Enclose discs to turn them over")
RULES = _(
    "End with more discs than your opponent. ⚫ moves first.\n\n"
    "Place a disc so that a straight run of the other colour lies between it and another of yours. Every run that you "
    "enclose turns over. The cells where you can move are marked, and in a chat the last disc is drawn as a square.\n\n"
    "If you have no move, you pass. The game ends when neither side can move."
)
SIDES = stones.SIDES

_BAIZE = "#2e9158"
_EMPTY = Tile("🟩", BLANK, Figure(_BAIZE), art=Art.EMPTY, spoken=stones.EMPTY)
_LEGAL = replace(_EMPTY, label="•", figure=Figure(_BAIZE, ((Shape.DOT, "#b9ecc9"),)))
_DISCS, _LAST_DISCS = stones.tiles(_BAIZE)


def show(view: Position, names: Sequence[Words], reader: int | None) -> Display:
    legal = legal_cells(view)
    tiles = [_LEGAL if cell in legal else _tile(view, cell) for cell in all_cells(SIZE)]
    sides = [join(" ", f"{side} {count}", name) for side, count, name in zip(SIDES, view.counts, names, strict=True)]
    grid = Grid(SIZE, tiles, choices=legal, last=view.last, surface=Surface.FELT)
    return Display(grid, headline=join(" · ", *sides), news=_news(view), in_full=lambda: [_in_full(view, grid)])


def _in_full(view: Position, grid: Grid) -> Grid:
    if view.turn is None:
        return replace(grid, scores=view.counts)
    disc, (own, enemy) = _DISCS[view.turn], view.sides(view.turn)
    effects = {
        cell: Effect({flipped.number(SIZE): disc for flipped in cells_in(turned(own, enemy, bit(cell)), SIZE)})
        for cell in grid.choices or ()
    }
    return replace(grid, scores=view.counts, placed=disc, effects=effects)


def _tile(view: Position, cell: Cell) -> Tile:
    owner = piece(view, cell)
    if owner is None:
        return _EMPTY
    return (_LAST_DISCS if cell == view.last else _DISCS)[owner]


def _news(view: Position) -> Words:
    if view.dealt:
        return stones.BALANCED
    mover = piece(view, view.last) if view.last else None
    if mover is None:
        return SUMMARY
    played = _("{side} played {cell}", side=SIDES[mover], cell=view.last)
    return played if view.passed is None else join(" · ", played, _("{side} had to pass", side=SIDES[view.passed]))
