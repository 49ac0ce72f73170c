"""Ships and fleets: what is legal, drawing one at random, and arranging one by hand.

A set of cells, and so a ship, is an integer with a bit for each cell in reading order.
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from random import Random

from bot.games.cells import Cell, all_cells, cells_in
from bot.games.contract import IllegalMoveError
from bot.i18n import _, ngettext

SIZE = 10
LENGTHS = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
EVERYWHERE = (1 << SIZE**2) - 1

Fleet = tuple[int, ...]


@cache
def bit(cell: Cell) -> int:
    return 1 << cell.number(SIZE)


def _box(top: int, left: int, bottom: int, right: int) -> int:
    rows, columns = range(max(top, 0), min(bottom + 1, SIZE)), range(max(left, 0), min(right + 1, SIZE))
    return sum(bit(Cell(row, column)) for row in rows for column in columns)


@cache
def berth(ship: int) -> int:
    """The ship and the water round it, where no other may lie."""
    cells = cells_in(ship, SIZE)
    return _box(cells[0].row - 1, cells[0].column - 1, cells[-1].row + 1, cells[-1].column + 1)


@cache
def placements(length: int) -> tuple[int, ...]:
    """Every way that a ship of this length can lie."""
    across = (_box(row, column, row, column + length - 1) for row, column in all_cells(SIZE))
    down = (_box(row, column, row + length - 1, column) for row, column in all_cells(SIZE))
    return tuple(sorted({ship for ship in (*across, *down) if ship.bit_count() == length}))


def in_order(ships: Iterable[int]) -> Fleet:
    return tuple(sorted(ships, key=lambda ship: (-ship.bit_count(), ship)))


@cache
def _berths(length: int) -> list[tuple[int, int]]:
    return [(ship, berth(ship)) for ship in placements(length)]


def draw(rng: Random) -> Fleet:
    """A uniformly random legal fleet.

    Ships are placed independently and any conflict rejects them all, since placing each among those before it is
    biased. One try in 3,900 passes, so they come from a fast generator that is seeded for this fleet alone.
    """
    random = Random(rng.getrandbits(128)).random
    ways = [_berths(length) for length in LENGTHS]
    while True:
        ships, taken = [], 0
        for way in ways:
            ship, around = way[int(random() * len(way))]
            if ship & taken:
                break
            ships.append(ship)
            taken |= around
        else:
            return in_order(ships)


@lru_cache(maxsize=256)
def missing(fleet: Fleet) -> tuple[int, ...]:
    """The lengths still to be placed, the longest first."""
    return tuple((Counter(LENGTHS) - Counter(ship.bit_count() for ship in fleet)).elements())


def only_smallest_missing(fleet: Fleet) -> bool:
    return set(missing(fleet)) == {1}


def check_room(fleet: Fleet, cells: int) -> None:
    if not missing(fleet):
        raise IllegalMoveError(_("All ten ships are placed. Tap one to lift it, or clear the sea."))
    if any(berth(ship) & cells for ship in fleet):
        raise IllegalMoveError(_("Ships may not touch, even at a corner."))


def place(fleet: Fleet, one_end: Cell, other_end: Cell) -> Fleet:
    if one_end.row != other_end.row and one_end.column != other_end.column:
        raise IllegalMoveError(_("A ship is straight: its ends share a row or a column."))
    ship = _box(*min(one_end, other_end), *max(one_end, other_end))
    length = ship.bit_count()
    if length > LENGTHS[0]:
        raise IllegalMoveError(_("No ship is longer than four cells."))
    check_room(fleet, ship)
    if length not in missing(fleet):
        raise IllegalMoveError(
            ngettext("Every ship of {count} cell is placed.", "Every ship of {count} cells is placed.", length)
        )
    return in_order((*fleet, ship))


def without(fleet: Fleet, cells: int) -> Fleet:
    """The ships that lie on none of `cells`."""
    return tuple(ship for ship in fleet if not ship & cells)


def shift(fleet: Fleet, cell: Cell, one_end: Cell, other_end: Cell) -> Fleet:
    """The fleet with the ship on `cell` moved to lie between two new ends."""
    others = without(fleet, bit(cell))
    if others == fleet:
        raise IllegalMoveError(_("There is no ship on {cell}.", cell=cell))
    shifted = place(others, one_end, other_end)
    if missing(shifted) != missing(fleet):
        raise IllegalMoveError(_("A ship keeps its length when it moves."))
    return shifted


def shifts(fleet: Fleet, ship: int) -> list[int]:
    """Every way that one of the fleet's ships could lie while the others stay."""
    taken = 0
    for other in without(fleet, ship):
        taken |= berth(other)
    return [way for way in placements(ship.bit_count()) if not way & taken]
