"""How a game describes a position, with no thought for keyboards, windows or languages."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, TypeVar

from bot.games.cells import Cell
from bot.i18n import Text, Words

View = TypeVar("View", contravariant=True)

BLANK = "\u2800"
"""A button's label that shows nothing; the platforms refuse a space."""


class Tone(StrEnum):
    """A button's colour. Black pieces go on blue, since they vanish on a dark button, and the last move on green."""

    PLAIN = "plain"
    BLUE = "blue"
    GREEN = "green"
    RED = "red"


@dataclass(frozen=True)
class Tile:
    glyph: str
    """One emoji, for the grid in the message."""
    label: str
    """For the cell's button."""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True)
class Grid:
    size: int
    tiles: Sequence[Tile]
    """In reading order."""
    choices: Sequence[Cell] | None = None
    """Set by a game with few legal moves: a keyboard too small for the board lists these instead of a window."""

    def __getitem__(self, cell: Cell) -> Tile:
        return self.tiles[cell.number(self.size)]


@dataclass(frozen=True)
class Display:
    grid: Grid
    headline: Words
    """Who is playing, or what for."""
    news: Words
    """What has just happened. A question or an offer takes its place for a while."""


class Look(Protocol[View]):
    """A game's `look` module."""

    ICON: str
    TITLE: Text
    SUMMARY: Text
    RULES: Text
    SIDES: tuple[str, ...]
    """An emoji for each seat."""

    def show(self, view: View, names: Sequence[Words]) -> Display: ...
