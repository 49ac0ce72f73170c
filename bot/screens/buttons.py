"""What buttons carry. A button needs nothing in memory, so it works after any restart; old forms must stay readable.

A board's button carries `board.match.version.verb.argument`. Any other carries a command, such as `/rules reversi`.
Either is sent behind its spot, which says where on the keyboard it is, since neither platform reports that. All of it
comes back from the client, so it holds no secret and is not trusted.
"""

import re
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple
from zlib import crc32

from bot.screens.screen import Button, Row, Screen, Select


class Verb(StrEnum):
    MOVE = "m"
    WINDOW = "w"
    MENU = "menu"
    HINT = "hint"
    UNDO = "undo"
    REDO = "redo"
    RESIGN = "resign"
    DRAW = "draw"
    AGREE = "agree"
    REFUSE = "refuse"
    CLAIM = "claim"
    JOIN = "join"
    WITHDRAW = "withdraw"
    COMPUTER = "computer"
    ON = "on"
    OFF = "off"
    SIZE = "size"
    LEVEL = "level"
    SWAP = "swap"
    RESTART = "restart"
    SAME_DEAL = "same"
    REMATCH = "rematch"
    PRIVATE = "private"
    SECRET = "secret"
    PAUSE = "pause"
    STEP = "step"
    STOP = "stop"
    REVIEW = "review"
    REPLAY = "replay"
    RETRY = "retry"
    REMIND = "remind"
    SHARE = "share"
    EXPORT = "export"
    LEARN = "learn"
    BLANK = "blank"
    NEXT = "next"
    AGAIN = "again"
    SOLUTION = "solution"
    SHOW_MOVE = "show"
    CLOCK = "clock"
    SEAT = "seat"
    WAIT = "wait"


class Menu(StrEnum):
    """What can take the place of a board's keyboard. So can a question, which is stored as a verb and its argument."""

    MORE = "more"
    SIZE = "size"
    LEVEL = "level"
    SECRET = "secret"


OPEN = "/open "
"""With a board's id, the data of the button that opens it on the web."""
SURE = "sure"
"""Ends the argument of a button that answers a question with yes."""

_FORM = re.compile(rf"(\d{{1,18}})\.(\d{{1,18}})\.(\d{{1,9}})\.({'|'.join(Verb)})\.([a-z0-9 :-]{{0,24}})", re.ASCII)


class ButtonData(NamedTuple):
    board_id: int
    match_id: int
    version: int
    verb: Verb
    argument: str = ""

    def encode(self) -> str:
        return f"{self.board_id}.{self.match_id}.{self.version}.{self.verb}.{self.argument}"


def question_in(menu: str | None) -> tuple[Verb, str] | None:
    """The verb and the argument that an open menu asks to have confirmed, if it is a question."""
    if menu is None or menu in set(Menu):
        return None
    verb, _space, argument = menu.partition(" ")
    return Verb(verb), argument


def decode(data: str) -> ButtonData | None:
    found = _FORM.fullmatch(data)
    return ButtonData(int(found[1]), int(found[2]), int(found[3]), Verb(found[4]), found[5]) if found else None


_MARKED = re.compile(r"([0-9a-f]{2})(\d{1,3}[a-z]?)(?:-([0-9a-f]{3}))?:(.*)", re.ASCII | re.DOTALL)


class Spot(NamedTuple):
    layout: str
    """A short hash of the lengths of the keyboard's rows."""
    place: str
    """The button's number in reading order, then a letter for its row, counted from the bottom."""
    owner: str | None = None
    """On a page, a short hash of whom it was drawn for."""

    def may_be_level_with(self, other: "Spot") -> bool:
        """Whether two buttons of one message may be at the same height. A chat keeps a message's bottom in place."""
        row, other_row = self.place[-1], other.place[-1]
        return row == other_row or not (row + other_row).isalpha()

    def belongs_to(self, user_id: str) -> bool:
        return self.owner in (None, _short(user_id))


def mark(screen: Screen, owner: str | None = None) -> Screen:
    """Put each button's spot before its data. `owner` is the id of the user whose page it is."""
    shape = bytes([0 if isinstance(row, Select) else len(row) for row in screen.rows])
    lengths = tuple([len(row.options if isinstance(row, Select) else row) for row in screen.rows])
    spots, end = iter(_spots(shape, lengths)), f"-{_short(owner)}:" if owner else ":"

    def marked(row: Row) -> Row:
        old = row.options if isinstance(row, Select) else row
        new = tuple([Button(each.label, f"{next(spots)}{end}{each.data}", each.tone) for each in old])
        return replace(row, options=new) if isinstance(row, Select) else new

    return replace(screen, rows=tuple(map(marked, screen.rows)))


@lru_cache(maxsize=256)
def _spots(shape: bytes, lengths: tuple[int, ...]) -> tuple[str, ...]:
    """The layout and the place of each button of a keyboard, in reading order."""
    letters = reversed(ascii_lowercase[: len(lengths)])
    of_buttons = [letter for letter, length in zip(letters, lengths, strict=True) for _ in range(length)]
    return tuple(f"{crc32(shape) & 0xFF:02x}{number}{letter}" for number, letter in enumerate(of_buttons))


def read_spot(data: str) -> tuple[Spot, str]:
    """A button's spot, and the rest of its data. For a button that has no mark, its data stands for its place."""
    found = _MARKED.fullmatch(data)
    return (
        (Spot(found[1], found[2], found[3]), found[4]) if found else (Spot("", f"{crc32(ascii(data).encode())}"), data)
    )


def _short(user_id: str) -> str:
    return f"{crc32(user_id.encode()) & 0xFFF:03x}"
