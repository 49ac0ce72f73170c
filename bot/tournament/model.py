"""A tournament, its terms and its entrants."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bot.games.contract import Options
from bot.match.model import Player
from bot.match.timing import DAY, MINUTE, TimeControl
from bot.tournament.pairings import Format, Pairing
from bot.tournament.standings import Standing, standings

HOUR = 60 * MINUTE
MOST_PLAYERS = 256
LENGTHS = {
    Format.ARENA: range(5 * MINUTE, 3 * HOUR + 1),
    Format.SWISS: range(1, 16),
    Format.LEAGUE: range(HOUR, 14 * DAY + 1),
}
"""What `Terms.length` may be."""
LONGEST_WAIT = 14 * DAY
"""One that has not started so long after it was opened is cancelled."""
COUNTDOWN = 3 * HOUR
"""A moment that is nearer than this is also shown as the minutes left."""


@dataclass(frozen=True)
class Terms:
    game: str
    options: Options
    format: Format
    clock: TimeControl | None
    """None in a league, whose games are slow."""
    length: int
    """The seconds of an arena, the rounds of a Swiss, or the seconds of each round of a league."""
    rated: bool = True


class Stage(StrEnum):
    OPEN = "open"
    PLAYING = "playing"
    BREAK = "break"
    """Before a round."""
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True)
class Tournament:
    id: int
    message_id: int
    """Of its stored message, which also says which chat it is in."""
    organiser_id: int
    terms: Terms
    own_boards: bool
    """Whether its games are drawn in the players' private chats."""
    opened_at: float
    deadline: float | None = None
    """When the stage ends: the start, the end of an arena, of a break, or of a league's round."""
    stage: Stage = Stage.OPEN
    round: int = 0
    rounds: int = 0
    stale: bool = False
    """Whether its message is out of date, and waits only because it was drawn a moment ago."""
    drawn_at: float = 0

    @property
    def over(self) -> bool:
        return self.stage in (Stage.FINISHED, Stage.CANCELLED)


class Presence(StrEnum):
    GUEST = "guest"
    """Not entered. They have pressed one of its buttons in the group, and so may follow it in private."""
    PLAYING = "playing"
    PAUSED = "paused"
    ABSENT = "absent"
    """Paused for having missed a game."""
    REMOVED = "removed"


@dataclass(frozen=True)
class Entrant:
    player: Player
    presence: Presence
    seed: int
    """From 0: the order of joining, and once it has started, of rating."""
    free_at: float = 0
    """When they could first be paired again."""


@dataclass(frozen=True)
class TournamentView:
    """All that is known of a tournament."""

    tournament: Tournament
    entrants: dict[int, Entrant]
    """By player's id, in the order of their seeds. Guests are left out."""
    pairings: Sequence[Pairing]

    @cached_property
    def standings(self) -> list[Standing]:
        removed = {player for player, entrant in self.entrants.items() if entrant.presence is Presence.REMOVED}
        return standings(self.tournament.terms.format, list(self.entrants), self.pairings, removed)

    @property
    def present(self) -> list[int]:
        return [player for player, entrant in self.entrants.items() if entrant.presence is Presence.PLAYING]

    @cached_property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.verdict is None]

    def game_of(self, player_id: int) -> Pairing | None:
        """The one that they are playing."""
        return next((pairing for pairing in self.undecided if player_id in pairing.players), None)
