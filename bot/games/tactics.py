"""What a game provides for `/puzzle`. The code calls these puzzles tactics, since a puzzle is a one-player game."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Protocol, TypeVar

from bot.i18n import Text

State = TypeVar("State")

BUNDLE = "tactics.txt"
"""In a game's folder. It has a `Problem` on each line."""


class Goal(StrEnum):
    WIN = "win"
    HOLD = "hold"
    """Avoid a loss."""


@dataclass(frozen=True)
class Problem:
    """A position in which the side to move has been proved to reach a goal."""

    code: str
    """The position, as its game's `read` takes it. It also tells one problem from another."""
    goal: Goal
    rating: int
    """Estimated from its depth and width."""
    solution: tuple[str, ...]
    """The best moves of both sides."""

    def __str__(self) -> str:
        return " ".join([self.code, self.goal, str(self.rating), *self.solution])

    @classmethod
    def parse(cls, line: str) -> "Problem":
        code, goal, rating, *solution = line.split()
        return cls(code, Goal(goal), int(rating), tuple(solution))


class Finding(StrEnum):
    """What a move does for its player."""

    RIGHT = "right"
    """The goal can still be reached."""
    SOLVES = "solves"
    LOSES = "loses"
    DRAWS = "draws"
    LETS_GO = "lets go"
    """No forced win is left."""
    UNCLEAR = "unclear"
    """The search ran out before it proved anything."""

    @property
    def is_wrong(self) -> bool:
        return self in (Finding.LOSES, Finding.DRAWS, Finding.LETS_GO)


@dataclass(frozen=True)
class Verdict:
    finding: Finding
    line: tuple[str, ...] = ()
    """Best play after the move. After a right one it includes the player's next move, if the game lasts so long."""
    score: str = ""
    """At the end of the line, for a game that has one."""


class Tactics(Protocol[State]):
    """A game's `tactics` module. Importing it is quick. All but `read` search, so they run in a thread."""

    GOALS: Mapping[Goal, Text]

    def warm_up(self) -> None:
        """Compile what the searches need, or load it from the cache."""

    def read(self, code: str) -> State: ...

    def find(self, state: State) -> Problem | None:
        """The problem that a position of a game poses, if it has one clearly best line."""

    def missed(self, state: State, move: str) -> Problem | None:
        """The problem that a player got wrong by making this move in a game, if they did."""

    def judge(self, state: State, move: str, goal: Goal) -> Verdict:
        """`move` is legal, and `goal` could be reached before it."""


@cache
def bundled(game: str) -> tuple[Problem, ...]:
    return tuple(map(Problem.parse, files("bot.games").joinpath(game, BUNDLE).read_text().splitlines()))
