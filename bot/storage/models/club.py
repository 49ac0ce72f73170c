"""Results, ratings, records and reviews: what is known about matches once they are over."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

from bot.games.contract import Move, Options, Seat
from bot.match.model import Player

PROVISIONAL_GAMES = 10
_ESTIMATE_SIGMA = 5
WORST_A_SIDE = 3
_FIRST_MU, _FIRST_SIGMA = 25, 25 / 3
_FIRST_RATING, POINTS_A_MU = 1500, 30

Score = TypeVar("Score")


class PlayerResult(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


@dataclass(frozen=True)
class Skill:
    """OpenSkill's estimate of one player at one game, and its uncertainty."""

    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA
    games: int = 0

    @classmethod
    def estimated(cls, rating: int) -> "Skill":
        """For a tactic, whose first rating is better than a guess."""
        return cls(_FIRST_MU + (rating - _FIRST_RATING) / POINTS_A_MU, _ESTIMATE_SIGMA)

    @property
    def rating(self) -> int:
        return round(_FIRST_RATING + POINTS_A_MU * (self.mu - _FIRST_MU))

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


@dataclass(frozen=True)
class Played:
    """One of a player's finished games."""

    game: str
    result: PlayerResult
    at: float
    level: int | None
    against_person: bool
    opponent: Player | None
    """None too for someone who must not be named in the chat that asks."""


@dataclass(frozen=True)
class Career:
    """A player's results at one game."""

    with_people: dict[PlayerResult, int]
    alone: dict[PlayerResult, int]
    """Against the computer, or at a puzzle."""
    best_level: int | None
    skill: Skill


@dataclass(frozen=True)
class Solver:
    """A line in the table of a daily puzzle."""

    player: Player
    size: int
    taps: int


class Ranked(NamedTuple, Generic[Score]):
    """A row of a table. Equal scores share a rank."""

    rank: int
    player: Player
    score: Score


class WorldPlace(NamedTuple):
    rank: int
    solvers: int


@dataclass(frozen=True)
class DailyStanding:
    """A player's streak of daily puzzles, and a chat's table for one of them."""

    streak: int
    table: list[Solver]
    place: WorldPlace | None = None


@dataclass(frozen=True)
class Record:
    game: str
    options: Options
    score: int
    holder: Player
    own: Ranked[int] | None = None
    """In a chat's table: the best there of whoever asks, unless they hold the record."""


class Unrated(StrEnum):
    EARLY = "early"
    INVITED = "invited"
    TOO_MANY = "too many"
    AGREED = "agreed"


@dataclass(frozen=True)
class RatingChange:
    rating: int
    gain: int
    provisional: bool


@dataclass(frozen=True)
class Tally:
    """How two people stood after a game. Pairs go by seat; in a duel, the match's own player is first."""

    wins: tuple[int, int]
    draws: int
    changes: tuple[RatingChange, ...] = ()
    unrated: Unrated | None = None


@dataclass(frozen=True)
class Summary:
    """What a match's result meant for its players, to show on its final board."""

    tally: Tally | None = None
    player_record: bool = False
    chat_record: bool = False
    late: bool = False
    """Whether a daily puzzle was solved after its solution was out."""
    rating: RatingChange | None = None
    """The player's, after a tactic."""


@dataclass(frozen=True)
class Mistake:
    number: int
    """Of the move, from 1."""
    seat: Seat
    played: Move
    better: Move
    before: float
    after: float
    """The mover's chance."""


@dataclass(frozen=True)
class Review:
    chances: tuple[float, ...]
    """The first seat's, at the start and after each move. Only what is certain is 0 or 1."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
    best: tuple[Move, ...] = ()
    """For each move, a better one, or else the move itself. Empty in a review that kept only three mistakes a side."""

    def mistake_at(self, number: int) -> Mistake | None:
        return next((mistake for mistake in self.mistakes if mistake.number == number), None)

    def worst_of(self, seat: Seat) -> list[Mistake]:
        """Its few costliest mistakes in the order of play, always with the last that began a forced loss."""
        own = [mistake for mistake in self.mistakes if mistake.seat == seat]
        fatal = max((each for each in own if each.after == 0), key=lambda each: each.number, default=None)
        return sorted(sorted(own, key=lambda each: each != fatal)[:WORST_A_SIDE], key=lambda each: each.number)


@dataclass(frozen=True)
class ReviewData:
    """What a review or a replay of a finished match shows."""

    views: tuple[Any, ...]
    """A replay's frames, or the one position that a review has been turned to."""
    transcript: str = ""
    review: Review | None = None
    moves: tuple[tuple[Seat, Move], ...] = ()
    """Of a game's review."""
    involved: bool = True
    """Whether the review is for one of the game's players or its host, and not an onlooker."""
