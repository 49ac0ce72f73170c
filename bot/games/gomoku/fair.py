"""The computer's part in Swap2: placing stones that leave neither colour ahead, and taking the better colour."""

import time
from collections.abc import Callable, Iterable
from random import Random

from bot.games.cells import Cell
from bot.games.contract import Judgement
from bot.games.gomoku import swap2
from bot.games.gomoku.rules import CENTRE, Position

Chance = Callable[[Position, float], float]
"""How the colour to move will do, by a search of so many seconds."""

_GLANCES, _FINALISTS, _FOR_FINALISTS = 32, 5, 0.4
"""How many cells are tried for a levelling stone, how many of them again, and the share of the time kept for that."""
_CLEAR_LEAD = 0.05
"""With less than this to gain by either colour, the second player adds two stones."""
_FROM_THE_CENTRE, _NEAR = 5, 2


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
    reach = _NEAR if position.stones else _FROM_THE_CENTRE
    return rng.choice([cell for cell in position.allowed if _distance(position, cell) <= reach])


def _levelling_stone(position: Position, seconds: float, rng: Random, chance: Chance) -> Judgement:
    """The black stone that leaves the chances nearest to even, of those tried. The rival takes the better colour.

    It is worth less the further it lies from the rest, so each glance goes further out or nearer in by what the last
    one showed. The most promising cells then get longer searches.
    """
    deadline = time.monotonic() + seconds
    untried = {cell: _distance(position, cell) for cell in rng.sample(position.allowed, len(position.allowed))}
    white: dict[Cell, float] = {}

    def search(cell: Cell, allowed: float) -> None:
        white[cell] = chance(Position((*position.stones, cell), position.rule), allowed)

    def most_level(cells: Iterable[Cell]) -> list[Cell]:
        return sorted(cells, key=lambda cell: abs(white[cell] - 0.5))

    reach = _NEAR
    while not white or (len(white) < _GLANCES and time.monotonic() < deadline - seconds * _FOR_FINALISTS):
        cell = min(untried, key=lambda cell: abs(untried[cell] - reach))
        search(cell, 0)
        reach = untried.pop(cell) + (1 if white[cell] < 0.5 else -1)
    finalists = most_level(white)[:_FINALISTS]
    for done, cell in enumerate(finalists):
        if (left := deadline - time.monotonic()) > 0:
            search(cell, left / (len(finalists) - done))
    best = most_level(finalists)[0]
    return Judgement(str(best), min(white[best], 1 - white[best]))


def _distance(position: Position, cell: Cell) -> int:
    """From the nearest stone, or on an empty board from the centre."""
    return min(max(abs(cell.row - row), abs(cell.column - column)) for row, column in position.stones or [CENTRE])
