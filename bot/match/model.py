"""A match as an immutable value, what can be read from it, and the events of its log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.games.contract import Move, Options, Seat
from bot.games.lessons import Lesson
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Text, _
from bot.match.modes import Casual, Daily, Duel, Exhibition, Imported, Invited, Learning, Mode, Paired, Retry, Tactic
from bot.match.timing import Timing, Wait, daily_is_closed

FORGOTTEN = "forgotten "
"""Followed by the player's id, it replaces the platform's id of someone whose data has been deleted."""
FINISH_FIRST = _("Finish or resign this game first.")
_NO_HELP = _("The daily puzzle has no hints or undo.")


@dataclass(frozen=True)
class Player:
    id: int
    user_id: str
    """Their id on their platform."""
    name: str
    username: str | None
    client_language: str
    chosen_language: str | None
    sizes: Mapping[str, int]
    """The board size that they last picked, by game."""
    nicknames: Mapping[str, str] = field(default_factory=dict)
    """By Discord server. Each is shown in its own server alone."""
    levels: Mapping[str, int] = field(default_factory=dict)
    """The computer's level that they last played, by game."""

    def level_in(self, game: str) -> int:
        """The level of a game against the computer for which they name none."""
        return self.levels.get(game, 1)

    @property
    def language(self) -> str:
        return self.chosen_language or self.client_language

    @property
    def forgotten(self) -> bool:
        """Whether their data has been deleted, and this only holds their seat in other people's games."""
        return self.user_id.startswith(FORGOTTEN)


@dataclass(frozen=True)
class Occupant:
    """Who has a seat: a player, the computer at a level, or nobody yet."""

    player: Player | None = None
    level: int | None = None


class Status(StrEnum):
    CHALLENGE = "challenge"
    LIVE = "live"
    FINISHED = "finished"
    CLOSED = "closed"
    """A challenge that never became a game."""


class Ending(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    CLAIMED = "claimed"
    FLAGGED = "flagged"
    """Lost on the clock."""
    AGREED = "agreed"
    ADJUDICATED = "adjudicated"
    """Decided by an organiser."""
    VOID = "void"
    """It counts for nothing: a first move was never made, or an admin has called it off."""
    ABANDONED = "abandoned"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class Result:
    ending: Ending
    winner: Seat | None = None
    absent: tuple[Seat, ...] = ()
    """Of a void game: those who let the grace for their first move run out."""


@dataclass(frozen=True)
class Challenge:
    """Who asked for a match, and whom. Whoever is challenged has no seat until they accept."""

    seat: Seat
    """The challenger's."""
    invitee: Player | None = None
    username: str | None = None
    """In lower case. Telegram cannot turn `@name` into a person, so such a challenge waits for someone of that name."""
    unrated: bool = False

    @property
    def open_to_all(self) -> bool:
        return self.invitee is None and self.username is None

    def names(self, player: Player) -> bool:
        if self.invitee:
            return self.invitee.id == player.id
        return self.username is not None and self.username == (player.username or "").casefold()


class Proposal(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"


@dataclass(frozen=True)
class Offer:
    proposal: Proposal
    seat: Seat
    version: int
    """The match's, once the offer was made. An answer counts only from a drawing that showed it."""


class PositionRef(NamedTuple):
    """A position that a match has reached."""

    sequence: int
    """Of the event that holds it."""
    turns: tuple[int, ...]
    """How many turns each seat took to get there."""


@dataclass(frozen=True)
class History:
    """Where a match stands in its log. Undo and redo only move `head`."""

    head: PositionRef
    start: int = 0
    """The sequence of the event that holds the position that play began in."""
    undone: tuple[PositionRef, ...] = ()
    """What redo would return to, the next one last."""
    dealt: tuple[Move, ...] = ()
    """The moves of the balanced opening that play began in."""
    dealt_again: bool = False
    """Whether that opening is the last match's, with the sides swapped."""


@dataclass(frozen=True)
class Help:
    """The computer's help to a player."""

    used: bool = False
    """Whether a hint, an undo, a repeated deal or a change of level keeps the result from counting as their own."""
    hint_wanted: bool = False
    advice: tuple[Move, ...] = ()
    """The next hints, for as long as the player follows them."""
    par: tuple[Move, ...] | None = ()
    """A short solution from the start. None while it is being worked out, and empty if the game has none."""


@dataclass(frozen=True)
class Match:
    """Everything about a match that anyone may know. Its positions, which may hold secrets, are in its log."""

    id: int
    game: str
    options: Options
    """The size, and any variant of the rules."""
    mode: Mode
    chat_id: int | None
    seats: tuple[Occupant, ...]
    status: Status
    history: History
    version: int = 0
    """The sequence of its latest event."""
    due: tuple[Seat, ...] = ()
    timing: Timing = field(default_factory=Timing)
    challenge: Challenge | None = None
    offer: Offer | None = None
    declined: Proposal | None = None
    """What was turned down in this position, or by the move that led to it."""
    help: Help = field(default_factory=Help)
    result: Result | None = None
    previous_id: int | None = None
    """The match that this is a rematch of, between people."""
    next_id: int | None = None

    def seat_of(self, player: Player) -> Seat | None:
        return next((seat for seat, held in enumerate(self.seats) if held.player and held.player.id == player.id), None)

    @property
    def players(self) -> list[Player]:
        return [held.player for held in self.seats if held.player]

    @property
    def level(self) -> int | None:
        """The computer's, if it has a seat."""
        return next((held.level for held in self.seats if held.level), None)

    @property
    def head(self) -> PositionRef:
        return self.history.head

    @property
    def daily(self) -> Daily | None:
        return self.mode if isinstance(self.mode, Daily) else None

    @property
    def duel(self) -> Duel | None:
        return self.mode if isinstance(self.mode, Duel) else None

    @property
    def exhibition(self) -> Exhibition | None:
        return self.mode if isinstance(self.mode, Exhibition) else None

    @property
    def imported(self) -> Imported | None:
        return self.mode if isinstance(self.mode, Imported) else None

    @property
    def lesson(self) -> Lesson[Any] | None:
        return GAMES[self.game].lessons[self.mode.number] if isinstance(self.mode, Learning) else None

    @property
    def tactic(self) -> Tactic | None:
        return self.mode if isinstance(self.mode, Tactic) else None

    @property
    def invitation(self) -> Invited | None:
        """Set if its players each have a board in a chat of their own."""
        return self.mode if isinstance(self.mode, Invited) else self.duel.invitation if self.duel else None

    @property
    def tournament_id(self) -> int | None:
        return self.mode.tournament_id if isinstance(self.mode, Paired | Duel) else None

    @property
    def between_strangers(self) -> bool:
        return self.invitation is not None and self.invitation.strangers

    @property
    def queued(self) -> bool:
        """Whether its player is waiting for the bot to find them an opponent."""
        return self.status is Status.CHALLENGE and self.between_strangers and self.previous_id is None

    @property
    def opening(self) -> tuple[Move, ...]:
        """The moves that led to its first position: those made in another match, or else those dealt."""
        return self.mode.opening if isinstance(self.mode, Retry) else self.history.dealt

    @property
    def resumed(self) -> bool:
        """Whether it began part of the way through another match."""
        return self.opening != self.history.dealt

    @property
    def switches(self) -> frozenset[str]:
        """The words of the options that are on, among those that a challenge can change."""
        terms = {"slow": self.timing.slow, "unrated": self.unrated}
        return self.options.words | {word for word, on in terms.items() if on}

    @property
    def unrated(self) -> bool:
        """Whether the challenger asked for that."""
        return self.challenge is not None and self.challenge.unrated

    @property
    def void(self) -> bool:
        return self.result is not None and self.result.ending is Ending.VOID

    @property
    def host_id(self) -> int | None:
        """Whose it is, if no person has a seat: who set the computer playing it, or imported it."""
        return self.exhibition.host_id if self.exhibition else self.imported.importer_id if self.imported else None

    def is_hosted_by(self, player: Player) -> bool:
        return self.host_id == player.id

    @property
    def between_people(self) -> bool:
        return self.duel is not None or len(self.players) > 1

    @property
    def plays_itself(self) -> bool:
        """Whether it is moving on with nobody pressing anything."""
        return self.exhibition is not None and self.status is Status.LIVE and not self.exhibition.paused

    @property
    def fresh(self) -> bool:
        """Whether no person has taken a turn yet."""
        return not any(turns for turns, held in zip(self.head.turns, self.seats, strict=True) if held.player)

    @property
    def claimable(self) -> bool:
        """Whether someone may take the win on time. If both players are silent, neither may."""
        return self.timing.wait is Wait.OVERDUE and (self.duel is not None or len(self.due) < len(self.seats))

    @property
    def hint(self) -> Move | None:
        return self.help.advice[0] if self.help.hint_wanted and self.help.advice else None

    @property
    def computer_due(self) -> bool:
        """Whether the computer owes a move or a hint."""
        if self.exhibition and self.exhibition.paused and not self.exhibition.stepping:
            return False
        return any(self.seats[seat].level for seat in self.due) or (self.help.hint_wanted and not self.help.advice)

    @property
    def has_review(self) -> bool:
        if self.tactic or self.lesson:
            return False
        return any(self.head.turns) if GAMES[self.game].reviewed else self.help.par != ()

    # Each of these gives the reason against, or None. An action is refused with it, and a screen leaves out the button.

    def why_not_playing(self) -> Text | None:
        if self.status is Status.CHALLENGE:
            return _("This game has not begun yet.")
        return None if self.status is Status.LIVE else _("This game is over.")

    def why_no_move(self, seat: Seat) -> Text | None:
        return self.why_not_playing() or (None if seat in self.due else _("It is not your turn."))

    def why_no_hint(self) -> Text | None:
        if self.daily:
            return _NO_HELP
        return _("There are no hints between people.") if self.between_people else self.why_not_playing()

    def why_no_undo(self) -> Text | None:
        guided = self.tactic or (self.lesson and self.lesson.wrong)
        if self.tournament_id or guided or not GAMES[self.game].allows_undo(self.options.words):
            return _("In this game a move is never taken back.")
        if self.daily:
            return _NO_HELP
        return _("There is no undo in a duel.") if self.duel else self.why_not_playing()

    def why_no_redo(self) -> Text | None:
        return self.why_not_playing() or (None if self.history.undone else _("There is nothing to redo."))

    def why_no_draw(self) -> Text | None:
        return self.why_not_playing() if len(self.players) > 1 else _("Only two people at one board can agree a draw.")

    def why_no_restart(self) -> Text | None:
        is_set = self.daily or self.tactic or self.lesson
        return FINISH_FIRST if self.between_people or is_set else self.why_not_playing()

    def why_no_replay(self, twin: "Match | None", now: float) -> Text | None:
        """Nothing may give away a deal that others can still play for a result."""
        if self.status is not Status.FINISHED:
            return FINISH_FIRST
        if twin and not twin.result:
            return _("That opens when your rival has finished too.")
        if self.daily and not daily_is_closed(self.daily.day, now):
            return _("That opens when the day ends, at 00:15 UTC.")
        return None


def draft(
    game: str, options: Options, seats: tuple[Occupant, ...], chat_id: int | None, mode: Mode | None = None
) -> Match:
    """A match that has not begun, and is not stored yet."""
    start = History(PositionRef(0, (0,) * len(seats)))
    return Match(0, game, options, mode or Casual(), chat_id, seats, Status.CHALLENGE, start)


def require(reason_against: Text | None) -> None:
    """Refuse with the reason, if there is one."""
    if reason_against:
        raise Refusal(reason_against)


def seat_for(match: Match, player: Player) -> Seat:
    """The player's seat. Anyone without one is refused."""
    seat = match.seat_of(player)
    if seat is not None:
        return seat
    if match.imported:
        raise Refusal(_("This game is over."))
    if match.is_hosted_by(player):
        raise Refusal(_("The computer is playing both sides. You can pause, step or stop it."))
    raise Refusal(_("This is someone else's game. Send /{game} to start your own.", game=match.game))


def duel_winner(one: Match, other: Match) -> Match | None:
    """The half of a duel that has won, once that is certain. It stays so if the half that goes on is later voided."""
    first, second = (other, one) if one.result is None or (one.duel and one.duel.ended_second) else (one, other)
    if first.result is None or first.void:
        return None
    if first.result.ending is Ending.ADJUDICATED and first.result.winner == 0:
        return first
    if first.result.ending is not Ending.PLAYED:
        return second
    if second.head.turns >= first.head.turns:
        return first
    if second.result is None or second.void:
        return None
    return second if second.result.ending is Ending.PLAYED else first


def counts_for_nothing(match: Match, twin: Match | None) -> bool:
    """Whether it is void. A duel is if either half is, unless it had been decided by then."""
    return match.void if twin is None else (match.void or twin.void) and duel_winner(match, twin) is None


@dataclass(frozen=True)
class MatchView:
    """A match as one seat, or the public, may know it. Screens and engines get nothing else."""

    match: Match
    position: Any
    """What the game's `view` gives for that viewer."""
    twin: Match | None = None

    @property
    def game(self) -> AnyGame:
        return GAMES[self.match.game]


class EventKind(StrEnum):
    CREATE = "create"
    BEGIN = "begin"
    MOVE = "move"
    UNDO = "undo"
    REDO = "redo"
    ASK = "ask"
    HINT = "hint"
    ADVICE = "advice"
    OFFER = "offer"
    DECLINE = "decline"
    CHANGE = "change"
    WAIT = "wait"
    END = "end"


@dataclass(frozen=True)
class Event:
    """One entry of a match's log. Each raises the match's version by one."""

    kind: EventKind
    seat: Seat | None = None
    detail: str | None = None
    """The move, or what was offered or changed."""
    position: str | None = None
    """The whole state after it. Nothing is ever replayed, so no release can change an old game."""
    parent: int | None = None
    """The sequence of the position that a move was played in, or that an undo or a redo went to."""


@dataclass(frozen=True)
class Change:
    """What one action did to a match."""

    before: Match
    match: Match
    state: Any
    events: tuple[Event, ...]
    """Empty if nothing that a board shows has changed."""
    twin: Match | None = None

    @property
    def ends_match(self) -> bool:
        return self.match.result is not None and self.before.result is None

    @property
    def decides_duel(self) -> bool:
        """A duel can be decided while one half goes on."""
        twin = self.twin
        return twin is not None and duel_winner(self.match, twin) is not None and not duel_winner(self.before, twin)
