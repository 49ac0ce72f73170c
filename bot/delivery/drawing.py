"""What the writer needs from whoever owns a stored message."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Protocol

from bot.delivery.platform import DeliveryError, Platform
from bot.screens.screen import Screen
from bot.storage.database import Transaction


class Effort(Enum):
    """How long a screen takes to make, and so where it is made."""

    LIGHT = auto()
    PICTURE = auto()
    FILM = auto()


@dataclass(frozen=True)
class Drawing:
    """What to do to bring one message up to date."""

    screen: Callable[[], Screen] | None
    """Called outside the transaction. None if there is nothing to send."""
    delete: bool = False
    effort: Effort = Effort.LIGHT
    only_for: str | None = None
    """The id of the one user whom the message concerns."""
    reply_to: str | None = None
    """The platform's id of the message to post it under."""
    urgent: bool = True
    """Whether people are waiting for it to go on with their game."""
    gives_way: bool = False
    """Whether it must stay out of a chat whose flood budget urgent messages need."""
    goes_last: bool = False
    """Whether it gives up its turn to an urgent message that is waiting behind it."""
    about_to_change: bool = False
    """Whether to wait a moment, so that the next change goes out in the same edit."""
    picture_is_optional: bool = False
    once_shown: Callable[[Transaction], None] | None = None
    """What follows from people having seen just this drawing."""
    ends_with_edit: bool = False
    """Whether an edit leaves nothing to do, for `once_shown` or for its owner's `delivered`."""


class Owner(Protocol):
    """A module that is responsible for the stored messages of some purposes. Each function is a transaction."""

    def drawing(self, tx: Transaction, stored: Any, platforms: Mapping[str, Platform]) -> Drawing: ...

    def delivered(self, tx: Transaction, stored: Any) -> None:
        """The message shows the revision that `stored` has."""

    def failed(self, tx: Transaction, stored: Any, error: DeliveryError) -> None:
        """Its chat, its topic or its picture was refused. Unless this mends it or gives up, it is tried again."""
