"""Three in a row on a 3×3 board, with the pie rule.

In answer to the first stone, the second player may `swap`: they take over black, and the first goes on as white.
"""

from dataclasses import dataclass

from bot.games.cells import all_cells, parse_cell
from bot.games.contract import IllegalMoveError, Outcome
from bot.i18n import _

SIZE, SWAP = 3, "swap"
LINES = [
    set(line.split())
    for line in ("a1 b1 c1", "a2 b2 c2", "a3 b3 c3", "a1 a2 a3", "b1 b2 b3", "c1 c2 c3", "a1 b2 c3", "c1 b2 a3")
]


@dataclass(frozen=True)
class Position:
    stones: tuple[str, ...] = ()
    """In the order played, so black's and white's by turns."""
    swapped: bool = False

    @property
    def turn(self):
        """The seat that is to move."""
        return (len(self.stones) + self.swapped) % 2

    @property
    def can_swap(self):
        return len(self.stones) == 1 and not self.swapped


def read_move(text, size):
    return SWAP if text == SWAP else str(parse_cell(text, size))


def side_of(view, seat):
    return (seat + view.swapped) % 2


def start(options, rng):
    return Position()


def to_move(state):
    return () if outcome(state) else (state.turn,)


def legal_moves(state, seat):
    free = [str(cell) for cell in all_cells(SIZE) if str(cell) not in state.stones]
    return free + [SWAP] * state.can_swap if seat in to_move(state) else []


def apply(state, seat, move, rng):
    move = read_move(move, SIZE)
    if move not in legal_moves(state, seat):
        raise IllegalMoveError(_("You cannot play {move} now.", move=move))
    return Position(state.stones, True) if move == SWAP else Position((*state.stones, move), state.swapped)


def outcome(state):
    last_movers = set(state.stones[::-2])
    if any(line <= last_movers for line in LINES):
        return Outcome(1 - state.turn)
    return Outcome(None) if len(state.stones) == SIZE**2 else None


def view(state, seat):
    return state


def piece(view, cell):
    """The side whose stone is there, if any."""
    return view.stones.index(str(cell)) % 2 if str(cell) in view.stones else None
