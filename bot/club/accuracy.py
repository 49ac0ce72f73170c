"""How well a side played, from what each of its moves cost it."""

import math
from collections.abc import Sequence
from statistics import fmean, harmonic_mean

from bot.games.contract import Move, Seat
from bot.storage.models.club import Review

_DECAY = 4.354
"""As on lichess: a move that costs ten points of chance scores about 64%, and one that costs fifty under 10%."""
_LEAST_SCORE = 0.1
"""In the harmonic mean, which a single zero would bring to zero."""


def cost(review: Review, number: int, seat: Seat) -> float:
    """How much of its chance `seat` lost by the move of that number."""
    lost = review.chances[number - 1] - review.chances[number]
    return max(0.0, -lost if seat else lost)


def of_seat(review: Review, moves: Sequence[tuple[Seat, Move]], seat: Seat) -> float | None:
    """From 0 to 1, or None if it made no move. The harmonic mean keeps many easy moves from hiding a blunder."""
    costs = [cost(review, number, seat) for number, (mover, _move) in enumerate(moves, start=1) if mover == seat]
    scores = [(math.exp(-_DECAY * each) - math.exp(-_DECAY)) / (1 - math.exp(-_DECAY)) for each in costs]
    return (fmean(scores) + harmonic_mean([max(each, _LEAST_SCORE) for each in scores])) / 2 if scores else None
