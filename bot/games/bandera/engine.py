"""Par and hints for Bandera. They come from the compiled `solver`, and until that is ready hints are greedy.

Fix a target colour and tap only cells of the other two. A cell of the target colour then never changes. Tapping a cell
one step short adds it to them, and tapping one two steps short leaves fewer of those, so the taps must come to an end.
In `rainbow` nothing is certain, and the hint is a cell of the rarest colour.
"""

import threading
from importlib import import_module
from random import Random

from bot.games.bandera.rules import RING, Board, neighbours, piece, tap
from bot.games.cells import all_cells
from bot.games.contract import Move

PAR_EFFORT = 1.0
HINT_EFFORT = 0.25
"""For each second of thinking time."""

_warm = threading.Event()


def warm_up() -> None:
    import_module("bot.games.bandera.solver")
    _warm.set()


def needs_warming(level: int | None) -> bool:
    return False


def par(view: Board) -> list[Move]:
    return _anneal(view, PAR_EFFORT)


def advise(view: Board, seconds: float, rng: Random) -> list[Move]:
    if view.rainbow:
        rarest = min(all_cells(view.size), key=lambda cell: (view.colours.count(piece(view, cell)), rng.random()))
        return [str(rarest)]
    return _anneal(view, HINT_EFFORT * seconds) if _warm.is_set() else greedy(view)


def greedy(board: Board) -> list[Move]:
    return min((_greedy(board, target) for target in board.targets), key=len)


def _anneal(board: Board, effort: float) -> list[Move]:
    from bot.games.bandera import solver

    return [str(cell) for cell in solver.solve(board, effort)]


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
