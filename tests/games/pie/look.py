"""How Pie looks."""

from bot.games import stones
from bot.games.cells import all_cells
from bot.games.display import Display, Figure, Grid, Tile
from bot.i18n import _, join
from tests.games.pie.rules import SIZE, SWAP, piece, side_of

ICON = "🥧"
TITLE = _("Pie")
SUMMARY = _("Get three in a row")
RULES = _("Take turns to place a stone. In answer to the first one, you may swap sides instead.")
SIDES = stones.SIDES

_GROUND = "#dcb36a"
_TILES = {None: Tile("🟧", "·", Figure(_GROUND), free=True), **dict(enumerate(stones.tiles(_GROUND)[0]))}


def show(view, names, reader):
    return Display(
        Grid(SIZE, [_TILES[piece(view, cell)] for cell in all_cells(SIZE)]),
        headline=join(" · ", *(join(" ", SIDES[side_of(view, seat)], name) for seat, name in enumerate(names))),
        news=SUMMARY,
        actions={SWAP: _("🥧 Swap")},
    )
