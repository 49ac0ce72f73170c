"""The evaluation and the policy: a small network that is brought up to date only where the board has changed.

Each kind of line has a learnt vector. A free cell's vector is the sum of its four lines', with negative lanes cleared,
and the cells' vectors are added up over the board. Two layers turn that sum into the mover's score. The first also
gives a vector that rates each cell, as their dot product. `training/gomoku.py` learns it from the engine's own games.
"""

import numpy as np

from bot.games.gomoku.position import ONE, holds
from bot.games.gomoku.vectors import (
    Vector,
    add,
    convert,
    differ,
    dot,
    load,
    maximum,
    multiply,
    square_root,
    store,
    subtract,
    transform,
)
from bot.games.gomoku.work import AXES, HIDDEN, LAST, LOGIT, SPOTS, UNIT, WIDTH, WORD, WORDS, as_byte
from bot.games.native import Record, kernel, trailing_zeros

MOST_LIKELY = 15 * LOGIT


@kernel()
def _refresh(work: Record) -> None:
    """Bring the cells' vectors, their sum and the first layer up to date."""
    pooled = load(work.pooled, 0, WIDTH)
    for word in range(WORDS):
        changed = np.uint64(0)
        for axis in range(AXES):
            kinds = load(work.kinds, axis * WORDS + word, WORD)
            changed |= differ(kinds, load(work.seen_kinds, axis * WORDS + word, WORD))
            store(work.seen_kinds, axis * WORDS + word, kinds)
        changed = changed & work.free[word] | work.free[word] ^ work.seen_free[word]
        work.seen_free[word] = work.free[word]
        while changed:
            spot = as_byte(word * WORD + trailing_zeros(changed))
            vector = load(work.line_vectors, work.kinds[spot], WIDTH)
            for axis in range(1, AXES):
                vector = add(vector, load(work.line_vectors, work.kinds[axis * SPOTS + spot], WIDTH))
            vector = multiply(maximum(vector, 0), holds(work.free, spot))
            pooled = add(pooled, convert(subtract(vector, load(work.cell_vectors, spot, WIDTH)), np.int32))
            store(work.cell_vectors, spot, vector)
            changed &= changed - ONE
    store(work.pooled, 0, pooled)
    store(work.inputs, 0, subtract(square_root(add(multiply(convert(pooled, np.float32), 1 / UNIT), 1)), 1))
    side = work.stones & 1
    hidden = transform(work.inputs, work.first_layer[side], load(work.first_bias, side, HIDDEN))
    store(work.hidden, 0, maximum(hidden, 0))
    work.seen_key = work.key


@kernel(inline=True)
def evaluate(work: Record) -> int:
    """The mover's score."""
    if work.seen_key != work.key:
        _refresh(work)
    last = maximum(transform(work.hidden, work.second_layer, load(work.second_bias, 0, LAST)), 0)
    return max(-MOST_LIKELY, min(int(dot(last, load(work.value, 0, LAST))), MOST_LIKELY))


@kernel(inline=True)
def policy(work: Record) -> Vector:
    """What the mover looks for in a cell, for `rate`."""
    if work.seen_key != work.key:
        _refresh(work)
    side = work.stones & 1
    return convert(transform(work.hidden, work.policy_layer[side], load(work.policy_bias, side, WIDTH)), np.int16)


@kernel(inline=True)
def rate(work: Record, wanted: Vector, spot: int, last: int, previous: int) -> int:
    """A move's rating, given the `policy` and the last two moves."""
    nearness = work.nearness[0, work.apart[last, spot]] + work.nearness[1, work.apart[previous, spot]]
    return int(dot(load(work.cell_vectors, spot, WIDTH), wanted) // UNIT + nearness)
