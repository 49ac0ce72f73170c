"""Judging every move of a game.

The game is read backwards, so that each position is judged knowing how the move played there turned out. Where the
engine prefers another, the position after that one is searched too: a move that only looks better is no evidence.
"""

from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

from bot.games.contract import Judgement, Move, Seat
from bot.games.registry import AnyGame
from bot.referee.history import Line
from bot.storage.models.club import Mistake, Review

LEAST_COST = 0.08
LONG_LOOK, LONG_LOOKS = 6, 4
"""How many times the usual search is spent on finding where a forced loss began, and in how many positions."""

Judge = Callable[[Any, int], Awaitable[Judgement]]
"""It is given a view, and how many times the usual search to spend on it."""


async def review(line: Line, judge: Judge) -> Review:
    """A move is a mistake if it costs enough, or if it turns the game into a forced loss however little was left."""
    rules = line.game.rules

    def is_mistake(before: float, after: float) -> bool:
        return before >= after + LEAST_COST or (line.game.sudden_death and after == 0 < before)

    async def chance(state: Any, seat: Seat, effort: int) -> float:
        if outcome := rules.outcome(state):
            return 0.5 if outcome.winner is None else float(outcome.winner == seat)
        (mover,) = rules.to_move(state)
        return _for(seat, mover, (await judge(rules.view(state, mover), effort)).chance)

    async def improve(state: Any, seat: Seat, played: Move, after: float, effort: int) -> tuple[Judgement, float]:
        """The better move, or else the one played; and the chance that the engine saw before it knew any better."""
        if _only_prepares(line.game, state, seat, played):
            return Judgement(played, after), after
        better, seen = await judge(rules.view(state, seat), effort)
        before = seen
        if better != played and is_mistake(before, after):
            before = await chance(rules.apply(state, seat, better, Random()), seat, effort)
        return Judgement(better, before) if better != played and before > after else Judgement(played, after), seen

    chances, best, mistakes, long_looks = [await chance(line.state(-1), 0, 1)], [], [], LONG_LOOKS
    for made, (seat, played) in reversed(list(enumerate(line.moves))):
        state, after = line.state(made), _for(seat, 0, chances[-1])
        (better, before), seen = await improve(state, seat, played, after, 1)
        if after == 0 and is_mistake(seen, after) and before < LEAST_COST and long_looks:
            long_looks -= 1
            (better, before), _seen = await improve(state, seat, played, after, LONG_LOOK)
        if is_mistake(before, after):
            mistakes.append(Mistake(made + 1, seat, played, better, _rounded(before), _rounded(after)))
        chances.append(_for(0, seat, before))
        best.append(better)
    mistakes.sort(key=lambda mistake: mistake.after - mistake.before)
    return Review(tuple(map(_rounded, reversed(chances))), tuple(mistakes), tuple(reversed(best)))


def _only_prepares(game: AnyGame, state: Any, seat: Seat, move: Move) -> bool:
    """Whether it is a stone of an opening that the same player goes on to finish. Only the last can be unfair."""
    if not (game.is_choosing_sides(game.rules.view(state, seat)) and game.cell_of(move)):
        return False
    return seat in game.rules.to_move(game.rules.apply(state, seat, move, Random()))


def _rounded(chance: float) -> float:
    """Only what is certain is stored as 0 or 1."""
    return chance if chance in (0, 1) else min(max(round(chance, 3), 0.001), 0.999)


def _for(seat: Seat, whose: Seat, chance: float) -> float:
    return chance if seat == whose else 1 - chance
