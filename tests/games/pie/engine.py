"""The computer's Pie. Level 1 swaps whenever it may, and otherwise takes the first free cell. Level 2 is perfect."""

from functools import cache

from bot.games.contract import Judgement
from tests.games.pie import rules


def needs_warming(level):
    return False


def choose(view, level, seconds, rng):
    if level == 1:
        return rules.SWAP if view.can_swap else rules.legal_moves(view, view.turn)[0]
    return judge(view, seconds).best


def advise(view, seconds, rng):
    return [judge(view, seconds).best]


def judge(view, seconds):
    return rank(view, seconds, 1)[0]


def rank(view, seconds, count):
    """Of moves that are equally good it prefers the last, which is the swap if that is allowed."""
    judged = [Judgement(move, _chance_after(view, move)) for move in reversed(rules.legal_moves(view, view.turn))]
    return sorted(judged, key=lambda each: -each.chance)[:count]


def _chance_after(view, move):
    after = rules.apply(view, view.turn, move, None)
    if ended := rules.outcome(after):
        return 0.5 if ended.winner is None else 1
    # The order of a side's stones changes nothing, so one order stands for all.
    stones = list(after.stones)
    stones[::2], stones[1::2] = sorted(stones[::2]), sorted(stones[1::2])
    return 1 - _chance(rules.Position(tuple(stones), after.swapped))


@cache
def _chance(view):
    return judge(view, 0).chance
