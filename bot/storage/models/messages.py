"""The bot's own messages that are stored, so that they can be kept up to date."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from bot.games.contract import Seat
from bot.storage.models.chats import Chat


class Purpose(StrEnum):
    """What a message is for. It decides which part of delivery draws it."""

    PLAY = "play"
    REVIEW = "review"
    REPLAY = "replay"
    MENU = "menu"
    """One player's menu for a board that they share. Its message is deleted when the menu closes."""
    NOTICE = "notice"
    SPENT = "spent"
    """A notice or a closed challenge that is waiting to be deleted."""
    TOURNAMENT = "tournament"
    TOURNAMENT_NOTE = "tournament_note"
    """Tells one player how they stand."""


class MessageState(StrEnum):
    ACTIVE = "active"
    RETIRED = "retired"
    """Posted again further down."""
    UNREACHABLE = "unreachable"
    EPHEMERAL = "ephemeral"
    """For one person in a group, and drawn only in answer to their own presses."""
    WEB = "web"
    """Not in its chat, but in one person's browser. It is drawn only while they are connected."""


class NoticeKind(StrEnum):
    ACCEPTED = "accepted"
    PAIRED = "paired"
    """In a tournament. It goes just before its board."""
    FOUND = "found"
    """An opponent, from the queue."""
    REMINDER = "reminder"
    TURN = "turn"
    ENDED = "ended"
    TRANSCRIPT = "transcript"
    """Of a replay, if it is too long for the caption."""


@dataclass(frozen=True, kw_only=True)
class StoredMessage:
    """It needs drawing whenever `revision` is ahead of `shown`."""

    id: int = 0
    chat: Chat
    purpose: Purpose
    thread: str | None = None
    message: str | None = None
    """Its id on the platform. None until it has been posted."""
    cause: str | None = None
    """The id of the command or press that it answers."""
    state: MessageState = MessageState.ACTIVE
    revision: int = 1
    shown: int = 0


@dataclass(frozen=True, kw_only=True)
class Board(StoredMessage):
    """A message that shows a match."""

    match_id: int
    purpose: Purpose = Purpose.PLAY
    seat: Seat | None = None
    """Whose view it shows, or whose menu it is. None for the public's."""
    window: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """By grid: the row and column where its window was left, and the match's position at that time."""
    menu: str | None = None
    """The menu or question that is open."""
    notice: NoticeKind | None = None
    """What to announce once it has next been drawn."""
    step: int = 0
    """Of a review: the move that it has been turned to."""
    reader_id: int | None = None
    """Of a review in a chat: the player who turns it. Anyone else gets a review of their own."""


@dataclass(frozen=True, kw_only=True)
class Notice(StoredMessage):
    """A message that calls attention to a match, because edits make no sound."""

    match_id: int
    purpose: Purpose = Purpose.NOTICE
    notice: NoticeKind | None
    follows_id: int | None
    """The board that it is posted after."""


def thread_under(parent: StoredMessage, title: str) -> str | None:
    """The `thread` for messages that belong under `parent`, in its chat.

    In a Discord server that is a thread with this title, made when the first of them is posted. Where none can be made,
    they go beside `parent`.
    """
    if parent.thread or not parent.message or not parent.chat.server:
        return parent.thread
    return f"{parent.message} {title}"
