"""The rules of Bandera: make the board one colour.

The board is n×n and wraps at all four edges. Colours form a ring: white, red, black, white. A tap moves the cell one
colour forward, and each of its eight neighbours that has the cell's old colour moves one back. Any one colour wins,
or with the option `white` only that. The score is n² less the taps, and never below 0.
"""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.contract import IllegalMoveError, Move, Options, Outcome, Seat
from bot.i18n import _

WHITE, RED, BLACK = RING = range(3)


@dataclass(frozen=True)
class Board:
    size: int
    colours: tuple[int, ...]
    """In reading order."""
    white_only: bool = False
    taps: int = 0
    last: Cell | None = None

    @property
    def targets(self) -> range:
        """The colours that win."""
        return RING[:1] if self.white_only else RING

    @property
    def solved(self) -> bool:
        return self.colours[0] in self.targets and len(set(self.colours)) == 1

    @property
    def score(self) -> int:
        return max(0, self.size**2 - self.taps)


@cache
def neighbours(size: int) -> tuple[tuple[int, ...], ...]:
    """For each cell number, the numbers of the eight cells around it."""
    steps = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]
    return tuple(
        tuple(Cell((row + down) % size, (column + right) % size).number(size) for down, right in steps)
        for row, column in all_cells(size)
    )


def tap(board: Board, cell: Cell) -> Board:
    """Advance `cell`; neighbours that shared its colour step back."""
    tapped = cell.number(board.size)
    colours = list(board.colours)
    old = colours[tapped]
    colours[tapped] = (old + 1) % len(RING)
    for near in neighbours(board.size)[tapped]:
        if colours[near] == old:
            colours[near] = (old - 1) % len(RING)
    return replace(board, colours=tuple(colours), taps=board.taps + 1, last=cell)


def start(options: Options, rng: Random) -> Board:
    while True:
        colours = tuple(rng.choices(RING, k=options.size**2))
        board = Board(options.size, colours, white_only="white" in options.words)
        if not board.solved:
            return board


def to_move(state: Board) -> tuple[Seat, ...]:
    return () if state.solved else (0,)


def legal_moves(state: Board, seat: Seat) -> list[Move]:
    return [str(cell) for cell in all_cells(state.size)] if seat in to_move(state) else []


def apply(state: Board, seat: Seat, move: Move, rng: Random) -> Board:
    if seat not in to_move(state):
        raise IllegalMoveError(_("This game is over."))
    return tap(state, parse_cell(move, state.size))


def outcome(state: Board) -> Outcome | None:
    return Outcome(winner=0, score=state.score) if state.solved else None


def view(state: Board, seat: Seat | None) -> Board:
    return state


def piece(view: Board, cell: Cell) -> int:
    return view.colours[cell.number(view.size)]
