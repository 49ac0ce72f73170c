"""Cells of a square board: a column letter and a row number, `a1` at the top left."""

import re
import unicodedata
from functools import cache
from string import ascii_lowercase
from typing import NamedTuple

from bot.errors import Refusal
from bot.i18n import _


class InvalidMoveError(Refusal):
    """The text names no move on this board."""


class Cell(NamedTuple):
    row: int
    column: int

    def __str__(self) -> str:
        return _name(self)

    def number(self, size: int) -> int:
        """Its place in reading order, from 0."""
        return self.row * size + self.column


@cache
def _name(cell: Cell) -> str:
    return f"{ascii_lowercase[cell.column]}{cell.row + 1}"


@cache
def all_cells(size: int) -> tuple[Cell, ...]:
    """Every cell, in reading order."""
    return tuple(Cell(row, column) for row in range(size) for column in range(size))


def cells_in(bits: int, size: int) -> list[Cell]:
    """The cells of a set that is kept as an integer, with a bit for each cell in reading order."""
    return [cell for cell, digit in zip(all_cells(size), reversed(f"{bits:b}"), strict=False) if digit == "1"]


_CYRILLIC_TWINS = str.maketrans("авсенһіјкмо", "abcehhijkmo")
_LETTER_AND_NUMBER = re.compile(r"[\W_]*(?:([a-z])[\W_]*(\d{1,2})|(\d{1,2})[\W_]*([a-z]))[\W_]*")


def plain_letters(text: str) -> str:
    """In lower case, with full-width forms, and Cyrillic letters that look like Latin ones, made plain."""
    return unicodedata.normalize("NFKC", text).casefold().translate(_CYRILLIC_TWINS)


def read_cell(text: str) -> Cell | None:
    """The cell that a person means by `E5`, `e 5`, `5e`, `e-5`, `ｅ５` or Cyrillic `е5`, on a board of any size."""
    found = _LETTER_AND_NUMBER.fullmatch(plain_letters(text))
    if found is None:
        return None
    return Cell(int(found[2] or found[3]) - 1, ascii_lowercase.index(found[1] or found[4]))


def parse_cell(text: str, size: int) -> Cell:
    cell = read_cell(text)
    if cell is None:
        raise InvalidMoveError(_("A cell is a letter and a number. Example: /move c3"))
    if not (0 <= cell.row < size and cell.column < size):
        last = Cell(size - 1, size - 1)
        raise InvalidMoveError(
            _("There is no {cell}: this board runs from a1 to {last}. Example: /move c3", cell=cell, last=last)
        )
    return cell
