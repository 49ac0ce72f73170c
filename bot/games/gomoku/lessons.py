"""Gomoku's lessons: five, stopping a four, the open four, stopping an open three, and the fork.

The window follows the last stone, so that lies within two cells of the answer.
"""

from bot.games.cells import parse_cell
from bot.games.gomoku.rules import SIZE, Position
from bot.games.lessons import Lesson
from bot.i18n import _


def _after(moves: str) -> Position:
    return Position(tuple(parse_cell(move, SIZE) for move in moves.split()))


LESSONS = (
    Lesson(
        size=SIZE,
        start=_after("f8 e8 g8 g9 h8 h7 i8 h9"),
        task=_("You are ⚫. Make five in a row."),
        solution=("j8",),
        wrong=_("Add to your row of four."),
        moral=_("Five wins: across, down or diagonal."),
    ),
    Lesson(
        size=SIZE,
        start=_after("e5 f6 h7 g7 g8 i9 i7 h8"),
        task=_("⚪ has four in a row. Stop it."),
        solution=("j10",),
        wrong=_("Then ⚪ makes five. Look along the diagonal."),
        moral=_("A four must be stopped at once."),
    ),
    Lesson(
        size=SIZE,
        start=_after("g8 g7 h8 i9 i8 h9"),
        task=_("Make four with both ends free."),
        solution=("j8",),
        as_good=("f8",),
        wrong=_("Add to your row of three, with no gap."),
        moral=_("⚪ can stop only one end, so you win."),
    ),
    Lesson(
        size=SIZE,
        start=_after("g8 h7 i9 h9 g6 h8"),
        task=_("⚪ has an open three. Stop it now."),
        solution=("h10",),
        as_good=("h6",),
        wrong=_("Then ⚪ makes an open four. Block an end."),
        moral=_("A move later would be too late."),
    ),
    Lesson(
        size=SIZE,
        start=_after("f8 f7 g8 i6 h6 i9 h7 g7"),
        task=_("Make two open threes with one stone."),
        solution=("h8",),
        wrong=_("Find where your two pairs cross."),
        moral=_("⚪ cannot stop both."),
    ),
)
