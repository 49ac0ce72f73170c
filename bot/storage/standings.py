"""The values that tables and statistics are made of."""

from dataclasses import dataclass
from enum import StrEnum

from bot.storage.models import Player

PROVISIONAL_GAMES = 10
_FIRST_MU, _FIRST_SIGMA = 25, 25 / 3
_FIRST_RATING, _POINTS_A_MU = 1500, 30


class Fate(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


@dataclass(frozen=True)
class Skill:
    """OpenSkill's estimate of one player at one game, and its uncertainty."""

    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA
    games: int = 0

    @property
    def rating(self) -> int:
        return round(_FIRST_RATING + _POINTS_A_MU * (self.mu - _FIRST_MU))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(frozen=True)
class Played:
    """One of a player's finished games."""

    game: str
    fate: Fate
    at: float
    level: int | None
    against_person: bool
    opponent: Player | None
    """None too for someone who must not be named in the chat that asks."""


@dataclass(frozen=True)
class Career:
    """A player's results at one game."""

    with_people: dict[Fate, int]
    alone: dict[Fate, int]
    """Against the computer, or at a puzzle."""
    best_level: int | None
    skill: Skill


@dataclass(frozen=True)
class Solver:
    """A line in the table of a daily puzzle."""

    player: Player
    size: int
    taps: int
