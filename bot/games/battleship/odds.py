"""Where the ships probably are, from what one player has seen. Importing this compiles it.

`by_sampling` is sequential importance sampling. A fleet is built ship by ship, first to explain each hit and then the
rest from the longest down, each time choosing evenly among the placements still open. Weighting it by the product of
those numbers of choices makes every fleet that fits the evidence count alike, as if drawn uniformly.

A set of cells is a pair of 64-bit words, with a bit for each cell in reading order.
"""

from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from bot.games.battleship import fleet
from bot.games.battleship.fleet import LENGTHS, SIZE
from bot.games.battleship.rules import Waters
from bot.games.kernels import next_random, random_below
from bot.games.native import Bits, kernel, popcount, trailing_zeros

Cells = tuple[Bits, Bits]
Odds = NDArray[np.float64]

CELLS, LONGEST = SIZE**2, LENGTHS[0]
ACROSS, DOWN = 0, 1
_SHIP_CELLS = sum(LENGTHS)
_ONE, _WORD = np.uint64(1), 64


def _words(cells: int) -> tuple[int, int]:
    return cells & (1 << _WORD) - 1, cells >> _WORD


def _placement_tables() -> tuple[Any, Any, Any]:
    """By length, direction and first cell: the ship and its berth. And by the first two, where a ship can start."""
    ships, berths = np.zeros((2, LONGEST + 1, 2, CELLS, 2), np.uint64)
    starts = np.zeros((LONGEST + 1, 2, 2), np.uint64)
    for length in set(LENGTHS):
        for ship in fleet.placements(length):
            first = (ship & -ship).bit_length() - 1
            direction = DOWN if ship >> first + SIZE else ACROSS
            ships[length, direction, first], berths[length, direction, first] = _words(ship), _words(fleet.berth(ship))
            starts[length, direction] |= np.array(_words(1 << first), np.uint64)
    return ships, berths, starts


_SHIPS, _BERTHS, _STARTS = _placement_tables()
_EVIDENCE = (
    numba.types.UniTuple(numba.uint64, 2),
    numba.types.UniTuple(numba.uint64, 2),
    numba.int64[::1],
    numba.boolean,
)


def by_counting(sea: Waters, blind: bool) -> Odds:
    """Each ship by itself: how many of its placements cover each cell."""
    odds = np.zeros(CELLS)
    _count(*_evidence(sea), blind, odds)
    return odds


def by_sampling(sea: Waters, blind: bool, samples: int, seed: int) -> Odds:
    """In proportion to the chance of a ship on each cell. All zero if no sample could be completed."""
    odds = np.zeros(CELLS)
    _sample(*_evidence(sea), blind, samples, seed, odds)
    return odds


def _evidence(sea: Waters) -> tuple[Cells, Cells, NDArray[np.int64]]:
    """The cells where a ship afloat may lie, the hits on such ships, and how many of each length there are."""
    sunk = sum(sea.sunk)
    afloat = np.bincount(fleet.missing(sea.sunk), minlength=LONGEST + 1).astype(np.int64)
    return _words(fleet.EVERYWHERE & ~sea.water & ~sunk), _words(sea.hits & ~sunk), afloat


@kernel(inline=True)
def _without(cells: Cells, others: Any) -> Cells:
    return cells[0] & ~others[0], cells[1] & ~others[1]


@kernel(inline=True)
def _size(cells: Cells) -> int:
    return popcount(cells[0]) + popcount(cells[1])


@kernel(inline=True)
def _nth(cells: Cells, index: int) -> int:
    word, offset = cells[0], 0
    if index >= popcount(word):
        word, offset, index = cells[1], _WORD, index - popcount(word)
    for width in (32, 16, 8):
        below = popcount(word & (_ONE << width) - _ONE)
        skip = width * (index >= below)
        word, offset, index = word >> skip, offset + skip, index - below * (index >= below)
    for _ in range(index):
        word &= word - _ONE
    return offset + trailing_zeros(word)


@kernel(inline=True)
def _starts(room: Cells, length: int, direction: int) -> Cells:
    low, high = room[0] & _STARTS[length, direction, 0], room[1] & _STARTS[length, direction, 1]
    for step in range(1, length):
        shift = step * (SIZE if direction == DOWN else 1)
        low &= room[0] >> shift | room[1] << _WORD - shift
        high &= room[1] >> shift
    return low, high


@kernel(inline=True)
def _fits(ship: Any, berth: Any, room: Cells, hits: Cells, blind: bool) -> bool:
    """It lies in open water and touches no other's hit. Nor can it be all hits, or we would have been told it sank."""
    size, other_hits = _size((ship[0], ship[1])), _without(hits, ship)
    if size == 0 or ship[0] & ~room[0] or ship[1] & ~room[1] or other_hits[0] & berth[0] or other_hits[1] & berth[1]:
        return False
    return blind or _size(hits) - _size(other_hits) < size


@kernel(inline=True)
def _add(odds: Odds, cells: Cells, weight: float) -> None:
    for half in range(2):
        word = cells[half]
        while word:
            odds[half * _WORD + trailing_zeros(word)] += weight
            word &= word - _ONE


@kernel(numba.void(*_EVIDENCE, numba.float64[::1]))
def _count(room: Cells, hits: Cells, afloat: NDArray[np.int64], blind: bool, odds: Odds) -> None:
    """A placement that explains a hit outweighs all that do not."""
    for length in range(1, LONGEST + 1):
        for direction in (ACROSS, DOWN):
            for first in range(CELLS):
                ship = _SHIPS[length, direction, first]
                if _fits(ship, _BERTHS[length, direction, first], room, hits, blind):
                    explained = _size(hits) - _size(_without(hits, ship))
                    _add(odds, (ship[0], ship[1]), afloat[length] * (1 + 1000 * explained))


@kernel(inline=True)
def _explanations(room: Cells, hits: Cells, left: Any, blind: bool, options: Any) -> int:
    """List the placements through the first hit, each once for every ship of its length that is left."""
    hit, count = _nth(hits, 0), 0
    for length in range(1, LONGEST + 1):
        for direction in (ACROSS, DOWN):
            for back in range(length if left[length] else 0):
                first = hit - back * (SIZE if direction == DOWN else 1)
                if first >= 0 and _fits(
                    _SHIPS[length, direction, first], _BERTHS[length, direction, first], room, hits, blind
                ):
                    for _ in range(left[length]):
                        options[count, 0], options[count, 1], options[count, 2] = length, direction, first
                        count += 1
    return count


@kernel(inline=True)
def _below(count: int, state: Any) -> int:
    state[0] = next_random(state[0])
    return random_below(state[0], count)


@kernel(inline=True)
def _one_fleet(room: Cells, hits: Cells, left: Any, blind: bool, options: Any, state: Any) -> tuple[Cells, float]:
    """The cells of one fleet and its weight, which is 0 at a dead end."""
    covered, weight, longest = _without(room, room), 1.0, LONGEST
    while True:
        while longest and not left[longest]:
            longest -= 1
        if _size(hits):
            count = _explanations(room, hits, left, blind, options)
            chosen = _below(count, state)
            length, direction, first = options[chosen, 0], options[chosen, 1], options[chosen, 2]
        elif longest:
            across, down = _starts(room, longest, ACROSS), _starts(room, longest, DOWN)
            count = _size(across) + _size(down)
            length, chosen = longest, _below(count, state)
            direction = ACROSS if chosen < _size(across) else DOWN
            first = _nth(down, chosen - _size(across)) if direction == DOWN else _nth(across, chosen)
        else:
            return covered, weight
        if count == 0:
            return covered, 0.0
        ship = _SHIPS[length, direction, first]
        covered, weight = (covered[0] | ship[0], covered[1] | ship[1]), weight * count
        room, hits = _without(room, _BERTHS[length, direction, first]), _without(hits, ship)
        left[length] -= 1


@kernel(numba.void(*_EVIDENCE, numba.int64, numba.uint64, numba.float64[::1]), allocates=True)
def _sample(
    room: Cells, hits: Cells, afloat: NDArray[np.int64], blind: bool, samples: int, seed: int, odds: Odds
) -> None:
    left, options, state = afloat.copy(), np.zeros((2 * _SHIP_CELLS, 3), np.int64), np.full(1, seed, np.uint64)
    for _ in range(samples):
        for length in range(LONGEST + 1):
            left[length] = afloat[length]
        covered, weight = _one_fleet(room, hits, left, blind, options, state)
        _add(odds, covered, weight)
