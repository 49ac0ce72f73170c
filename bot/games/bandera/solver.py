"""Short solutions for Bandera: simulated annealing over a list of taps, replayed on bitboards.

The list, called the plan, need not solve the board. It costs its taps plus a charge for each cell that it leaves wrong,
and a plan that looks good is finished greedily, so there is always a solution to return. A step inserts, deletes or
moves one tap and replays the plan from there. Each target colour has its own search. They are heated and cooled many
times, and the later rounds go to the colours that lead.

Colours are counted from the target: a cell is home, one step short or two steps short.
"""

from collections.abc import Iterable

import numba
import numpy as np
from numba import types
from numpy.typing import NDArray

from bot.games.bandera.rules import RING, Board, neighbours
from bot.games.cells import Cell, all_cells
from bot.games.kernels import next_random, random_below
from bot.games.native import Bits, Record, kernel, popcount, trailing_zeros

Position = tuple[Bits, Bits, Bits, Bits]
"""The cells one step short, then those two steps short, each set as a low and a high word."""
Edit = tuple[int, int, int]
"""The place of a tap to remove, the place of one to add after that, and its cell. Either place may be `NOWHERE`."""

WORD = 64
AROUND = 8
MAX_CELLS = 100
MAX_PLAN = 64
MAX_SOLUTION = MAX_PLAN + 2 * MAX_CELLS + 1
"""Out of reach: a greedy finish brings a cell home at least every second tap."""
NOWHERE = MAX_SOLUTION

ROUNDS = (3, 3, 3, 3, 2, 2, 2, 2, 1, 1, 1, 1)
"""How many of the leading searches are annealed in each round."""
STEPS_PER_CELL_SQUARED = 16
"""The length of one cooling at effort 1."""
TAP_COST, ONE_SHORT_COST, TWO_SHORT_COST = 100, 100, 110
HOT, COLD = 32, 20
LUCK = -np.log((np.arange(256) + 0.5) / 256).round(4)
"""Quantiles of the exponential distribution. Metropolis's rule allows a rise in cost of one times the temperature."""

INSERT, DELETE, REORDER, SHIFT, SHIFT_AND_REORDER, LEAP_AND_REORDER = range(6)
EDITS = np.repeat(
    [INSERT, DELETE, REORDER, SHIFT, SHIFT_AND_REORDER, LEAP_AND_REORDER],
    [12, 3, 10, 27, 28, 20],
)
"""Each kind of edit as often as it is tried in a hundred. A shift moves a tap to a neighbour, and a leap is two."""
WEAK_TAP_ODDS = 16
"""One weak tap in so many is tried."""
WORTH_GATHERING = 2

SEARCH = np.dtype(
    [
        ("random", np.uint64),
        ("cells", np.int64),
        ("neighbours", np.uint8, (MAX_CELLS, AROUND)),
        ("masks", np.uint64, (MAX_CELLS, 4)),  # Two words for the cell, and two for its neighbours.
        ("length", np.int64),
        ("plan", np.uint8, MAX_SOLUTION),
        ("positions", np.uint64, (MAX_PLAN + 1, 4)),  # Before each tap of the plan, and after the last.
        ("trial", np.uint8, MAX_PLAN),
        ("best_length", np.int64),
        ("best", np.uint8, MAX_SOLUTION),
    ],
    align=True,
)


def solve(board: Board, effort: float = 1.0) -> list[Cell]:
    """Few taps that solve `board`, which is not `rainbow`. The same arguments always give the same taps."""
    if board.solved:
        return []
    steps = max(1, round(effort * STEPS_PER_CELL_SQUARED * len(board.colours) ** 2))
    searches = [_new_search(board, target) for target in board.targets]
    for leaders in ROUNDS:
        for rank in range(leaders):
            _anneal(searches[rank % len(searches)], steps)
        searches.sort(key=lambda search: search["best_length"])
    winner = searches[0]
    return [all_cells(board.size)[cell] for cell in winner["best"][: winner["best_length"]]]


def _new_search(board: Board, target: int) -> Record:
    search: Record = np.zeros(1, SEARCH)[0]
    search["cells"] = len(board.colours)
    search["best_length"] = MAX_SOLUTION
    for cell, around in enumerate(neighbours(board.size)):
        search["neighbours"][cell] = around
        search["masks"][cell] = _words([cell]) + _words(around)
    short = [(target - colour) % len(RING) for colour in board.colours]
    one, two = ([cell for cell, steps in enumerate(short) if steps == wanted] for wanted in (1, 2))
    search["positions"][0] = _words(one) + _words(two)
    return search


def _words(cells: Iterable[int]) -> tuple[int, int]:
    high, low = divmod(sum(1 << cell for cell in cells), 1 << WORD)
    return low, high


@kernel(inline=True)
def _below(search: Record, limit: int) -> int:
    """A random number from 0 to `limit` - 1."""
    search.random = next_random(search.random)
    return random_below(search.random, limit)


@kernel(inline=True)
def _row(table: NDArray[np.uint64], index: int) -> tuple[Bits, Bits, Bits, Bits]:
    row = np.uint64(index)  # Unsigned, to spare the test for a negative index.
    return table[row, 0], table[row, 1], table[row, 2], table[row, 3]


@kernel(inline=True)
def _survey(search: Record, position: Position, cell: int) -> tuple[Bits, Bits, Bits, Bits]:
    """Whether `cell` is one short and whether two, each as all bits or none; then the neighbours of its colour."""
    one_low, one_high, two_low, two_high = position
    cell_low, cell_high, near_low, near_high = _row(search.masks, cell)
    is_one = np.uint64(-popcount(one_low & cell_low | one_high & cell_high))
    is_two = np.uint64(-popcount(two_low & cell_low | two_high & cell_high))
    alike_low = near_low & ~(one_low ^ is_one | two_low ^ is_two)
    alike_high = near_high & ~(one_high ^ is_one | two_high ^ is_two)
    return is_one, is_two, alike_low, alike_high


@kernel(inline=True)
def _tap(search: Record, position: Position, cell: int) -> Position:
    """`rules.tap` without a branch: a cell that changes colour flips in the set it leaves and the set it joins."""
    one_low, one_high, two_low, two_high = position
    cell_low, cell_high, _, _ = _row(search.masks, cell)
    is_one, is_two, alike_low, alike_high = _survey(search, position, cell)
    is_wrong = is_one | is_two
    return (
        one_low ^ (alike_low & ~is_two | cell_low & is_wrong),
        one_high ^ (alike_high & ~is_two | cell_high & is_wrong),
        two_low ^ (alike_low & is_wrong | cell_low & ~is_one),
        two_high ^ (alike_high & is_wrong | cell_high & ~is_one),
    )


@kernel(inline=True)
def _cost(length: int, position: Position) -> int:
    one_low, one_high, two_low, two_high = position
    one_short, two_short = popcount(one_low) + popcount(one_high), popcount(two_low) + popcount(two_high)
    return TAP_COST * length + ONE_SHORT_COST * one_short + TWO_SHORT_COST * two_short


@kernel(inline=True)
def _propose(search: Record) -> Edit:
    kind = EDITS[_below(search, len(EDITS))]
    length = search.length
    if length == 0 or (kind == INSERT and length < MAX_PLAN):
        return NOWHERE, _below(search, length + 1), _below(search, search.cells)
    old = _below(search, length)
    cell = int(search.plan[old])
    if kind == DELETE:
        return old, NOWHERE, cell
    if kind != REORDER:
        cell = search.neighbours[cell, _below(search, AROUND)]
    if kind == LEAP_AND_REORDER:
        cell = search.neighbours[cell, _below(search, AROUND)]
    return old, old if kind == SHIFT else _below(search, length), cell


@kernel(inline=True)
def _is_weak(search: Record, edit: Edit) -> bool:
    """Whether the edit seems to add a tap that seldom helps: on a cell that is home, or one that gathers too few."""
    old, new, cell = edit
    if new == NOWHERE:
        return False
    is_one, is_two, alike_low, alike_high = _survey(search, _row(search.positions, new + (new > old)), cell)
    return not is_one and (not is_two or popcount(alike_low) + popcount(alike_high) < WORTH_GATHERING)


@kernel(inline=True)
def _replay(search: Record, edit: Edit, length: int) -> Position:
    """Where the edited plan ends. Its taps from the first change on are left in `trial`."""
    old, new, cell = edit
    first = min(old, new)
    position = _row(search.positions, first)
    for place in range(first, length):
        source = place - (place > new)
        kept = search.plan[np.uint64(source + (source >= old))]
        tapped = cell if place == new else kept
        search.trial[np.uint64(place)] = tapped
        position = _tap(search, position, tapped)
    return position


@kernel(inline=True)
def _adopt(search: Record, first: int, length: int) -> None:
    """Make the trial the plan."""
    position = _row(search.positions, first)
    for place in range(first, length):
        search.plan[place] = search.trial[place]
        position = _tap(search, position, search.plan[place])
        after = search.positions[place + 1]
        after[0], after[1], after[2], after[3] = position
    search.length = length


@kernel(inline=True)
def _first_cell(low: Bits, high: Bits) -> int:
    return trailing_zeros(low) if low else WORD + trailing_zeros(high)


@kernel()
def _finish(search: Record) -> None:
    """Tap the cells that the plan leaves wrong, those one short first, and keep the solution if it is the best yet."""
    position = _row(search.positions, search.length)
    for length in range(search.length, search.best_length):
        one_low, one_high, two_low, two_high = position
        if not one_low | one_high | two_low | two_high:
            for place in range(length):
                search.best[place] = search.plan[place]
            search.best_length = length
            return
        cell = _first_cell(one_low, one_high) if one_low | one_high else _first_cell(two_low, two_high)
        search.plan[length] = cell
        position = _tap(search, position, cell)


@kernel(types.void(numba.from_dtype(SEARCH), types.int64))
def _anneal(search: Record, steps: int) -> None:
    """Cool once from `HOT` to `COLD`, starting from the plan that the last cooling left."""
    _finish(search)
    cost = _cost(search.length, _row(search.positions, search.length))
    cooling = (HOT - COLD) / steps
    for step in range(steps):
        old, new, _ = edit = _propose(search)
        if _is_weak(search, edit) and _below(search, WEAK_TAP_ODDS):
            continue
        length = search.length - (old != NOWHERE) + (new != NOWHERE)
        trial_cost = _cost(length, _replay(search, edit, length))
        if trial_cost - cost <= (HOT - cooling * step) * LUCK[_below(search, len(LUCK))]:
            _adopt(search, min(old, new), length)
            cost = trial_cost
            if cost < TAP_COST * search.best_length:
                _finish(search)
