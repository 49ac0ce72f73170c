"""A Gomoku position for the search: what a stone would make on each cell, kept up to date stone by stone.

Renju's forbidden cells are found here, and count as no threat of black's, so the search needs to know little of them.
"""

from typing import Any

import numba
import numpy as np

from bot.games.gomoku.patterns import MAKES_FIVE, MAKES_FOUL, MAKES_FOUR, MAKES_OPEN_FOUR, MAKES_THREE, REACH
from bot.games.gomoku.vectors import at_least, load, only, saturated_sum, store
from bot.games.gomoku.work import (
    AXES,
    BLACK,
    CELLS,
    EMPTY_WINDOWS,
    NOWHERE,
    SLOT_BITS,
    SPOTS,
    WHITE,
    WHOLE_BOARD,
    WORD,
    WORDS,
    WORK_TYPE,
    as_byte,
    as_int,
)
from bot.games.native import Bits, Record, kernel, popcount, trailing_zeros

ONE = np.uint64(1)
KEYS = np.random.default_rng(0).integers(2**64, size=(2, SPOTS), dtype=np.uint64)


@kernel(inline=True)
def holds(spots: Any, spot: int) -> bool:
    return bool(spots[as_byte(spot) >> 6] >> np.uint64(spot & WORD - 1) & ONE)


@kernel(inline=True)
def _read(work: Record, slot: Any, window: Any) -> None:
    reading = work.readings[window]
    work.windows[slot], work.kinds[slot] = window, reading >> 16
    work.line_threats[BLACK, slot], work.line_threats[WHITE, slot] = reading, reading >> 8


@kernel()
def toggle(work: Record, spot: Any, change: int) -> None:
    """Update the lines through `spot`. A black stone's change is 1 and a white's 2; the negative lifts it."""
    work.free[spot >> 6] ^= ONE << np.uint64(spot & WORD - 1)
    work.colours[spot] += change
    for index in range(work.reach):
        neighbour = work.neighbours[spot, as_byte(index)]
        slot = np.uint16(neighbour & (1 << SLOT_BITS) - 1)
        _read(work, slot, np.uint32(work.windows[slot] + change * as_int(neighbour >> SLOT_BITS)))


@kernel(inline=True)
def _makes_five(work: Record, spot: Any) -> bool:
    found = False
    for axis in range(AXES):
        found |= work.line_threats[BLACK, axis * SPOTS + spot] == MAKES_FIVE
    return found


@kernel(numba.boolean(WORK_TYPE, numba.uint8))
def _is_forbidden(work: Record, spot: Any) -> bool:
    """Whether Renju forbids black this free cell. A three counts only if black may make an open four of it."""
    if _makes_five(work, spot):
        return False
    threes = fours = 0
    for axis in range(AXES):
        threat = work.line_threats[BLACK, axis * SPOTS + spot]
        threes += threat == MAKES_THREE
        fours += 2 if threat == MAKES_FOUL else threat >= MAKES_FOUR
    if fours > 1 or threes < 2:
        return fours > 1
    threes = 0
    toggle(work, spot, as_int(1))
    for axis in range(AXES):
        for half in range(2 if work.line_threats[BLACK, axis * SPOTS + spot] == MAKES_THREE else 0):
            # An open four is unbroken, so its last stone goes on the first free cell to one side.
            for distance in range(REACH):
                slot = work.neighbours[spot, (distance * AXES + axis) * 2 + half] & (1 << SLOT_BITS) - 1
                if work.colours[slot % SPOTS] != 1 + BLACK:
                    break
            end = as_byte(slot % SPOTS)
            opens = holds(work.free, end) and work.line_threats[BLACK, slot] == MAKES_OPEN_FOUR
            if opens and not _makes_five(work, end) and not _is_forbidden(work, end):
                threes += 1
                break
    toggle(work, spot, as_int(-1))
    return threes > 1


@kernel(inline=True)
def making(work: Record, side: int, least: int, word: int) -> Bits:
    """One word of the set of cells where `side` would make at least this threat."""
    return at_least(load(work.threats, (2 * work.stones + side) * WORDS + word, WORD), least)


@kernel(inline=True)
def ways(work: Record, side: int, least: int) -> int:
    """On how many cells `side` would make at least this threat."""
    count = 0
    for word in range(WORDS):
        count += popcount(making(work, side, least, word))
    return count


@kernel(inline=True)
def find(work: Record, side: int, least: int) -> int:
    """A cell where `side` would make at least this threat, or else `NOWHERE`."""
    spot = NOWHERE
    for word in range(WORDS):
        found = making(work, side, least, word)
        spot = word * WORD + trailing_zeros(found) if found else spot
    return spot


@kernel(inline=True)
def allowed(work: Record, word: int) -> Bits:
    """One word of the set of cells that the mover may play."""
    return work.free[word] if work.stones & 1 else work.free[word] & ~work.forbidden[as_byte(work.stones), word]


@kernel(inline=True)
def is_allowed(work: Record, spot: int) -> bool:
    return bool(allowed(work, as_byte(spot) >> 6) >> np.uint64(spot & WORD - 1) & ONE)


@kernel(inline=True)
def _survey(work: Record) -> None:
    """Add up each free cell's threats over its four lines, and strike out those that Renju forbids."""
    stones = as_byte(work.stones)
    for side in range(2):
        for word in range(WORDS):
            total = load(work.line_threats, side * AXES * WORDS + word, WORD)
            for axis in range(1, AXES):
                total = saturated_sum(total, load(work.line_threats, (side * AXES + axis) * WORDS + word, WORD))
            store(work.threats, (2 * stones + side) * WORDS + word, only(total, work.free[word]))
    for word in range(WORDS if work.renju else 0):
        suspects, forbidden = making(work, BLACK, 2 * MAKES_THREE, word), np.uint64(0)
        while suspects:
            spot = as_byte(word * WORD + trailing_zeros(suspects))
            if _is_forbidden(work, spot):
                forbidden |= ONE << np.uint64(spot & WORD - 1)
                work.threats[stones, BLACK, spot] = 0
            suspects &= suspects - ONE
        work.forbidden[stones, word] = forbidden


@kernel()
def place(work: Record, spot: Any) -> None:
    stones, side = as_byte(work.stones), work.stones & 1
    work.key ^= KEYS[side, spot]
    toggle(work, spot, 1 + side)
    for word in range(WORDS):
        work.near[stones + 1, word] = work.near[stones, word] | work.around[spot, word]
    work.played[stones] = spot
    work.stones += 1
    _survey(work)


@kernel(inline=True)
def take_back(work: Record) -> None:
    work.stones -= 1
    spot, side = work.played[as_byte(work.stones)], work.stones & 1
    work.key ^= KEYS[side, spot]
    toggle(work, spot, -1 - side)


@kernel(inline=True)
def clear(work: Record) -> None:
    work.stones, work.key = 0, KEYS[BLACK, CELLS + work.rule]
    for word in range(WORDS):
        work.free[word] = WHOLE_BOARD[word]
    for spot in range(SPOTS):
        work.colours[spot] = 0
    for slot in range(AXES * SPOTS):
        _read(work, slot, EMPTY_WINDOWS[slot])
    _survey(work)


@kernel(numba.void(WORK_TYPE, numba.uint8[::1]))
def set_up(work: Record, spots: Any) -> None:
    """Clear the board and play these, black first. The record must have a rule."""
    clear(work)
    for spot in spots:
        place(work, spot)


@kernel(inline=True)
def played_before(work: Record, plies: int) -> int:
    """The spot that was played so many plies ago, or else `NOWHERE`."""
    return int(work.played[as_byte(work.stones - plies)]) if work.stones >= plies else NOWHERE


@kernel(inline=True)
def visit(work: Record) -> None:
    work.nodes += 1
    if work.nodes == work.node_limit:
        work.stop[0] = 1
