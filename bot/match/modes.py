"""The kinds of match. Each holds the data that only it needs."""

import datetime
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Discriminator

from bot.games.contract import Move
from bot.games.notation import ClockSetting
from bot.games.tactics import Problem, Verdict


@dataclass(frozen=True)
class Casual:
    """A puzzle, a game against the computer, or one between two people in a group."""

    kind: Literal["casual"] = "casual"


@dataclass(frozen=True)
class Invited:
    """Two people, each with a board in a chat of their own."""

    code: str | None = None
    """What the friend sends to join. A rematch needs none."""
    strangers: bool = False
    """Whether the bot has paired them, from its queue."""
    kind: Literal["invited"] = "invited"


@dataclass(frozen=True)
class Duel:
    """One of two linked matches on the same deal of a puzzle. Fewer moves wins, and a tie goes to the quicker."""

    twin_id: int | None = None
    """The rival's match. None until the challenge is accepted."""
    ended_second: bool = False
    invitation: Invited | None = None
    tournament_id: int | None = None
    kind: Literal["duel"] = "duel"


@dataclass(frozen=True)
class Paired:
    """Two people whom a tournament has paired."""

    tournament_id: int
    moves_before_a_draw: int = 0
    """That each must make before one can be offered."""
    kind: Literal["paired"] = "paired"


@dataclass(frozen=True)
class Daily:
    """A player's one attempt at the day's puzzle."""

    day: int
    """In UTC, counted from the Unix epoch."""
    kind: Literal["daily"] = "daily"


@dataclass(frozen=True)
class Exhibition:
    """The computer plays itself."""

    host_id: int
    """The player who started it, and can pause and stop it."""
    paused: bool = False
    stepping: bool = False
    """Whether one move is wanted in spite of the pause."""
    kind: Literal["exhibition"] = "exhibition"


@dataclass(frozen=True)
class Retry:
    """A game against the computer that began in a position of an earlier match."""

    source_id: int | None = None
    opening: tuple[Move, ...] = ()
    """The moves that led to that position."""
    kind: Literal["retry"] = "retry"


@dataclass(frozen=True)
class Tactic:
    """One attempt at a position with one clearly best line, against the computer's best defence."""

    problem: Problem
    solution: tuple[Move, ...]
    """Best play from the position that the player was last asked to move in."""
    asked: int = 0
    """The sequence of the event that holds that position."""
    rated: bool = False
    own: bool = False
    """Whether the player missed it in a game of theirs."""
    tried: Move | None = None
    verdict: Verdict | None = None
    """On the move that was tried. None while it is being worked out."""
    ahead: tuple[Move, ...] = ()
    """What is left to show of the verdict's line, or of the solution."""
    revealed: bool = False
    """Whether the player has asked for the solution."""
    kind: Literal["tactic"] = "tactic"


@dataclass(frozen=True)
class Imported:
    """A game that was played elsewhere. It is stored as finished, and nobody has its seats."""

    importer_id: int
    names: tuple[str, ...]
    """By seat, as its record gave them. Empty where it gave none."""
    date: datetime.date | None = None
    clock: ClockSetting | None = None
    kind: Literal["imported"] = "imported"


@dataclass(frozen=True)
class Learning:
    """One of a game's lessons."""

    number: int
    """From 0."""
    kind: Literal["learning"] = "learning"


Mode = Annotated[
    Casual | Invited | Duel | Paired | Daily | Exhibition | Retry | Tactic | Imported | Learning, Discriminator("kind")
]
