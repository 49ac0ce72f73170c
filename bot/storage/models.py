"""The stored things, as immutable values."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.games.contract import Move, Options, Seat

FORGOTTEN = "forgotten "
"""With the player's id, it takes the place of their id on the platform."""


@dataclass(frozen=True)
class User:
    """A person as their platform describes them."""

    id: str
    name: str
    username: str | None = None
    locale: str | None = None
    is_bot: bool = False
    nickname: str | None = None
    """Their name in the request's server alone. `name` is the one that they have everywhere."""


@dataclass(frozen=True)
class Place:
    """Where messages go. Only the platform's adapter can read `chat` and `thread`."""

    platform: str
    chat: str
    private: bool
    thread: str | None = None
    inline: bool = False
    """A chat that the bot is not in. It can post nothing there, and can edit only the messages sent through it."""
    server: str | None = None
    """The Discord server that the chat belongs to."""


@dataclass(frozen=True)
class Player:
    id: int
    user_id: str
    name: str
    username: str | None
    client_language: str
    chosen_language: str | None
    sizes: Mapping[str, int]
    """The board size that they last picked, by game."""
    nicknames: Mapping[str, str] = field(default_factory=dict)
    """By server. Each is shown in its own server alone."""

    @property
    def language(self) -> str:
        return self.chosen_language or self.client_language

    @property
    def forgotten(self) -> bool:
        """Whether this is all that is left of someone, to hold their seat in other people's games."""
        return self.user_id.startswith(FORGOTTEN)


class Style(StrEnum):
    EMOJI = "emoji"
    WIDE = "wide"
    PICTURE = "picture"


@dataclass(frozen=True)
class Chat:
    id: int
    platform: str
    address: str
    private: bool
    language: str
    style: Style = Style.EMOJI
    inline: bool = False
    owner_id: int | None = None
    """The player whose private chat it is."""
    server: str | None = None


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
    AGREED = "agreed"
    ABANDONED = "abandoned"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"


@dataclass(frozen=True)
class Result:
    ending: Ending
    winner: Seat | None = None
    player_record: bool = False
    chat_record: bool = False
    second: bool = False
    """In a duel: the other board ended earlier."""


class Unrated(StrEnum):
    EARLY = "early"
    INVITED = "invited"
    TOO_MANY = "too many"


@dataclass(frozen=True)
class Change:
    """What a game did to one player's rating."""

    rating: int
    gain: int
    provisional: bool


@dataclass(frozen=True)
class Tally:
    """How two people stood after a game. Pairs go by seat; in a duel, the board's own player is first."""

    wins: tuple[int, int]
    draws: int
    changes: tuple[Change, ...] = ()
    unrated: Unrated | None = None


class Proposal(StrEnum):
    DRAW = "draw"
    TAKEBACK = "takeback"


@dataclass(frozen=True)
class Offer:
    proposal: Proposal
    seat: Seat
    version: int = 0
    """Of the match, when it was made. An answer counts only from a drawing that showed it."""


class Wait(StrEnum):
    """How far the wait for a silent player has gone."""

    SILENT = "silent"
    REMINDING = "reminding"
    REMINDED = "reminded"
    OVERDUE = "overdue"


class Point(NamedTuple):
    """A position that a match has reached."""

    sequence: int
    """Of the event that holds it."""
    moves: tuple[int, ...]
    """How many cells each seat played to get there."""


@dataclass(frozen=True)
class Match:
    """Everything about a match that anyone may know. Its position, which may hold secrets, is in its log."""

    id: int
    game: str
    options: Options
    chat_id: int | None
    seats: tuple[Occupant, ...]
    status: Status
    head: Point
    version: int = 0
    due: tuple[Seat, ...] = ()
    wake_at: float | None = None
    """When a challenge lapses, or the wait for a player moves on."""
    wait: Wait | None = None
    challenger: Seat | None = None
    invitee: Player | None = None
    invited_username: str | None = None
    """Telegram cannot turn `@name` into a person, so such a challenge waits for someone of that name."""
    undone: tuple[Point, ...] = ()
    offer: Offer | None = None
    declined: Proposal | None = None
    """What was turned down in this position, or by the move that led to it."""
    deal: int = 0
    """The sequence of the event that holds the position it began in."""
    par: tuple[Move, ...] | None = ()
    """A short solution of the deal. None while it is being worked out, and empty if there will be none."""
    hint_wanted: bool = False
    advice: tuple[Move, ...] = ()
    assisted: bool = False
    """Whether a hint, an undo or a repeated deal rules out a record."""
    result: Result | None = None
    twin_id: int | None = None
    """The other half of a duel."""
    next_id: int | None = None
    """Its rematch."""
    previous_id: int | None = None
    """Of a rematch between people, or of a retry."""
    host_id: int | None = None
    """The player who set the computer playing itself."""
    paused: bool = False
    stepping: bool = False
    """Whether one move is wanted in spite of the pause."""
    day: int | None = None
    """Of a daily puzzle, counted in UTC from the Unix epoch."""
    code: str | None = None
    """Of an invitation. It is shown on the inviter's private board alone, while it waits."""
    opening: tuple[Move, ...] = ()
    """The moves, made in another match, that led to the position where a retry began."""
    tally: Tally | None = None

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
    def open_to_all(self) -> bool:
        """Whether, as a challenge, it names nobody."""
        return self.invitee is None and self.invited_username is None

    @property
    def duel(self) -> bool:
        return "duel" in self.options.words

    @property
    def invited(self) -> bool:
        """Whether its players each have a board in their own private chat."""
        return "invite" in self.options.words

    @property
    def slow(self) -> bool:
        return "slow" in self.options.words

    @property
    def watched(self) -> bool:
        """Whether the computer plays itself."""
        return "watch" in self.options.words

    @property
    def plays_itself(self) -> bool:
        """Whether it is moving on with nobody pressing anything."""
        return self.watched and self.status is Status.LIVE and not self.paused

    @property
    def between_people(self) -> bool:
        return self.duel or len(self.players) > 1

    @property
    def fresh(self) -> bool:
        """Whether no person has played a cell yet."""
        return not any(moves for moves, held in zip(self.head.moves, self.seats, strict=True) if held.player)

    @property
    def claimable(self) -> bool:
        """Whether someone may take the win on time. If both players are silent, neither may."""
        return self.wait is Wait.OVERDUE and (self.duel or len(self.due) < len(self.seats))

    @property
    def hint(self) -> Move | None:
        return self.advice[0] if self.hint_wanted and self.advice else None

    @property
    def computer_due(self) -> bool:
        """Whether the computer owes a move or a hint."""
        if self.paused and not self.stepping:
            return False
        return any(self.seats[seat].level for seat in self.due) or (self.hint_wanted and not self.advice)


class Kind(StrEnum):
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
    kind: Kind
    seat: Seat | None = None
    detail: str | None = None
    """The move, or what was offered or changed."""
    position: str | None = None
    """The whole state after it. Nothing is ever replayed, so no release can change an old game."""
    parent: int | None = None
    """The sequence of the position that a move was played in."""


class BoardState(StrEnum):
    ACTIVE = "active"
    RETIRED = "retired"
    """Posted again further down."""
    UNREACHABLE = "unreachable"
    FLEETING = "fleeting"
    """For one person in a group, and drawn only in answer to their own presses."""


class Notice(StrEnum):
    """A message to send beside a board, because edits make no sound."""

    ACCEPTED = "accepted"
    REMINDER = "reminder"
    TURN = "turn"
    ENDED = "ended"
    TRANSCRIPT = "transcript"
    """Of a replay, if it is too long for the caption."""


class Purpose(StrEnum):
    PLAY = "play"
    REVIEW = "review"
    REPLAY = "replay"
    MENU = "menu"
    """One player's menu for a board that they share. Its message is deleted when the menu closes."""


@dataclass(frozen=True)
class Board:
    """One message that shows a match."""

    id: int
    match_id: int
    chat: Chat
    thread: str | None = None
    message: str | None = None
    """None until it has been posted."""
    cause: str | None = None
    """The command or press that it answers."""
    seat: Seat | None = None
    """Whose view it shows; None for the public's."""
    window: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    menu: str | None = None
    notice: Notice | None = None
    state: BoardState = BoardState.ACTIVE
    revision: int = 1
    shown: int = 0
    """The revision that the message shows."""
    purpose: Purpose = Purpose.PLAY
    step: int = 0
    """Of a review: the move that it has been turned to."""

    @property
    def viewer(self) -> Seat | None:
        """The seat whose secrets it may show. A menu has its owner's seat, but others may be able to read it."""
        return None if self.purpose is Purpose.MENU else self.seat

    @property
    def place(self) -> Place:
        chat = self.chat
        return Place(chat.platform, chat.address, chat.private, self.thread, chat.inline, chat.server)


@dataclass(frozen=True)
class Record:
    game: str
    options: Options
    score: int
    holder: Player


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
    """The first seat's, at the start and after each move."""
    mistakes: tuple[Mistake, ...]
    """The costliest first."""
