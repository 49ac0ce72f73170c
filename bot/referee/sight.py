"""A match as one viewer may know it."""

from dataclasses import dataclass
from typing import Any

from bot.games.registry import GAMES, AnyGame
from bot.storage.models import Match


@dataclass(frozen=True)
class Sight:
    match: Match
    view: Any
    twin: Match | None = None

    @property
    def game(self) -> AnyGame:
        return GAMES[self.match.game]
