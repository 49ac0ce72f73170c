"""The computer's Reversi.

Level 1 plays any legal move, and level 2 adds up square weights and discs turned. The rest are the compiled `player`.
"""

import math
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from bot.games.cells import Cell
from bot.games.contract import Judgement, Move
from bot.games.reversi.rules import SIZE, Position, bit, legal_cells, turned

if TYPE_CHECKING:
    from bot.games.reversi.player import Verdict

# One quarter of the board. Corners can never be turned, and the cells beside them give corners away.
_WEIGHTS = (
    (100, -20, 12, 6),
    (-20, -45, -3, -2),
    (12, -3, 3, 1),
    (6, -2, 1, 0),
)
STAGES, SCALES = (20, 30, 40, 50), (7.0, 7.7, 6.0, 3.5)
"""With so many cells empty, the lead in discs that makes the odds e to 1. `training.reversi_chances` fits them."""


def warm_up() -> None:
    import_module("bot.games.reversi.player")


def needs_warming(level: int | None) -> bool:
    return level is None or level > 2


def choose(view: Position, level: int, seconds: float, rng: Random) -> Move:
    if needs_warming(level):
        from bot.games.reversi import player

        return str(player.choose(view, level, seconds, rng))
    cells = legal_cells(view)
    rng.shuffle(cells)
    return str(cells[0] if level == 1 else max(cells, key=lambda cell: _rating(view, cell)))


def advise(view: Position, seconds: float, rng: Random) -> list[Move]:
    return [choose(view, 5, seconds, rng)]


def judge(view: Position, seconds: float) -> Judgement:
    from bot.games.reversi import player

    return _judgement(view, player.judge(view, seconds))


def rank(view: Position, seconds: float, count: int) -> list[Judgement]:
    from bot.games.reversi import player

    return [_judgement(view, verdict) for verdict in player.rank(view, seconds, count)]


def _judgement(view: Position, verdict: "Verdict") -> Judgement:
    """A proved lead is worth all."""
    if verdict.exact:
        return Judgement(str(verdict.cell), 0.5 if verdict.score == 0 else float(verdict.score > 0))
    return Judgement(str(verdict.cell), chance(verdict.score, SIZE**2 - sum(view.counts)))


def chance(lead: float, empties: int) -> float:
    """What a tournament player scores from an estimated lead in discs."""
    return 1 / (1 + math.exp(-lead / float(np.interp(empties, STAGES, SCALES))))


def _rating(view: Position, cell: Cell) -> int:
    assert view.turn is not None
    row, column = (min(line, SIZE - 1 - line) for line in cell)
    return _WEIGHTS[row][column] + turned(*view.sides(view.turn), bit(cell)).bit_count()
