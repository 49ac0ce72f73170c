"""What delivery needs from a platform, and the failures that it knows how to meet."""

from dataclasses import dataclass
from typing import Protocol

from bot.screens.screen import Limits, Screen
from bot.storage.models.chats import Place

WRITE_SECONDS = 15
"""An adapter gives up on a post or an edit after so long."""


@dataclass(frozen=True)
class Target:
    place: Place
    message: str | None = None
    """The message to edit, or the one that a post replies to."""
    cause: str | None = None
    """The command or press that a post answers."""
    only_for: str | None = None
    """The id of the one user whom the message concerns. A platform that can hides it from the rest."""
    attempt: str | None = None
    """Set to post a stored message, and the same for each try at one drawing. A platform that can posts it once."""


class Platform(Protocol):
    name: str
    limits: Limits
    identity: str
    """The bot's own id there. Another bot cannot edit its messages, and may be given the same message ids."""
    start_link: str | None
    """Opens a private chat with the bot, and sends `/start` with whatever is appended."""

    def pace(self, target: Target) -> float:
        """Seconds that the chat must be left alone after this message; 0 if it needs no pacing."""

    async def post(self, target: Target, screen: Screen) -> str:
        """Send a new message and return its id."""

    async def edit(self, target: Target, screen: Screen) -> None: ...

    async def delete(self, target: Target) -> None: ...


class DeliveryError(Exception):
    """The platform will never take this screen."""


class TryLater(DeliveryError):
    """A passing fault. The message may or may not have arrived."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds
        """How long the platform asked us to wait, if it did."""


class MessageGone(DeliveryError):
    """The message cannot be edited any more."""


class Unreachable(DeliveryError):
    """The bot may not write in this chat."""


class ThreadGone(DeliveryError):
    """The topic has been deleted or closed. The rest of the chat may still be written to."""


class PictureRefused(DeliveryError):
    """The bot may write in this chat, but not send it this picture or file."""


class ChatMoved(DeliveryError):
    def __init__(self, address: str) -> None:
        super().__init__("the chat has a new id")
        self.address = address
