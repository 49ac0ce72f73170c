"""Finding a game's costliest moves.

The game is read backwards, so that each position is judged knowing how the move played there turned out. Where the
engine prefers another, the position after that one is searched too: a move that only looks better is no evidence.
"""

from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

from bot.games.contract import Judgement, Seat
from bot.referee.history import Line
from bot.storage.models.club import Mistake, Review

LEAST_COST = 0.08
MISTAKES_A_SIDE = 3

Judge = Callable[[Any], Awaitable[Judgement]]


async def review(line: Line, judge: Judge) -> Review:
    """`judge` is given a view, at most twice for each move."""
    rules = line.game.rules

    async def chance(state: Any, seat: Seat) -> float:
        if outcome := rules.outcome(state):
            return 0.5 if outcome.winner is None else float(outcome.winner == seat)
        (mover,) = rules.to_move(state)
        return _for(seat, mover, (await judge(rules.view(state, mover))).chance)

    chances, mistakes = [await chance(line.state(-1), 0)], []
    for made, (seat, played) in reversed(list(enumerate(line.moves))):
        state, after = line.state(made), _for(seat, 0, chances[-1])
        better, before = await judge(rules.view(state, seat))
        if better != played and before >= after + LEAST_COST:
            before = await chance(rules.apply(state, seat, better, Random()), seat)
        before = after if better == played else max(before, after)
        if before >= after + LEAST_COST:
            mistakes.append(Mistake(made + 1, seat, played, better, round(before, 3), round(after, 3)))
        chances.append(_for(0, seat, before))
    mistakes.sort(key=lambda mistake: mistake.after - mistake.before)
    worst = [each for seat in (0, 1) for each in [each for each in mistakes if each.seat == seat][:MISTAKES_A_SIDE]]
    return Review(tuple(round(each, 3) for each in reversed(chances)), tuple(sorted(worst, key=mistakes.index)))


def _for(seat: Seat, whose: Seat, chance: float) -> float:
    return chance if seat == whose else 1 - chance
