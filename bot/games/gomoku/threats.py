"""Threat search: wins by continuous fours and threes, which leave the defender so few replies that it can go deep."""

import numba

from bot.games.gomoku.moves import NO_MOVE, SPOT_BITS, find, list_attacks, list_moves
from bot.games.gomoku.patterns import MAKES_FIVE, MAKES_FOUR, MAKES_FOUR_AND_THREE, MAKES_OPEN_FOUR, MAKES_THREE
from bot.games.gomoku.position import CELLS, WORK_TYPE, place, take_back, visit, ways
from bot.games.kernels import take_best
from bot.games.native import Record, is_raised, kernel

WIN = 20_000
"""A win scores this, less the number of stones on the board when it comes."""
CERTAIN = WIN - 2 * CELLS
_LONGEST_ATTACK = 12
_NODES, _MORE_FOR_EACH_THREE = 100, 400
"""A crowded board has so many orders of pointless fours that an attack must be cut short."""


@kernel(inline=True)
def decided(work: Record) -> int:
    """The mover's score if a five or an open four settles the game, and otherwise 0."""
    side, stones = work.stones & 1, int(work.stones)
    if ways(work, side, MAKES_FIVE):
        return WIN - stones - 1
    if ways(work, 1 - side, MAKES_FIVE):
        return stones + 2 - WIN if ways(work, 1 - side, MAKES_FIVE) > 1 else 0
    return WIN - stones - 3 if ways(work, side, MAKES_OPEN_FOUR) else 0


@kernel(numba.int64(WORK_TYPE, numba.int64, numba.int64, numba.boolean))
def _attack(work: Record, moves_left: int, threes_left: int, anywhere: bool) -> int:
    """The mover's score if threats alone win, and otherwise 0. After the first, each is in line with the one before."""
    visit(work)
    side, verdict = work.stones & 1, decided(work)
    if verdict or moves_left == 0 or work.nodes > work.attack_limit or is_raised(work.stop):
        return max(verdict, 0)
    blocking = ways(work, 1 - side, MAKES_FIVE) > 0
    if blocking:
        work.moves[work.stones, 0], count = find(work, 1 - side, MAKES_FIVE), 1
    elif threes_left and not ways(work, 1 - side, MAKES_OPEN_FOUR):
        count = list_attacks(work, MAKES_THREE, anywhere)
    elif ways(work, side, MAKES_FOUR) or ways(work, side, MAKES_FOUR_AND_THREE):
        count = list_attacks(work, MAKES_FOUR, anywhere)
    else:
        return 0

    for index in range(count):
        place(work, take_best(work.moves[work.stones], index, count, SPOT_BITS))
        score, four = -decided(work), ways(work, side, MAKES_FIVE) > 0
        if score == 0 and (four or (ways(work, side, MAKES_OPEN_FOUR) > 0 and (blocking or threes_left > 0))):
            score, defences = WIN, list_moves(work, NO_MOVE)
            threes = threes_left if four or blocking else threes_left - 1
            for defence in range(defences):
                place(work, take_best(work.moves[work.stones], defence, defences, SPOT_BITS))
                score = min(score, _attack(work, moves_left - 1, threes, blocking))
                take_back(work)
                if score == 0:
                    break
        take_back(work)
        if score > 0 or work.nodes > work.attack_limit:
            return max(score, 0)
    return 0


@kernel(numba.int64(WORK_TYPE, numba.int64))
def forced_win(work: Record, threes: int) -> int:
    """The mover's score if it finds a win by fours and at most so many threes, and otherwise 0."""
    work.attack_limit = work.nodes + _NODES + _MORE_FOR_EACH_THREE * threes
    return _attack(work, _LONGEST_ATTACK, threes, True)
