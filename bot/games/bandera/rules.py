"""The rules of Bandera: make the board one colour.

The board is n×n and wraps at all four edges. Colours form a ring: white, red, black, white. A tap moves the cell one
colour forward, and each of its eight neighbours that has the cell's old colour moves one back. Any one colour wins,
or with the option `white` only that. The score is n² less the taps, and never below 0.

The variant `rainbow` is 3×3 with a ring of nine colours. The tapped cell jumps to a random later colour (the last goes
to the first), and every other cell whose colour is earlier than the new one moves one back. Its score counts from 27.
"""

from dataclasses import dataclass, replace
from functools import cache
from random import Random

from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.contract import IllegalMoveError, Move, Options, Outcome, Seat
from bot.i18n import _

RING = range(3)
"""White, red and black."""
RAINBOW = range(9)
RAINBOW_SCORE = 27


@dataclass(frozen=True)
class Board:
    size: int
    colours: tuple[int, ...]
    """In reading order."""
    white_only: bool = False
    taps: int = 0
    last: Cell | None = None
    rainbow: bool = False

    @property
    def targets(self) -> range:
        """The colours that win."""
        return RAINBOW if self.rainbow else RING[:1] if self.white_only else RING

    @property
    def solved(self) -> bool:
        return self.colours[0] in self.targets and len(set(self.colours)) == 1

    @property
    def score(self) -> int:
        return max(0, (RAINBOW_SCORE if self.rainbow else self.size**2) - self.taps)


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


def jump(board: Board, cell: Cell, rng: Random) -> Board:
    """A tap in `rainbow`."""
    tapped = cell.number(board.size)
    new = rng.choice(RAINBOW[board.colours[tapped] + 1 :] or RAINBOW[:1])
    colours = [RAINBOW[colour - 1] if colour < new else colour for colour in board.colours]
    colours[tapped] = new
    return replace(board, colours=tuple(colours), taps=board.taps + 1, last=cell)


def start(options: Options, rng: Random) -> Board:
    rainbow = "rainbow" in options.words
    while True:
        colours = tuple(rng.choices(RAINBOW if rainbow else RING, k=options.size**2))
        board = Board(options.size, colours, white_only="white" in options.words, rainbow=rainbow)
        if not board.solved:
            return board


def to_move(state: Board) -> tuple[Seat, ...]:
    return () if state.solved else (0,)


def legal_moves(state: Board, seat: Seat) -> list[Move]:
    return [str(cell) for cell in all_cells(state.size)] if seat in to_move(state) else []


def apply(state: Board, seat: Seat, move: Move, rng: Random) -> Board:
    if seat not in to_move(state):
        raise IllegalMoveError(_("This game is over."))
    cell = parse_cell(move, state.size)
    return jump(state, cell, rng) if state.rainbow else tap(state, cell)


def outcome(state: Board) -> Outcome | None:
    return Outcome(winner=0, score=state.score) if state.solved else None


def view(state: Board, seat: Seat | None) -> Board:
    return state


def piece(view: Board, cell: Cell) -> int:
    return view.colours[cell.number(view.size)]
