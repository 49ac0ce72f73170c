"""Reversi's lessons: enclosing, several runs at once, corners, and the pass."""

from bot.games.cells import parse_cell
from bot.games.lessons import Lesson
from bot.games.reversi.rules import BLACK, SIZE, Position, bit
from bot.i18n import _


def _position(black: str, white: str) -> Position:
    own, enemy = (sum(bit(parse_cell(name, SIZE)) for name in cells.split()) for cells in (black, white))
    return Position((own, enemy), BLACK)


LESSONS = (
    Lesson(
        size=SIZE,
        start=_position("d5 e4", "d4 e5"),
        task=_("You are ⚫. Tap a marked cell to trap a ⚪ between two of yours."),
        solution=("f5",),
        as_good=("d3", "c4", "e6"),
        wrong=_("Pick a marked cell."),
        moral=_("What you trap turns over. More discs at the end wins."),
    ),
    Lesson(
        size=SIZE,
        start=_position("b5 e2 c3", "c5 d5 e3 e4 d4"),
        task=_("A disc traps along rows, columns and diagonals at once. Turn five."),
        solution=("e5",),
        wrong=_("That turns fewer. Find where three lines meet."),
        moral=_("Every run that you trap turns over."),
    ),
    Lesson(
        size=SIZE,
        start=_position("c3 d5 e4", "b2 d4 e5 d3"),
        task=_("Take the cell that can never be turned."),
        solution=("a1",),
        wrong=_("That disc could be trapped. One in a corner cannot."),
        moral=_("A corner is yours for good."),
    ),
    Lesson(
        size=SIZE,
        start=_position("d4", "c3 e5 f6 d5"),
        task=_("Two cells here give ⚪ a corner. Play elsewhere."),
        solution=("d6",),
        wrong=_("Then ⚪ takes the corner beside it."),
        moral=_("Keep away from the cells beside an empty corner."),
    ),
    Lesson(
        size=SIZE,
        start=_position("a1 a3", "b1 c1 b3"),
        task=_("A side with no move passes. Move twice in a row."),
        solution=("d1", "c3"),
        wrong=None,
        moral=_("The game ends when neither side can move."),
    ),
)
