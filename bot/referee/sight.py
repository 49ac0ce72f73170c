"""A match as one viewer may know it."""

from dataclasses import dataclass
from typing import Any

from bot.games.registry import GAMES, AnyGame
from bot.storage.models import Match, Review
from bot.storage.standings import Solver


@dataclass(frozen=True)
class Sight:
    match: Match
    view: Any
    twin: Match | None = None

    @property
    def game(self) -> AnyGame:
        return GAMES[self.match.game]


@dataclass(frozen=True)
class Study:
    """A finished match, looked back on."""

    views: tuple[Any, ...]
    """A replay's frames, or the one position that a review has been turned to."""
    transcript: str = ""
    review: Review | None = None


@dataclass(frozen=True)
class DailyStanding:
    streak: int
    table: list[Solver]
