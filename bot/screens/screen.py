"""A message as data, and the room that a platform has for one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

import regex
from msgspec import Struct

from bot.games.display import Tone
from bot.match.model import Player

WIDEST_GRID = 11
"""In emoji. A phone wraps a longer line."""
HINT = "💡"
HALF_A_ROW = 20
"""In Latin letters."""
A_LINE = 37
"""In letters. A phone may wrap a longer line of text."""
MENTION = "\ufffc"
"""Stands in a text for the next of the screen's `mentions`."""
_EMOJI = regex.compile(rf"[\p{{Extended_Pictographic}}\p{{Emoji_Presentation}}\u20e3{MENTION}]")


class Button(Struct, frozen=True, gc=False):
    """A tap makes well over a hundred, and a `Struct` takes a fraction of a named tuple's time to make."""

    label: str
    data: str
    tone: Tone = Tone.PLAIN

    def relabelled(self, label: str) -> "Button":
        return Button(label, self.data, self.tone)


class File(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Select:
    """A drop-down list, for a platform whose rows are too narrow to hold the choices."""

    placeholder: str
    options: tuple[Button, ...]


Row = tuple[Button, ...] | Select


@dataclass(frozen=True)
class Screen:
    text: str
    """Plain text. An adapter must make sure that its platform reads no markup into it."""
    rows: tuple[Row, ...] = ()
    mentions: tuple[Player, ...] = ()
    """Pinged when the screen is posted."""
    picture: bytes | None = None
    """A PNG or an animated GIF, shown above the text."""
    notice: bool = False
    """Whether it is sent to call someone's attention, so that its text must show in their phone's notification."""
    link: Button | None = None
    """A button under the rest that opens the address in its data."""
    file: File | None = None
    """Sent as a document, in place of a picture. The text is its caption, which holds 1,024 characters."""

    @property
    def animated(self) -> bool:
        return self.picture is not None and self.picture.startswith(b"GIF")

    @property
    def file_name(self) -> str:
        return "replay.gif" if self.animated else "board.png"


@dataclass(frozen=True)
class Limits:
    columns: int
    """Buttons in a row, and so the width of a window."""
    rows_under_a_large_grid: int
    """The height of a window, when the text above it shows the whole board."""
    rows_above_a_square_window: int
    """Of a board too large for the text: how many of its rows fit a phone's screen together with the keyboard."""
    components: int
    """Buttons in a message."""
    rows_count: bool
    """Whether rows and texts count as components too."""
    private_links: bool
    """Whether a button can lead to the private chat."""
    ephemeral: bool
    """Whether a message in a group can be shown to one person."""
    emoji_in_a_text: int | None
    """A client hides any more than this, so a longer text must be sent in parts."""
    web_url: str | None = None
    """The web board's address, ending in a slash, if the bot has one."""
    mini_apps: bool = False
    """Whether the platform can open a page and vouch for who has opened it."""

    def holds(self, rows: Sequence[Row], other_parts: int) -> bool:
        buttons = sum(1 if isinstance(row, Select) else len(row) for row in rows)
        return buttons + (len(rows) + other_parts if self.rows_count else 0) <= self.components

    def parts(self, text: str) -> list[str]:
        """`text`, cut between lines wherever it must be."""
        not_ascii = len(text) - len(text.encode("ascii", "ignore"))
        if not self.emoji_in_a_text or not_ascii <= self.emoji_in_a_text:
            return [text]
        parts: list[list[str]] = [[]]
        count = 0
        for line in text.split("\n"):
            emoji = len(_EMOJI.findall(line))
            if count + emoji > self.emoji_in_a_text:
                parts.append([])
                count = 0
            parts[-1].append(line)
            count += emoji
        return ["\n".join(lines) for lines in parts]


TELEGRAM = Limits(
    columns=8,
    rows_under_a_large_grid=6,
    rows_above_a_square_window=9,
    components=100,
    rows_count=False,
    private_links=True,
    ephemeral=False,
    emoji_in_a_text=None,
)
DISCORD = Limits(
    columns=5,
    rows_under_a_large_grid=5,
    rows_above_a_square_window=11,
    components=40,
    rows_count=True,
    private_links=False,
    ephemeral=True,
    emoji_in_a_text=199,
)
WEB = Limits(
    columns=99,
    rows_under_a_large_grid=99,
    rows_above_a_square_window=99,
    components=999,
    rows_count=False,
    private_links=False,
    ephemeral=False,
    emoji_in_a_text=None,
)
"""A page has room for any board."""


def in_pairs(buttons: Iterable[Button]) -> list[Row]:
    """Worded buttons, two to a row. One whose label would be cut at half a phone's width gets a row to itself."""
    rows: list[Row] = []
    for short, run in groupby(buttons, lambda button: width(button.label) <= HALF_A_ROW):
        rows += in_rows(run, 2 if short else 1)
    return rows


@lru_cache(maxsize=1024)
def width(label: str) -> int:
    """In Latin letters."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in label)


def in_rows(buttons: Iterable[Button], length: int) -> list[Row]:
    listed = tuple(buttons)
    return [listed[start : start + length] for start in range(0, len(listed), length)]
