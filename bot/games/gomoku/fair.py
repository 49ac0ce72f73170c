"""The computer's part in Swap2: placing stones that leave neither colour ahead, and taking the better colour."""

import time
from collections.abc import Callable
from random import Random

from bot.games.cells import Cell
from bot.games.contract import Judgement
from bot.games.gomoku import swap2
from bot.games.gomoku.rules import CENTRE, Position

Chance = Callable[[Position, float], float]
"""How the colour to move will do, by a search of so many seconds."""

_ROUNDS = (32, 8, 3)
"""How many cells are tried for a levelling stone, in searches that grow longer."""
_CLEAR_LEAD = 0.05
"""With less than this to gain by either colour, the second player adds two stones."""
_FROM_THE_CENTRE, _NEAR, _WITHIN_PLAY = 5, 2, 5


def judge(position: Position, seconds: float, rng: Random, chance: Chance) -> Judgement:
    """The move for the seat that is due in the opening, and how that seat will do."""
    step = position.step
    assert step is not None
    if step.choices:
        white = chance(position, seconds)
        if swap2.TWO in step.choices and abs(white - 0.5) < _CLEAR_LEAD:
            return Judgement(swap2.TWO, 0.5)
        return Judgement(swap2.WHITE if white >= 0.5 else swap2.BLACK, max(white, 1 - white))
    if len(position.stones) + 1 < step.stones:
        return Judgement(str(any_stone(position, rng)), 0.5)
    cell, lead = levelling_stone(position, seconds, rng, chance)
    return Judgement(str(cell), 0.5 - lead)


def any_stone(position: Position, rng: Random) -> Cell:
    """The first goes away from the edge, and the others near one that is there."""
    return rng.choice(_around(position, _NEAR if position.stones else _FROM_THE_CENTRE))


def levelling_stone(position: Position, seconds: float, rng: Random, chance: Chance) -> tuple[Cell, float]:
    """The cell that brings the chances nearest to even, of those tried, and how far from even it leaves them."""
    deadline = time.monotonic() + seconds
    # Cells far from the rest are many and much alike, so the near ones are given half of the tries.
    near, wide = (_around(position, reach) for reach in (_NEAR, _WITHIN_PLAY))
    cells = list(dict.fromkeys(rng.choices(near, k=_ROUNDS[0] // 2) + rng.choices(wide, k=_ROUNDS[0] // 2)))
    searches = [count * (len(_ROUNDS) - number) for number, count in enumerate(_ROUNDS)]
    leads: dict[Cell, float] = {}
    for count, shares in zip(_ROUNDS, searches, strict=True):
        for tried, cell in enumerate(cells := cells[:count]):
            left = deadline - time.monotonic()
            if left <= 0 and leads:
                break
            after = Position((*position.stones, cell), position.rule)
            leads[cell] = abs(chance(after, max(left, 0) / (shares - tried)) - 0.5)
        cells.sort(key=lambda cell: leads.get(cell, 1))
    return cells[0], leads[cells[0]]


def _around(position: Position, reach: int) -> list[Cell]:
    return [
        cell
        for cell in position.allowed
        if any(
            max(abs(cell.row - row), abs(cell.column - column)) <= reach for row, column in position.stones or [CENTRE]
        )
    ]
