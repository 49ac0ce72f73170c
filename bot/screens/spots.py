"""Where on its keyboard a button is. Neither platform reports that, so each button's data begins with it."""

import re
from dataclasses import replace
from itertools import count
from typing import NamedTuple
from zlib import crc32

from bot.screens.screen import Button, Row, Screen, Select

_MARKED = re.compile(r"([0-9a-f]{2})(\d{1,3})(?:-([0-9a-f]{3}))?:(.*)", re.ASCII | re.DOTALL)


class Spot(NamedTuple):
    layout: str
    """A short hash of the lengths of the keyboard's rows."""
    place: str
    """The button's number, in reading order."""
    owner: str | None = None
    """On a page, a short hash of whom it was drawn for."""

    def belongs_to(self, user_id: str) -> bool:
        return self.owner in (None, _short(user_id))


def mark(screen: Screen, owner: str | None = None) -> Screen:
    """Put each button's spot before its data. `owner` is the id of the user whose page it is."""
    shape = bytes(0 if isinstance(row, Select) else len(row) for row in screen.rows)
    layout, end, places = f"{crc32(shape) & 0xFF:02x}", f"-{_short(owner)}:" if owner else ":", count()

    def marked(buttons: tuple[Button, ...]) -> tuple[Button, ...]:
        return tuple([Button(label, f"{layout}{next(places)}{end}{data}", tone) for label, data, tone in buttons])

    def marked_row(row: Row) -> Row:
        return replace(row, options=marked(row.options)) if isinstance(row, Select) else marked(row)

    return replace(screen, rows=tuple(map(marked_row, screen.rows)))


def read(data: str) -> tuple[Spot, str]:
    """A button's spot, and the rest of its data. For a button that has no mark, its data stands for its place."""
    found = _MARKED.fullmatch(data)
    return (
        (Spot(found[1], found[2], found[3]), found[4]) if found else (Spot("", f"{crc32(ascii(data).encode())}"), data)
    )


def _short(user_id: str) -> str:
    return f"{crc32(user_id.encode()) & 0xFFF:03x}"
