"""Threat search: wins by continuous fours, which leave the defender one reply each, so that it can go deep."""

import numba
import numpy as np

from bot.games.gomoku.patterns import MAKES_FIVE, MAKES_FOUR, MAKES_OPEN_FOUR
from bot.games.gomoku.position import ONE, find, is_allowed, making, place, take_back, visit, ways
from bot.games.gomoku.work import CELLS, NOWHERE, WHITE, WORD, WORDS, WORK_TYPE, as_byte, as_int
from bot.games.native import Record, kernel, trailing_zeros

WIN = 20_000
"""A win scores this, less the number of stones on the board when it comes."""
CERTAIN = WIN - 2 * CELLS
_QUICK_NODES, _THOROUGH_NODES = 40, 2000
"""A crowded board has so many orders of pointless fours that an attack must be cut short."""
_LONGEST_ATTACK = 16


@kernel(inline=True)
def decided(work: Record) -> int:
    """The mover's score if a five or an open four settles the game, and otherwise 0."""
    side, stones = work.stones & 1, int(work.stones)
    if ways(work, side, MAKES_FIVE):
        return WIN - stones - 1
    fives = ways(work, 1 - side, MAKES_FIVE)
    if fives:
        return stones + 2 - WIN if fives > 1 or not is_allowed(work, find(work, 1 - side, MAKES_FIVE)) else 0
    return WIN - stones - 3 if ways(work, side, MAKES_OPEN_FOUR) else 0


@kernel(numba.int64(WORK_TYPE, numba.int64, numba.int64, numba.int64))
def _attack(work: Record, fours_left: int, least: int, last: int) -> int:
    """The mover's score if fours alone win, and otherwise 0. The game must not be `decided`.

    It tries those that make at least so much of a threat: in line with the `last`, unless that is `NOWHERE`. The first
    move of a win is left in `work.attack`.
    """
    side = work.stones & 1
    block, checked = find(work, 1 - side, MAKES_FIVE), ways(work, 1 - side, MAKES_FIVE) > 0
    for word in range(WORDS):
        spots = making(work, side, MAKES_FOUR if checked else least, word)
        if checked:
            spots &= ONE << np.uint64(block % WORD) if block // WORD == word else np.uint64(0)
        elif last != NOWHERE:
            spots &= work.in_line[last, word]
        while spots and work.nodes < work.attack_limit:
            visit(work)
            spot = as_byte(word * WORD + trailing_zeros(spots))
            place(work, spot)
            score = -decided(work)
            if score == 0:
                place(work, as_byte(find(work, side, MAKES_FIVE)))
                score = decided(work)
                if score == 0 and fours_left > 1:
                    anywhere = checked or (last == NOWHERE and least == MAKES_FOUR)
                    score = _attack(work, fours_left - 1, least, NOWHERE if anywhere else spot)
                take_back(work)
            take_back(work)
            if score > 0:
                work.attack = spot
                return score
            spots &= spots - ONE
    return 0


@kernel(inline=True)
def quick_win(work: Record) -> int:
    """The mover's score if it wins by fours that each prepare the next, and otherwise 0."""
    least = MAKES_FOUR if work.renju and work.stones & 1 == WHITE else MAKES_FOUR + 1
    if not ways(work, work.stones & 1, least):
        return 0
    work.attack_limit = work.nodes + _QUICK_NODES
    return _attack(work, as_int(_LONGEST_ATTACK), least, as_int(NOWHERE))


@kernel()
def thorough_win(work: Record) -> int:
    """As `quick_win`, but it goes on to try every four in every order, the shortest attacks first."""
    score = quick_win(work)
    work.attack_limit = work.nodes + _THOROUGH_NODES
    for fours in range(1, _LONGEST_ATTACK):
        before = work.nodes
        score = score or _attack(work, fours, as_int(MAKES_FOUR), as_int(NOWHERE))
        if work.nodes - before < fours:
            break
    return score
