"""The steps of the Swap2 opening, and the words for its choices.

The first player places black, white and black. The second takes a colour, or places white and black and lets the first
choose. White moves next in every case.
"""

import re
from enum import StrEnum

from bot.games.cells import parse_cell
from bot.games.contract import Move, Seat

BLACK, WHITE, TWO = "black", "white", "two"

_SPELLINGS = {
    BLACK: ("⚫", "черные", "чёрные", "черный", "чёрный", "黑", "黑棋", "执黑"),
    WHITE: ("⚪", "белые", "белый", "白", "白棋", "执白"),
    TWO: ("+2", "➕", "два", "две", "两", "两子"),
}
_CHOICES = {spelling: choice for choice, spellings in _SPELLINGS.items() for spelling in (choice, *spellings)}
_WORD = re.compile(r"\+?[^\W_]+|[⚫⚪➕]")
_FILLER = {"take", "add", "more", "stones"}


class Step(StrEnum):
    PLACE_THREE = "place three"
    FIRST_CHOICE = "first choice"
    PLACE_TWO = "place two"
    LAST_CHOICE = "last choice"

    @property
    def seat(self) -> Seat:
        return int(self in (Step.FIRST_CHOICE, Step.PLACE_TWO))

    @property
    def choices(self) -> tuple[Move, ...]:
        """Empty while stones are being placed."""
        return {Step.FIRST_CHOICE: (BLACK, WHITE, TWO), Step.LAST_CHOICE: (BLACK, WHITE)}.get(self, ())

    @property
    def stones(self) -> int:
        """How many are on the board when it ends."""
        return 3 if self in (Step.PLACE_THREE, Step.FIRST_CHOICE) else 5

    def after_placing(self, stones: int) -> "Step":
        """The step that is due once the board has so many stones."""
        if stones < self.stones:
            return self
        return Step.FIRST_CHOICE if self is Step.PLACE_THREE else Step.LAST_CHOICE


def read_move(text: str, size: int) -> Move:
    """A choice, typed as its word or as its button reads, or else a cell."""
    meant = {_CHOICES.get(word) for word in _WORD.findall(text) if word not in _FILLER}
    return (meant.pop() if len(meant) == 1 else None) or str(parse_cell(text, size))
