"""A proof search for wins by threats under the freestyle rule. It evaluates nothing. Importing this compiles it.

The attacker may play only fours, threes and forced blocks. A three is any move that prepares two fives at once.
The defender tries every move that stops the threat, and every four of their own. Cells are numbered in reading order.
"""

from typing import Any

import numba
import numpy as np

from bot.games.gomoku.rules import DIRECTIONS, SIZE, TO_WIN
from bot.games.native import Record, kernel

WON, FAILED, UNKNOWN = 1, -1, 0
"""For the attacker. A search fails only if it has followed every threat to its end."""
CELLS = SIZE**2
NO_THREAT = -1
_MOST_PLIES = 80

_LINES = np.array(
    [
        [(row + down * step) * SIZE + column + right * step for step in range(TO_WIN)]
        for row in range(SIZE)
        for column in range(SIZE)
        for down, right in DIRECTIONS
        if 0 <= row + down * (TO_WIN - 1) < SIZE and 0 <= column + right * (TO_WIN - 1) < SIZE
    ],
    np.int16,
)
"""Every five cells in a row."""
_LINE_COUNT = len(_LINES)
_CROSSING = [np.flatnonzero(np.equal(_LINES, cell).any(axis=1)) for cell in range(CELLS)]
_THROUGH = np.array([np.resize(lines, len(DIRECTIONS) * TO_WIN) for lines in _CROSSING], np.int16)
_THROUGH_COUNT = np.array([len(lines) for lines in _CROSSING])
_KEYS = np.random.default_rng(0).integers(1, 2**62, (2, CELLS))

WORK = np.dtype(
    [
        ("taken", np.int8, CELLS),
        # For each line, the sum of its stones' weights.
        ("held", np.int8, _LINE_COUNT),
        # By side and number of stones: how many lines hold just those, and no enemy.
        ("open", np.int16, (2, TO_WIN + 1)),
        ("key", np.int64),
        ("nodes", np.int64),
        ("most_nodes", np.int64),
        ("best", np.int64),
        ("tally", np.int16, CELLS),
        ("moves", np.int16, (_MOST_PLIES, CELLS)),
    ],
    align=True,
)
ENTRY = np.dtype([("key", np.int64), ("result", np.int8), ("depth", np.int8)], align=True)
_WORK = numba.from_dtype(WORK)
_WHITE = TO_WIN + 1
"""A white stone's weight. A black one's is 1."""
_FOUR = 100
"""Added to a cell's tally for each line in which it makes a four, so that fours are tried before threes."""


@kernel(inline=True)
def _weight(side: int) -> int:
    return _WHITE if side else 1


@kernel(inline=True)
def _count_open(work: Record, held: int, change: int) -> None:
    if held < _WHITE:
        work.open[0, held] += change
    elif held % _WHITE == 0:
        work.open[1, held // _WHITE] += change


@kernel(numba.void(_WORK, numba.int64, numba.int64, numba.int64))
def put(work: Record, cell: int, side: int, change: int) -> None:
    """Place a stone with a `change` of 1, or lift it with -1."""
    work.taken[cell] += change
    work.key ^= _KEYS[side, cell]
    for index in range(_THROUGH_COUNT[cell]):
        line = _THROUGH[cell, index]
        _count_open(work, work.held[line], -1)
        work.held[line] += change * _weight(side)
        _count_open(work, work.held[line], 1)


@kernel()
def _tally(work: Record, side: int, stones: int, worth: int) -> None:
    """Add `worth` to each free cell of each line that has so many of the side's stones, and no enemy."""
    left, line = work.open[side, stones], 0
    while left:
        if work.held[line] == stones * _weight(side):
            left -= 1
            for step in range(TO_WIN):
                if not work.taken[_LINES[line, step]]:
                    work.tally[_LINES[line, step]] += worth
        line += 1


@kernel()
def _list_tallied(work: Record, least: int, ply: int) -> int:
    """List the cells with at least that tally, the highest first, and clear the tallies. Returns how many."""
    count = 0
    for cell in range(CELLS):
        if work.tally[cell] >= least:
            place = count
            while place and work.tally[work.moves[ply, place - 1]] < work.tally[cell]:
                work.moves[ply, place] = work.moves[ply, place - 1]
                place -= 1
            work.moves[ply, place] = cell
            count += 1
    for cell in range(CELLS):
        work.tally[cell] = 0
    return count


@kernel(numba.int64(_WORK, numba.int64, numba.int64, numba.int64))
def list_gaps(work: Record, side: int, stones: int, ply: int) -> int:
    """List the free cells of the lines that have so many of the side's stones: with four, where it makes five."""
    if not work.open[side, stones]:
        return 0
    _tally(work, side, stones, 1)
    return _list_tallied(work, 1, ply)


@kernel(numba.int64(_WORK))
def list_busy(work: Record) -> int:
    """List at ply 0 the free cells in line with two stones or more of one side, the most urgent first."""
    for side in range(2):
        for stones in range(2, TO_WIN):
            _tally(work, side, stones, (stones - 1) ** 2)
    return _list_tallied(work, 1, 0)


@kernel()
def _list_attacks(work: Record, side: int, threes: bool, ply: int) -> int:
    """Fours, and if asked, the moves that may be threes: those in two lines of two, or in one that crosses a three."""
    _tally(work, side, 3, _FOUR)
    for line in range(_LINE_COUNT if threes else 0):
        if work.held[line] == 2 * _weight(side):
            worth = 1
            for step in range(TO_WIN):
                if work.tally[_LINES[line, step]] >= _FOUR:
                    worth = 2
            for step in range(TO_WIN):
                if not work.taken[_LINES[line, step]]:
                    work.tally[_LINES[line, step]] += worth
    return _list_tallied(work, 2, ply)


@kernel()
def _tally_defences(work: Record, attacker: int, cell: int) -> bool:
    """Whether a stone on `cell` would threaten two fives. If so, tally the cells that would prevent that."""
    first, second, more = -1, -1, False
    for index in range(_THROUGH_COUNT[cell]):
        line = _THROUGH[cell, index]
        if work.held[line] == 3 * _weight(attacker):
            for step in range(TO_WIN):
                gap: Any = np.int64(_LINES[line, step])
                if not (work.taken[gap] or gap in (cell, first, second)):
                    more = second >= 0
                    first, second = gap, first
    if second >= 0:
        work.tally[cell] += _FOUR
        work.tally[first] += 0 if more else _FOUR
        work.tally[second] += 0 if more else _FOUR
    return bool(second >= 0)


@kernel()
def _tally_threes(work: Record, side: int, ply: int) -> int:
    """How many cells the side has on which to threaten two fives. The defences against each are tallied."""
    threats = 0
    for index in range(list_gaps(work, side, 3, ply) if work.open[side, 3] > 1 else 0):
        cell: Any = np.int64(work.moves[ply, index])
        threats += _tally_defences(work, side, cell)
    return threats


@kernel()
def _has_three(work: Record, side: int, ply: int) -> bool:
    found = _tally_threes(work, side, ply) > 0
    for cell in range(CELLS if found else 0):
        work.tally[cell] = 0
    return found


@kernel(numba.int64(_WORK, numba.int64, numba.int64))
def list_defences(work: Record, attacker: int, ply: int) -> int:
    """List the moves that stop or put off the attacker's threes. With no three, returns `NO_THREAT`."""
    threats = _tally_threes(work, attacker, ply)
    if not threats:
        return NO_THREAT
    for cell in range(CELLS):
        work.tally[cell] = 2 * _FOUR if work.tally[cell] == threats * _FOUR else 0
    _tally(work, 1 - attacker, 3, _FOUR)
    # Too little to list a cell. It puts first the defences that do something else too.
    _tally(work, 1 - attacker, 2, 4)
    _tally(work, attacker, 3, 3)
    _tally(work, attacker, 2, 2)
    return _list_tallied(work, _FOUR, ply)


@kernel(numba.int64(_WORK, numba.from_dtype(ENTRY)[::1], numba.int64, numba.int64, numba.int64, numba.int64))
def prove(work: Record, table: Any, attacker: int, mover: int, depth: int, ply: int) -> int:
    """Whether the attacker wins with at most `depth` threats. Forced blocks are free. A win sets `work.best`."""
    work.nodes += 1
    if work.nodes > work.most_nodes or ply == _MOST_PLIES:
        return UNKNOWN
    attacking = mover == attacker
    success = WON if attacking else FAILED
    if list_gaps(work, mover, 4, ply):
        work.best = work.moves[ply, 0]
        return success
    count, onward = list_gaps(work, 1 - mover, 4, ply), depth
    if count > 1:
        return -success

    key = work.key ^ (2 * attacker + mover)
    entry = table[key & len(table) - 1]
    if ply and entry.key == key and (entry.result == FAILED or (entry.depth - depth) * (entry.result or -1) <= 0):
        return int(entry.result)

    result = -success
    if not count and attacking:
        if not depth:
            return UNKNOWN
        count, onward = _list_attacks(work, attacker, depth > 1, ply), depth - 1
        result = FAILED if depth > 1 else UNKNOWN
    elif not count:
        if work.open[attacker, 3] < 2 or _has_three(work, mover, ply):
            return FAILED
        count = list_defences(work, attacker, ply)
        if count == NO_THREAT or not depth:
            return FAILED if count == NO_THREAT else UNKNOWN

    for index in range(count):
        cell = work.moves[ply, index]
        put(work, cell, mover, 1)
        found = prove(work, table, attacker, 1 - mover, onward, ply + 1)
        put(work, cell, mover, -1)
        if found != -success:
            result, work.best = found, cell
            if found == success or not attacking:
                break
    if work.nodes <= work.most_nodes:
        entry.key, entry.result, entry.depth = key, result, depth
    return result
