"""Hints for Bandera: a greedy solution.

Fix a target colour and tap only cells of the other two. A cell of the target colour then never changes. Tapping a cell
one step short adds it to them, and tapping one two steps short leaves fewer of those, so the taps must come to an end.
In `rainbow` nothing is certain, and the hint is a cell of the rarest colour.
"""

from random import Random

from bot.games.bandera.rules import RING, Board, neighbours, piece, tap
from bot.games.cells import all_cells
from bot.games.contract import Move


def advise(view: Board, seconds: float, rng: Random) -> list[Move]:
    if view.rainbow:
        rarest = min(all_cells(view.size), key=lambda cell: (view.colours.count(piece(view, cell)), rng.random()))
        return [str(rarest)]
    return min((_greedy(view, target) for target in view.targets), key=len)


def _greedy(board: Board, target: int) -> list[Move]:
    cells = all_cells(board.size)
    taps = []
    while not board.solved:
        wrong = [number for number, colour in enumerate(board.colours) if colour != target]
        cell = cells[max((_worth(board, number, target), number) for number in wrong)[1]]
        taps.append(str(cell))
        board = tap(board, cell)
    return taps


def _worth(board: Board, number: int, target: int) -> float:
    """Roughly how many cells a tap brings home. Those that it gathers two steps short can go home together."""
    colour = board.colours[number]
    alike = sum(board.colours[near] == colour for near in neighbours(board.size)[number])
    one_short = (colour + 1) % len(RING) == target
    return 1 + alike / 2 if one_short else alike - 0.5
