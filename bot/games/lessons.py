"""What a game provides for `/learn`: a few small positions, with one idea each."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.i18n import Text

State = TypeVar("State")


@dataclass(frozen=True)
class Lesson(Generic[State]):
    """The learner has seat 0 and makes every move, so the turn must stay theirs until the last."""

    size: int
    start: State
    task: Text
    solution: tuple[str, ...]
    """It gives the hints. The lesson is over after so many moves."""
    wrong: Text | None
    """Said of a legal move that is not right, which is then not made. With None any is, until the game is over."""
    moral: Text
    """Said at the end."""
    as_good: tuple[str, ...] = ()
    """Right moves that are not in the solution."""

    def why_wrong(self, move: str) -> Text | None:
        return None if move in (*self.solution, *self.as_good) else self.wrong

    def is_over_after(self, moves: int) -> bool:
        return self.wrong is not None and moves >= len(self.solution)
