"""Compiled functions that more than one engine uses."""

import numpy as np

from bot.games.native import Bits, Record, kernel

_MULTIPLIER, _INCREMENT = np.uint64(6364136223846793005), np.uint64(1442695040888963407)
_HALF_WORD = 32


@kernel(inline=True)
def take_best(moves: Record, index: int, count: int, cell_bits: int) -> int:
    """Bring the best of the moves not yet tried to `index`, and return its cell.

    A move is kept as one number: its cell in the lowest `cell_bits`, and its rating above them. There are at most 256.
    """
    best, where = moves[index], index
    for other in range(index + 1, count):
        if moves[np.uint8(other)] > best:
            best, where = moves[np.uint8(other)], other
    moves[where], moves[index] = moves[index], best
    return int(best & (1 << cell_bits) - 1)


@kernel(inline=True)
def next_random(state: Bits) -> Bits:
    """The next state of Knuth's linear congruential generator."""
    return state * _MULTIPLIER + _INCREMENT


@kernel(inline=True)
def random_below(state: Bits, limit: int) -> int:
    """A number from 0 to `limit` - 1, drawn from the high half of a generator's state. The low half repeats soon."""
    return int(np.int64(state >> _HALF_WORD) * limit >> _HALF_WORD)
