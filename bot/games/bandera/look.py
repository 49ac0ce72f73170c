"""How Bandera looks."""

from collections.abc import Sequence
from dataclasses import replace
from operator import itemgetter
from random import Random
from types import SimpleNamespace
from typing import cast

from bot.games.bandera.rules import Board, jump, neighbours, tap
from bot.games.cells import Cell, all_cells
from bot.games.display import Display, Effect, Figure, Grid, Shape, Tile, Tone
from bot.i18n import Words, _, join, ngettext

ICON = "🎨"
TITLE = _("Bandera")
SUMMARY = _("Make the board one colour")
RULES = _(
    "Make the whole board one colour, in as few taps as you can.\n\n"
    "A tap moves a cell one colour forward: ⬜ → 🟥 → ⬛ → ⬜. Each of its eight neighbours that had the same colour "
    "moves one back. The edges wrap round, so a corner has eight neighbours too.\n\n"
    "On a board too large for the buttons, they cover the square cells, and the arrows lead to the round ones.\n\n"
    "Your score is the number of cells less your taps. A game with a hint, an undo or a repeated deal sets no record. "
    "In a duel you both get the same deal, and fewer taps wins."
)
SIDES: tuple[str, ...] = ("",)

_DARK, _LIGHT = "#23262b", "#f4f4f0"
_CLASSIC = [
    Tile("⬜", "⬜", Figure(_LIGHT, ((Shape.RING, "#a9adb3"),)), outside="⚪", spoken=_("white")),
    Tile("🟥", "🟥", Figure("#d8382f", ((Shape.TRIANGLE, "#ffd9d4"),)), outside="🔴", spoken=_("red")),
    Tile("⬛", "⬛", Figure(_DARK, ((Shape.CROSS, "#8d939c"),)), Tone.BLUE, outside="⚫", spoken=_("black")),
]
_RAINBOW_GLYPHS = "⬜🟨🟩🟧🟥🟦🟫🟪⬛"
_RAINBOW_GROUNDS = (_LIGHT, "#f7d33e", "#6fbf5a", "#f59a32", "#d8382f", "#2f74d0", "#86573a", "#8e4bbf", _DARK)
_RAINBOW = [
    Tile(
        glyph,
        f"{glyph} {number}",
        Figure(ground, ((str(number), _DARK if number <= 4 else _LIGHT),)),
        Tone.BLUE if ground == _DARK else Tone.PLAIN,
        spoken=_("colour {number}", number=number),
    )
    for number, (glyph, ground) in enumerate(zip(_RAINBOW_GLYPHS, _RAINBOW_GROUNDS, strict=True), start=1)
]
_SHORTEST_JUMP, _LONGEST_JUMP = (cast(Random, SimpleNamespace(choice=itemgetter(end))) for end in (0, -1))
"""Loaded dice, which give the two extremes of a tap in `rainbow`."""


def show(view: Board, names: Sequence[Words], reader: int | None) -> Display:
    tiles = [(_RAINBOW if view.rainbow else _CLASSIC)[colour] for colour in view.colours]
    if view.last:
        last = view.last.number(view.size)
        tiles[last] = replace(tiles[last], tone=Tone.GREEN)
    progress = join(" · ", ngettext("{count} tap", "{count} taps", view.taps), _("score {score}", score=view.score))
    grid = Grid(view.size, tiles, last=view.last)
    return Display(grid, headline=_rule(view), news=progress, in_full=lambda: [_in_full(view, grid)])


def _in_full(view: Board, grid: Grid) -> Grid:
    effect = _effect_of_jump if view.rainbow else _effect_of_tap
    return replace(grid, effects={cell: effect(view, cell) for cell in all_cells(view.size)})


def _effect_of_tap(view: Board, cell: Cell) -> Effect:
    number, before, after = cell.number(view.size), view.colours, tap(view, cell).colours
    within_reach = (number, *neighbours(view.size)[number])
    return Effect({near: _CLASSIC[after[near]] for near in within_reach if after[near] != before[near]})


def _effect_of_jump(view: Board, cell: Cell) -> Effect:
    """What the shortest and the longest jump agree on is certain."""
    short, long = (jump(view, cell, dice).colours for dice in (_SHORTEST_JUMP, _LONGEST_JUMP))
    numbers = range(view.size**2)
    return Effect(
        {
            number: _RAINBOW[short[number]]
            for number in numbers
            if long[number] == short[number] != view.colours[number]
        },
        perhaps=[number for number in numbers if long[number] != short[number]],
    )


def _rule(view: Board) -> Words:
    if view.rainbow:
        rule = _("Make it one colour. A tap jumps ahead, and earlier colours step back.")
        return join("\n", f"1 {_RAINBOW_GLYPHS} 9", rule)
    if view.white_only:
        return _("Make it all white. Tap: ⬜→🟥→⬛, matching neighbours step back.")
    return _("Make it one colour. Tap: ⬜→🟥→⬛, matching neighbours step back.")
