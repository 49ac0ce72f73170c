"""The rules of Gomoku.

The board is 15×15, and black moves first. Five or more stones in a straight line win. A full board is a draw.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import count, takewhile
from random import Random

from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.contract import IllegalMoveError, Move, Options, Outcome, Seat
from bot.i18n import _

SIZE = 15
TO_WIN = 5
CENTRE = Cell(SIZE // 2, SIZE // 2)
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass(frozen=True)
class Position:
    stones: tuple[Cell, ...] = ()
    """In the order played."""

    @cached_property
    def owners(self) -> dict[Cell, Seat]:
        return {cell: number % 2 for number, cell in enumerate(self.stones)}

    @cached_property
    def winning_line(self) -> list[Cell]:
        """The stones that the last move joined into five or more, in any direction."""
        if not self.stones:
            return []
        lines = (self._line_through(self.stones[-1], *direction) for direction in DIRECTIONS)
        return sorted({cell for line in lines if len(line) >= TO_WIN for cell in line})

    @property
    def turn(self) -> Seat:
        return len(self.stones) % 2

    def _line_through(self, cell: Cell, down: int, right: int) -> list[Cell]:
        line = [cell]
        for sign in (1, -1):
            onward = (Cell(cell.row + down * step, cell.column + right * step) for step in count(sign, sign))
            line += takewhile(lambda near: self.owners.get(near) == self.owners[cell], onward)
        return line


def start(options: Options, rng: Random) -> Position:
    return Position()


def to_move(state: Position) -> tuple[Seat, ...]:
    return () if outcome(state) else (state.turn,)


def legal_moves(state: Position, seat: Seat) -> list[Move]:
    return [str(cell) for cell in all_cells(SIZE) if cell not in state.owners] if seat in to_move(state) else []


def apply(state: Position, seat: Seat, move: Move, rng: Random) -> Position:
    if seat not in to_move(state):
        raise IllegalMoveError(_("It is not your turn."))
    cell = parse_cell(move, SIZE)
    if cell in state.owners:
        raise IllegalMoveError(_("{cell} is taken.", cell=cell))
    return Position((*state.stones, cell))


def outcome(state: Position) -> Outcome | None:
    if state.winning_line:
        return Outcome(1 - state.turn)
    return Outcome(None) if len(state.stones) == SIZE**2 else None


def view(state: Position, seat: Seat | None) -> Position:
    return state


def piece(view: Position, cell: Cell) -> Seat | None:
    return view.owners.get(cell)
