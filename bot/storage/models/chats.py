"""People and chats as a platform describes them, and a chat as it is stored."""

from dataclasses import dataclass
from enum import StrEnum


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
    budget_of: str | None = None
    """For an inline chat that the bot is in after all: its ordinary address, whose flood budget it shares."""

    @property
    def channel(self) -> str:
        """What has a flood budget of its own: the chat, or in a Discord server its thread, whose id comes first."""
        return self.thread.partition(" ")[0] if self.server and self.thread else self.chat


@dataclass(frozen=True)
class Section:
    """A part of a group that games can be kept to: a Telegram topic, or a Discord channel with its threads."""

    id: str
    link: str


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
    inline_address: str | None = None
    """The address under which presses on inline messages in this chat arrive."""

    @property
    def group(self) -> str:
        """The address that it shares its rules and tables with: a Discord server's, or else its own."""
        return self.server or self.address


@dataclass(frozen=True)
class GroupRules:
    home: str | None = None
    """The id of the one topic or channel in which games may be started."""
    home_link: str | None = None
    admins_open_tournaments: bool = False
    """Whether only admins may."""
    tidy: bool = False
    """Whether spent notices and closed challenges are deleted."""


class BanKind(StrEnum):
    ACCOUNT = "account"
    CHAT = "chat"
    """On Discord, a channel with its threads, or a whole server."""
