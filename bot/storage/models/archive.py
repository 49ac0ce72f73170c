"""A part of one player's list of games."""

from dataclasses import dataclass

from bot.match.model import Match

NOBODY = 0
"""The opponent's id in a puzzle, or in a game with the computer."""


@dataclass(frozen=True)
class Selection:
    """Each filter lets everything through while it is None."""

    player_id: int
    chat_id: int | None = None
    game: str | None = None
    opponent_id: int | None = None
    before: int | None = None
    after: int | None = None
    """A page begins next to the match with one of these ids, so that no new game shifts it."""


@dataclass(frozen=True)
class Listed:
    match: Match
    twin: Match | None
    begun_at: float


@dataclass(frozen=True)
class ArchivePage:
    games: list[Listed]
    """The newest first."""
    has_newer: bool
    has_older: bool
