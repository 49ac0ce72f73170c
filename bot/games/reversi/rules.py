"""The rules of Reversi.

The board is 8×8. White starts on d4 and e5, black on d5 and e4, and black moves first. A move must enclose at least one
straight run of enemy discs, and turns all the runs that it encloses. A player with no move passes automatically. When
neither can move, more discs wins.

A set of cells is a 64-bit integer, with a1 as the lowest bit and h8 as the highest.
"""

from dataclasses import dataclass, replace
from random import Random

from bot.games import balanced
from bot.games.cells import Cell, cells_in, parse_cell
from bot.games.contract import IllegalMoveError, Move, Options, Outcome, Seat
from bot.i18n import _

SIZE = 8
BLACK, WHITE = 0, 1

_BOARD = (1 << SIZE**2) - 1
_INNER_COLUMNS = 0x7E7E7E7E7E7E7E7E
# How far one step along each axis shifts a bit, and where an enclosed disc can lie without wrapping round the edge.
_AXES = ((1, _INNER_COLUMNS), (SIZE - 1, _INNER_COLUMNS), (SIZE, _BOARD), (SIZE + 1, _INNER_COLUMNS))


@dataclass(frozen=True)
class Position:
    discs: tuple[int, int]
    """Black's and white's."""
    turn: Seat | None
    """None when neither can move."""
    last: Cell | None = None
    passed: Seat | None = None
    """Who has passed since their own last move. It stays until they move, so a quick reply cannot hide the pass."""
    dealt: tuple[Cell, ...] = ()
    """In the first position of a balanced game: the moves that led to it."""

    @property
    def counts(self) -> tuple[int, int]:
        return self.discs[BLACK].bit_count(), self.discs[WHITE].bit_count()

    def sides(self, seat: Seat) -> tuple[int, int]:
        """The discs of `seat`, then the enemy's."""
        return self.discs[seat], self.discs[1 - seat]


def bit(cell: Cell) -> int:
    return 1 << cell.number(SIZE)


def openings(own: int, enemy: int) -> int:
    """The empty cells from which `own` encloses something."""
    found = 0
    for step, inner in _AXES:
        between = enemy & inner
        ahead, behind = own << step & between, own >> step & between
        while ahead or behind:
            found |= ahead << step | behind >> step
            ahead, behind = ahead << step & between, behind >> step & between
    return found & _BOARD & ~(own | enemy)


def turned(own: int, enemy: int, placed: int) -> int:
    """The enemy discs that a disc on `placed` encloses."""
    found = 0
    for step, inner in _AXES:
        for shift in (int.__lshift__, int.__rshift__):
            run, cell = 0, shift(placed, step)
            while cell & enemy & inner:
                run, cell = run | cell, shift(cell, step)
            if cell & own:
                found |= run
    return found


def place(position: Position, seat: Seat, cell: Cell) -> Position:
    own, enemy = position.sides(seat)
    if bit(cell) & (own | enemy):
        raise IllegalMoveError(_("{cell} is taken.", cell=cell))
    flips = turned(own, enemy, bit(cell))
    if not flips:
        example = cells_in(openings(own, enemy), SIZE)[0]
        raise IllegalMoveError(
            _("{cell} encloses no disc. Pick a marked cell, such as {example}.", cell=cell, example=example)
        )
    own, enemy = own | flips | bit(cell), enemy & ~flips
    discs = (own, enemy) if seat == BLACK else (enemy, own)
    if openings(enemy, own):
        return Position(discs, 1 - seat, cell, None if position.passed == seat else position.passed)
    if openings(own, enemy):
        return Position(discs, seat, cell, passed=1 - seat)
    return Position(discs, None, cell)


def legal_cells(position: Position) -> list[Cell]:
    return [] if position.turn is None else cells_in(openings(*position.sides(position.turn)), SIZE)


def start(options: Options, rng: Random) -> Position:
    position = Position((bit(Cell(4, 3)) | bit(Cell(3, 4)), bit(Cell(3, 3)) | bit(Cell(4, 4))), BLACK)
    opening = rng.choice(balanced.listed("reversi")) if "balanced" in options.words else ()
    for number, cell in enumerate(opening):
        position = place(position, number % 2, cell)
    return replace(position, dealt=opening)


def dealt(state: Position) -> tuple[Move, ...]:
    return tuple(map(str, state.dealt))


def to_move(state: Position) -> tuple[Seat, ...]:
    return () if state.turn is None else (state.turn,)


def legal_moves(state: Position, seat: Seat) -> list[Move]:
    return [str(cell) for cell in legal_cells(state)] if seat == state.turn else []


def apply(state: Position, seat: Seat, move: Move, rng: Random) -> Position:
    if seat != state.turn:
        raise IllegalMoveError(_("It is not your turn."))
    return place(state, seat, parse_cell(move, SIZE))


def outcome(state: Position) -> Outcome | None:
    if state.turn is not None:
        return None
    black, white = state.counts
    return Outcome(None if black == white else BLACK if black > white else WHITE)


def view(state: Position, seat: Seat | None) -> Position:
    return state


def piece(view: Position, cell: Cell) -> Seat | None:
    return next((seat for seat in (BLACK, WHITE) if view.discs[seat] & bit(cell)), None)
