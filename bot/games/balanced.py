"""Balanced openings: positions that a game's own engine judges level. `training/openings.py` makes the lists."""

from functools import cache
from pathlib import Path

from bot.games.cells import Cell, read_cell
from bot.games.contract import Variant
from bot.i18n import _

OPENING = Variant(
    _("Balanced"),
    _(
        "The game starts a few moves in, from a position that the computer judges level. A rematch plays it again with "
        "the sides swapped."
    ),
)

Line = tuple[Cell, ...]


@cache
def listed(game: str, rule: str = "") -> list[Line]:
    """Each rule has a list of its own, since it changes who is ahead."""
    path = Path(__file__).parent / game / "balanced" / f"{rule or game}.txt"
    return [tuple(filter(None, map(read_cell, line.split()))) for line in path.read_text().splitlines()]


def images(line: Line, size: int) -> list[Line]:
    """The same cells under each of the board's eight turns and reflections."""
    found = []
    for _turn in range(4):
        line = tuple(Cell(column, size - 1 - row) for row, column in line)
        found += [line, tuple(Cell(column, row) for row, column in line)]
    return found
