"""The rules of Gomoku.

The board is 15×15, and black moves first. Five or more stones in a straight line win. A full board is a draw.

Under `standard` only exactly five wins. Under `renju` that holds for black alone, who is also forbidden some cells.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import count, takewhile
from random import Random

from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.contract import IllegalMoveError, Move, Options, Outcome, Seat
from bot.games.gomoku import renju
from bot.games.gomoku.renju import BLACK, Foul
from bot.i18n import _

SIZE, TO_WIN, DIRECTIONS = renju.SIZE, renju.TO_WIN, renju.DIRECTIONS
CENTRE = Cell(SIZE // 2, SIZE // 2)

_REFUSALS = {
    Foul.OVERLINE: _("an overline: six or more in a row"),
    Foul.DOUBLE_FOUR: _("a double four"),
    Foul.DOUBLE_THREE: _("a double three"),
}


class Rule(StrEnum):
    FREESTYLE = "freestyle"
    STANDARD = "standard"
    RENJU = "renju"

    def wins(self, length: int, colour: int) -> bool:
        """Whether an unbroken row of so many stones wins."""
        exact = self is Rule.STANDARD or (self is Rule.RENJU and colour == BLACK)
        return length == TO_WIN if exact else length >= TO_WIN


@dataclass(frozen=True)
class Position:
    stones: tuple[Cell, ...] = ()
    """In the order played: black, white, black and so on."""
    rule: Rule = Rule.FREESTYLE

    @cached_property
    def owners(self) -> dict[Cell, Seat]:
        return {cell: number % 2 for number, cell in enumerate(self.stones)}

    @cached_property
    def winning_line(self) -> list[Cell]:
        """The stones that the last move joined into a winning row, in any direction."""
        if not self.stones:
            return []
        lines = (self._line_through(self.stones[-1], *direction) for direction in DIRECTIONS)
        return sorted({cell for line in lines if self.rule.wins(len(line), 1 - self.turn) for cell in line})

    @cached_property
    def forbidden(self) -> dict[Cell, Foul]:
        """The free cells that the colour to move may not play, each with the reason."""
        return renju.forbidden(self.owners) if self.rule is Rule.RENJU and self.turn == BLACK else {}

    @cached_property
    def allowed(self) -> list[Cell]:
        return [cell for cell in all_cells(SIZE) if cell not in self.owners and cell not in self.forbidden]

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
    return Position(rule=next((rule for rule in Rule if rule in options.words), Rule.FREESTYLE))


def to_move(state: Position) -> tuple[Seat, ...]:
    return () if outcome(state) else (state.turn,)


def legal_moves(state: Position, seat: Seat) -> list[Move]:
    return [str(cell) for cell in state.allowed] if seat in to_move(state) else []


def apply(state: Position, seat: Seat, move: Move, rng: Random) -> Position:
    if seat not in to_move(state):
        raise IllegalMoveError(_("It is not your turn."))
    cell = parse_cell(move, SIZE)
    if cell in state.owners:
        raise IllegalMoveError(_("{cell} is taken.", cell=cell))
    if foul := state.forbidden.get(cell):
        raise IllegalMoveError(_("Renju forbids {cell} to ⚫: it makes {foul}.", cell=cell, foul=_REFUSALS[foul]))
    return replace(state, stones=(*state.stones, cell))


def outcome(state: Position) -> Outcome | None:
    if state.winning_line:
        return Outcome(1 - state.turn)
    return None if state.allowed else Outcome(None)


def view(state: Position, seat: Seat | None) -> Position:
    return state


def piece(view: Position, cell: Cell) -> Seat | None:
    return view.owners.get(cell)
