"""Everything that can happen to a match. `step.apply` decides what comes of each."""

from dataclasses import KW_ONLY, dataclass

from bot.games.contract import Move, Seat
from bot.games.tactics import Verdict
from bot.match.model import Player, Proposal
from bot.match.timing import TimeControl


@dataclass(frozen=True)
class Action:
    _: KW_ONLY
    by: Player | Seat | None = None
    """A person, the computer in a seat, or None for the bot itself."""
    seen: int | None = None
    """The version of the match on the button that was pressed. None if no button was."""
    sure: bool = False
    """Whether the person has been asked to confirm this, and has."""


# Before the game begins


@dataclass(frozen=True)
class Begin(Action):
    """Start a match whose seats are all taken."""


@dataclass(frozen=True)
class Join(Action):
    """Accept a challenge."""

    twin_id: int | None = None
    """For a duel: the match in which the one who joins will play."""


@dataclass(frozen=True)
class SeatComputer(Action):
    level: int


@dataclass(frozen=True)
class SetOption(Action):
    word: str
    """A variant of the game, `slow` or `unrated`."""
    on: bool


@dataclass(frozen=True)
class SetClock(Action):
    control: TimeControl | None


@dataclass(frozen=True)
class TakeSeat(Action):
    """The challenger chooses which seat to have."""

    seat: Seat


@dataclass(frozen=True)
class Withdraw(Action):
    """The challenger cancels, or the one challenged declines."""


# During the game


@dataclass(frozen=True)
class Play(Action):
    move: Move
    on_snapshot: bool = False
    """Whether it was pressed on a message that is not kept up to date."""


@dataclass(frozen=True)
class Undo(Action):
    """Take back one's last move and any replies; between people, ask to."""


@dataclass(frozen=True)
class Redo(Action):
    pass


@dataclass(frozen=True)
class AskHint(Action):
    pass


@dataclass(frozen=True)
class OfferDraw(Action):
    pass


@dataclass(frozen=True)
class AnswerOffer(Action):
    """Declining one's own offer withdraws it."""

    proposal: Proposal
    accept: bool


@dataclass(frozen=True)
class ChangeLevel(Action):
    level: int


@dataclass(frozen=True)
class Pause(Action):
    """Pause or resume an exhibition."""

    paused: bool = True
    step: bool = False


@dataclass(frozen=True)
class NoteQuestion(Action):
    """Log that a typed command led to a question, so that a redelivery of the command is not taken for the answer."""

    question: str


@dataclass(frozen=True)
class Resign(Action):
    pass


@dataclass(frozen=True)
class Abandon(Action):
    """End a game that no other person is in, with no result."""


@dataclass(frozen=True)
class Claim(Action):
    """Take the win from an opponent who has stayed silent."""


# In a tactic


@dataclass(frozen=True)
class GiveVerdict(Action):
    verdict: Verdict


@dataclass(frozen=True)
class ShowSolution(Action):
    pass


@dataclass(frozen=True)
class ShowMove(Action):
    """Make the next move of the verdict's line, or of the solution."""


# What the bot itself does


@dataclass(frozen=True)
class GiveHint(Action):
    moves: tuple[Move, ...]
    """The hint, and those to give after it for as long as the player follows them."""


@dataclass(frozen=True)
class SetPar(Action):
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Lapse(Action):
    """Close a challenge whose challenger has gone."""


@dataclass(frozen=True)
class CheckDeadline(Action):
    pass


@dataclass(frozen=True)
class Adjudicate(Action):
    """End a live game from outside it. With no winner it is a draw, or in half of a duel a loss, unless it is void."""

    winner: Seat | None = None
    void: bool = False


@dataclass(frozen=True)
class NoteShown(Action):
    """These seats have been shown the match at the version `seen`, which starts a clock that was waiting for that."""

    seats: tuple[Seat, ...]


@dataclass(frozen=True)
class NoteReminded(Action):
    """The silent player has been given their reminder."""


@dataclass(frozen=True)
class NoteRivalEnded(Action):
    """The other half of a duel has ended."""


@dataclass(frozen=True)
class LinkRematch(Action):
    match_id: int
