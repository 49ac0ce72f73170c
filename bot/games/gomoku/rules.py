"""The rules of Gomoku.

The board is 15×15, and black moves first. Five or more stones in a straight line win. A full board is a draw.

Under `standard` only exactly five wins. Under `renju` that holds for black alone, who is also forbidden some cells.
A game may open with `swap2`, in which the seats settle who plays which colour, or from a `balanced` position.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import count, takewhile
from random import Random

from bot.games import balanced
from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.contract import IllegalMoveError, Move, Options, Outcome, Seat
from bot.games.gomoku import renju, swap2
from bot.games.gomoku.renju import BLACK, WHITE, Foul
from bot.games.gomoku.swap2 import Step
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
    step: Step | None = None
    """What Swap2 waits for, until the colours are chosen."""
    swapped: bool = False
    """Whether seat 0 plays white."""
    chosen_at: int = 0
    """How many stones there were when the colours were chosen, in Swap2."""
    dealt: int = 0
    """How many stones a balanced game began with."""

    @cached_property
    def owners(self) -> dict[Cell, int]:
        """The colour of each stone."""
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
        if self.rule is not Rule.RENJU:
            return {}
        return {cell: foul for cell in all_cells(SIZE) if cell not in self.owners and (foul := self.foul(cell))}

    def foul(self, cell: Cell) -> Foul | None:
        """Why the colour to move may not play on this free cell, if it may not."""
        return renju.foul(self.owners, cell) if self.rule is Rule.RENJU and self.turn == BLACK else None

    @cached_property
    def allowed(self) -> list[Cell]:
        return [cell for cell in all_cells(SIZE) if cell not in self.owners and cell not in self.forbidden]

    @property
    def turn(self) -> int:
        """The colour of the next stone."""
        return len(self.stones) % 2

    @property
    def mover(self) -> Seat:
        return self.step.seat if self.step else self.turn ^ self.swapped

    @property
    def choices(self) -> tuple[Move, ...]:
        """What the mover must pick from before another stone is placed, if anything."""
        return self.step.choices if self.step else ()

    def would_win(self, cell: Cell, colour: int) -> bool:
        after = {**self.owners, cell: colour}
        return any(self.rule.wins(renju.run_through(after, cell, each).length, colour) for each in DIRECTIONS)

    def _line_through(self, cell: Cell, down: int, right: int) -> list[Cell]:
        line = [cell]
        for sign in (1, -1):
            onward = (Cell(cell.row + down * step, cell.column + right * step) for step in count(sign, sign))
            line += takewhile(lambda near: self.owners.get(near) == self.owners[cell], onward)
        return line


def start(options: Options, rng: Random) -> Position:
    rule = next((rule for rule in Rule if rule in options.words), Rule.FREESTYLE)
    if "balanced" in options.words:
        stones = rng.choice(balanced.images(rng.choice(balanced.listed("gomoku", rule)), SIZE))
        return Position(stones, rule, dealt=len(stones))
    return Position(rule=rule, step=Step.PLACE_THREE if "swap2" in options.words else None)


def to_move(state: Position) -> tuple[Seat, ...]:
    return () if outcome(state) else (state.mover,)


def legal_moves(state: Position, seat: Seat) -> list[Move]:
    return list(state.choices or map(str, state.allowed)) if seat in to_move(state) else []


def apply(state: Position, seat: Seat, move: Move, rng: Random) -> Position:
    if seat not in to_move(state):
        raise IllegalMoveError(_("It is not your turn."))
    if move in state.choices:
        return _choose(state, seat, move)
    if move in Step.FIRST_CHOICE.choices and not state.choices:
        raise IllegalMoveError(_("There is nothing to choose now. Place a stone."))
    if state.choices:
        raise IllegalMoveError(_("Choose first: {options}.", options=" / ".join(state.choices)))
    cell = parse_cell(move, SIZE)
    if cell in state.owners:
        raise IllegalMoveError(_("{cell} is taken.", cell=cell))
    if foul := state.foul(cell):
        raise IllegalMoveError(_("Renju forbids {cell} to ⚫: it makes {foul}.", cell=cell, foul=_REFUSALS[foul]))
    stones = (*state.stones, cell)
    return replace(state, stones=stones, step=state.step and state.step.after_placing(len(stones)))


def _choose(state: Position, seat: Seat, choice: Move) -> Position:
    if choice == swap2.TWO:
        return replace(state, step=Step.PLACE_TWO)
    colour = BLACK if choice == swap2.BLACK else WHITE
    return replace(state, step=None, swapped=colour != seat, chosen_at=len(state.stones))


def outcome(state: Position) -> Outcome | None:
    """If every free cell is forbidden to black, white wins if one of them would make five, or else it is a draw."""
    if state.winning_line:
        return Outcome(1 - state.mover)
    if any(cell not in state.owners and not state.foul(cell) for cell in all_cells(SIZE)):
        return None
    return Outcome(1 - state.mover if any(state.would_win(cell, WHITE) for cell in state.forbidden) else None)


def view(state: Position, seat: Seat | None) -> Position:
    return state


def piece(view: Position, cell: Cell) -> int | None:
    return view.owners.get(cell)


def side_of(view: Position, seat: Seat) -> int:
    return seat ^ view.swapped


def is_choosing_sides(view: Position) -> bool:
    return view.step is not None


def dealt(state: Position) -> tuple[Move, ...]:
    return tuple(map(str, state.stones[: state.dealt]))
