"""What an adapter hands in, what a handler replies, and what the adapter gets back."""

from dataclasses import dataclass

from bot.commands.files import Attachment
from bot.i18n import Words
from bot.screens.screen import File, Screen
from bot.storage.models.chats import Place, Section, User
from bot.texts import storable


@dataclass(frozen=True, kw_only=True)
class Request:
    origin: str
    """The platform's id for it, the same if it is delivered again."""
    order: int = 0
    """Grows from each of the platform's requests to the next, and is the same if one is delivered again."""
    user: User
    place: Place
    message: str | None = None
    """The message that was typed, or the one whose button was pressed."""
    section: Section | None = None
    """None in a chat that has no topics or channels."""
    admin: bool | None = False
    """Whether its sender runs the group. None if the platform would have to be asked."""
    bot_may_post: bool = True
    """Whether the bot can post here, or in a thread of its own, other than in answer to a request."""


@dataclass(frozen=True, kw_only=True)
class Command(Request):
    name: str
    text: str = ""
    """What follows the name."""
    friend: User | None = None
    """Someone named in a way that gives their id."""
    names_the_bot: bool = False
    replied_user: User | None = None
    replied_message: str | None = None
    attachment: Attachment | None = None
    """As the adapter hands it in. For a command that takes a file, the dispatcher turns it into `file`."""
    file: File | None = None
    anonymous: bool = False
    """Sent under an id that many people share."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", storable(self.text))


@dataclass(frozen=True, kw_only=True)
class Press(Request):
    data: str
    """As the platform gave it, with the button's spot in front."""
    inline_address: str | None = None
    """The address that its place would have, were the pressed message an inline one."""


@dataclass(frozen=True, kw_only=True)
class WebPress(Press):
    board_id: int
    """The web board of the session that it came from."""


@dataclass(frozen=True)
class Answer:
    """Shown to the one who asked. For a command it is empty when a message is on its way instead."""

    text: str = ""
    alert: bool = False
    """Whether it must stay until it is dismissed."""
    private_start: str | None = None
    """Take them to the private chat, and send `/start` with this there."""
    file: File | None = None
    """For a web board to save."""
    redraws: bool = False
    """Whether a move has been made, and the pressed message is about to be edited to show it."""


@dataclass(frozen=True)
class Toast:
    """A passing confirmation."""

    words: Words
    alert: bool = False
    only_if_slow: bool = False
    """After a press, leave it out unless the board will be late to show the same."""
    private_start: str | None = None


@dataclass(frozen=True)
class Remark:
    """Something that the one who asked must read."""

    words: Words


@dataclass(frozen=True)
class Page:
    screen: Screen
    personal: bool = True
    """Whether a platform that can should hide it from the rest of a group."""


Reply = Toast | Remark | Page | None
"""None when a board that is posted, or redrawn under the finger, is answer enough."""
