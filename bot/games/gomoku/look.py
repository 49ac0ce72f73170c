"""How Gomoku looks."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games import stones
from bot.games.cells import Cell
from bot.games.display import Art, Display, Figure, Grid, Shape, Surface, Tile
from bot.games.gomoku import swap2
from bot.games.gomoku.rules import CENTRE, SIZE, Position, Rule, side_of
from bot.games.gomoku.swap2 import Step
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

_RULE_NAMES: dict[Rule, Words] = {Rule.FREESTYLE: "", Rule.STANDARD: _("exactly five"), Rule.RENJU: _("Renju")}
_CHOICES = {swap2.BLACK: _("⚫ Black"), swap2.WHITE: _("⚪ White"), swap2.TWO: _("➕ Add two")}
_TASKS = {
    Step.PLACE_THREE: _("Place {stones}. Your rival picks a side.", stones="⚫⚪⚫"),
    Step.FIRST_CHOICE: _("Pick a side. ➕ passes the choice."),
    Step.PLACE_TWO: _("Place {stones}. Your rival picks a side.", stones="⚪⚫"),
    Step.LAST_CHOICE: _("Pick a side."),
}

_WOOD = "#dcb36a"
_FREE = Tile("🟧", "·", Figure(_WOOD), outside="🟫", free=True, art=Art.EMPTY, spoken=stones.EMPTY)
_FORBIDDEN = Tile(
    "❌",
    "❌",
    Figure(_WOOD, ((Shape.CROSS, "#c01616"),)),
    free=True,
    art=Art.FORBIDDEN,
    spoken=_("forbidden"),
)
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
    forbidden = [] if view.winning_line else list(view.forbidden)
    for cell in forbidden:
        tiles[cell.number(SIZE)] = _FORBIDDEN
    grid = Grid(SIZE, tiles, focus=last or CENTRE, last=last, line=view.winning_line, surface=Surface.WOOD)
    return Display(
        grid,
        headline=_headline(view, names),
        news=_TASKS[view.step] if view.step else join(" · ", _news(view, names), _RULE_NAMES[view.rule]),
        choices={choice: _CHOICES[choice] for choice in view.choices},
        in_full=lambda: [
            replace(grid, legal=[] if view.choices else view.allowed, barred=forbidden, placed=_STONES[view.turn])
        ],
    )


def _headline(view: Position, names: Sequence[Words]) -> Words:
    """Who plays which colour, once Swap2 has settled that."""
    if view.step:
        return join(" · ", _("Swap2"), _("next stone {side}", side=SIDES[view.turn]), _RULE_NAMES[view.rule])
    return join(" · ", *(join(" ", SIDES[side_of(view, seat)], name) for seat, name in enumerate(names)))


def _news(view: Position, names: Sequence[Words]) -> Words:
    if not view.stones:
        return SUMMARY
    if len(view.stones) == view.dealt:
        return stones.BALANCED
    if len(view.stones) == view.chosen_at:
        chooser = int(view.chosen_at == Step.FIRST_CHOICE.stones)
        return _("{name} took {side}", name=names[chooser], side=SIDES[side_of(view, chooser)])
    if view.forbidden and not view.allowed and not view.winning_line:
        return _("⚫ has no allowed cell")
    return _("{side} played {cell}", side=SIDES[1 - view.turn], cell=view.stones[-1])


def _stone(view: Position, cell: Cell) -> Tile:
    owner = view.owners[cell]
    return (_WINNING if cell in view.winning_line else _LAST_STONES if cell == view.stones[-1] else _STONES)[owner]
