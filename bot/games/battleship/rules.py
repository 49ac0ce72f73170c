"""The rules of Battleship.

Each sea is 10×10 and holds straight ships of 4, 3, 3, 2, 2, 2, 1, 1, 1 and 1 cells that never touch. Both players
arrange their fleets at the same time. Then a hit earns another shot and a miss passes the turn. A sinking is announced
and the water round the ship is marked, unless the game is `blind`. Sinking all ten ships wins.

While arranging, the moves are `ready`, `shuffle`, `clear`, `cancel`, and `end e5`, which lifts the ship on that cell or
marks one end of a new one; once only ships of one cell are left, it places one. `ship a1 c3 c6` moves the ship on a1
to lie from c3 to c6: a short cut for three taps, which `legal_moves` does not list.
After that a move is the cell to fire at.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from bot.games.battleship import fleet
from bot.games.battleship.fleet import SIZE, Fleet, berth, bit
from bot.games.cells import Cell, InvalidMoveError, all_cells, cells_in, parse_cell
from bot.games.contract import IllegalMoveError, Move, Options, Outcome, Seat
from bot.i18n import _

READY, SHUFFLE, CLEAR, CANCEL, END, SHIP = "ready", "shuffle", "clear", "cancel", "end ", "ship "


@dataclass(frozen=True)
class Sea:
    ships: Fleet
    ready: bool = False
    first_end: Cell | None = None
    shots: int = 0
    volley: tuple[Cell, ...] = ()
    """The shots fired at it in its enemy's latest turn."""
    by_hand: bool = False
    """Whether its owner has placed any of these ships."""

    @cached_property
    def sunk(self) -> Fleet:
        return tuple(ship for ship in self.ships if not ship & ~self.shots)


@dataclass(frozen=True)
class Battle:
    seas: tuple[Sea, Sea]
    blind: bool = False
    turn: Seat = 0

    @property
    def arranging(self) -> bool:
        return not all(sea.ready for sea in self.seas)


@dataclass(frozen=True)
class Waters:
    """What is known of one sea."""

    ready: bool
    hits: int
    water: int
    """Misses, and the marked water round sunk ships."""
    sunk: Fleet
    volley: tuple[Cell, ...]
    ships: Fleet | None = None
    """Only for its owner, or once the game is over."""
    first_end: Cell | None = None

    @property
    def unknown(self) -> list[Cell]:
        return cells_in(fleet.EVERYWHERE & ~(self.hits | self.water), SIZE)


@dataclass(frozen=True)
class Chart:
    """A view of the battle."""

    seat: Seat | None
    seas: tuple[Waters, ...]
    blind: bool
    turn: Seat
    arranging: bool
    over: bool = False


def start(options: Options, rng: Random) -> Battle:
    return Battle((Sea(fleet.draw(rng)), Sea(fleet.draw(rng))), blind="blind" in options.words)


def to_move(state: Battle) -> tuple[Seat, ...]:
    if state.arranging:
        return tuple(seat for seat, sea in enumerate(state.seas) if not sea.ready)
    return () if outcome(state) else (state.turn,)


def legal_moves(state: Battle, seat: Seat) -> list[Move]:
    if seat not in to_move(state):
        return []
    if not state.arranging:
        return [str(cell) for cell in _waters(state.seas[1 - seat], state.blind).unknown]
    sea = state.seas[seat]
    moves = actions(sea.ships, sea.first_end)
    for cell in all_cells(SIZE):
        with suppress(IllegalMoveError):
            _tap_end(sea, cell)
            moves.append(f"{END}{cell}")
    return moves


def actions(ships: Fleet, first_end: Cell | None) -> list[Move]:
    """The arranging moves, other than tapping an end, that are open now."""
    open_now = {READY: not fleet.missing(ships), CANCEL: first_end, SHUFFLE: True, CLEAR: ships}
    return [move for move, is_open in open_now.items() if is_open]


def apply(state: Battle, seat: Seat, move: Move, rng: Random) -> Battle:
    if state.seas[seat].ready and (move in (READY, SHUFFLE, CLEAR, CANCEL) or move.startswith((END, SHIP))):
        raise IllegalMoveError(_("Your fleet is ready, and can no longer be changed."))
    if seat not in to_move(state):
        raise IllegalMoveError(_("It is not your turn."))
    if state.arranging:
        return with_sea(state, seat, _arrange(state.seas[seat], move, rng))
    return _fire(state, 1 - seat, parse_cell(move, SIZE))


def outcome(state: Battle) -> Outcome | None:
    beaten = len(state.seas[1 - state.turn].sunk) == len(fleet.LENGTHS)
    return Outcome(state.turn) if beaten else None


def view(state: Battle, seat: Seat | None) -> Chart:
    if outcome(state):
        return disclose(state)
    seas = [_waters(sea, state.blind) for sea in state.seas]
    if seat is not None:
        seas[seat] = replace(seas[seat], ships=state.seas[seat].ships, first_end=state.seas[seat].first_end)
    return Chart(seat, tuple(seas), state.blind, state.turn, state.arranging)


def disclose(state: Battle) -> Chart:
    seas = tuple(replace(_waters(sea, state.blind), ships=sea.ships, sunk=sea.sunk) for sea in state.seas)
    return Chart(None, seas, blind=False, turn=state.turn, arranging=False, over=True)


def piece(view: Chart, cell: Cell) -> bool:
    """Whether the cell is known in the sea that the viewer fires at."""
    sea = view.seas[1 - (view.turn if view.seat is None else view.seat)]
    return bool((sea.hits | sea.water) & bit(cell))


def _waters(sea: Sea, blind: bool) -> Waters:
    afloat_or_sunk = sum(sea.ships)
    sunk = () if blind else sea.sunk
    known = sea.shots
    for ship in sunk:
        known |= berth(ship)
    return Waters(sea.ready, known & afloat_or_sunk, known & ~afloat_or_sunk, sunk, sea.volley)


def with_sea(state: Battle, seat: Seat, sea: Sea) -> Battle:
    return replace(state, seas=(sea, state.seas[1]) if seat == 0 else (state.seas[0], sea))


def _arrange(sea: Sea, move: Move, rng: Random) -> Sea:
    if move.startswith(END):
        return _tap_end(sea, parse_cell(move.removeprefix(END), SIZE))
    if move.startswith(SHIP):
        return _shift(sea, move.removeprefix(SHIP).split())
    if move == CANCEL and not sea.first_end:
        raise IllegalMoveError(_("No ship is half placed, so there is nothing to cancel."))
    if move not in actions(sea.ships, sea.first_end):
        if lengths := fleet.missing(sea.ships):
            raise IllegalMoveError(
                _("Ships still to place: {lengths}. Place them, or shuffle.", lengths=" ".join(map(str, lengths)))
            )
        raise IllegalMoveError(_("The fleets are still being arranged. Press Ready first."))
    if move == SHUFFLE:
        return Sea(fleet.draw(rng))
    return Sea(()) if move == CLEAR else replace(sea, ready=move == READY, first_end=None)


def _shift(sea: Sea, cells: list[str]) -> Sea:
    if len(cells) != 3:
        raise InvalidMoveError(_("Name a ship's cell and its two new ends. Example: ship a1 c3 c6"))
    return Sea(fleet.shift(sea.ships, *(parse_cell(cell, SIZE) for cell in cells)), by_hand=True)


def _tap_end(sea: Sea, cell: Cell) -> Sea:
    if not sea.first_end and sum(sea.ships) & bit(cell):
        return replace(sea, ships=fleet.without(sea.ships, bit(cell)))
    if sea.first_end or fleet.only_smallest_missing(sea.ships):
        return Sea(fleet.place(sea.ships, sea.first_end or cell, cell), by_hand=True)
    fleet.check_room(sea.ships, bit(cell))
    return replace(sea, first_end=cell)


def _fire(state: Battle, target: Seat, cell: Cell) -> Battle:
    sea = state.seas[target]
    known = _waters(sea, state.blind)
    if (known.hits | known.water) & bit(cell):
        raise IllegalMoveError(_("{cell} is already known. Fire somewhere else.", cell=cell))
    same_turn = sea.volley and known.hits & bit(sea.volley[-1])
    fired = replace(sea, shots=sea.shots | bit(cell), volley=(*(sea.volley if same_turn else ()), cell))
    hit = sum(sea.ships) & bit(cell)
    return replace(with_sea(state, target, fired), turn=state.turn if hit else target)
