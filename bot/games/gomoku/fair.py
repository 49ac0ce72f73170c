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


def rank(position: Position, seconds: float, rng: Random, chance: Chance) -> list[Judgement]:
    """Moves for the seat that is due in the opening, the best first, each with how that seat will do."""
    step = position.step
    assert step is not None
    if step.choices:
        white = chance(position, seconds)
        worth = {swap2.WHITE: white, swap2.BLACK: 1 - white, swap2.TWO: 0.5}
        ranked = sorted(step.choices, key=lambda choice: -worth[choice] - _CLEAR_LEAD * (choice == swap2.TWO))
        return [Judgement(choice, worth[choice]) for choice in ranked]
    if len(position.stones) + 1 < step.stones:
        return [Judgement(str(any_stone(position, rng)), 0.5)]
    return [_levelling_stone(position, seconds, rng, chance)]


def any_stone(position: Position, rng: Random) -> Cell:
    """The first goes away from the edge, and the others near one that is there."""
    return rng.choice(_around(position, _NEAR if position.stones else _FROM_THE_CENTRE))


def _levelling_stone(position: Position, seconds: float, rng: Random, chance: Chance) -> Judgement:
    """The cell that brings the chances nearest to even, of those tried. The other player takes the better colour."""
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
    return Judgement(str(cells[0]), 0.5 - leads[cells[0]])


def _around(position: Position, reach: int) -> list[Cell]:
    return [
        cell
        for cell in position.allowed
        if any(
            max(abs(cell.row - row), abs(cell.column - column)) <= reach for row, column in position.stones or [CENTRE]
        )
    ]
