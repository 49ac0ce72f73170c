"""Bandera's lessons: a tap, its neighbours, the wrap, and par."""

from bot.games.bandera.rules import Board
from bot.games.lessons import Lesson
from bot.i18n import _


def _board(picture: str) -> Board:
    """Rows of `.` for white, `r` for red and `b` for black."""
    rows = picture.split()
    return Board(len(rows), tuple(map(".rb".index, "".join(rows))))


LESSONS = (
    Lesson(
        size=3,
        start=_board("rrr r.r rrr"),
        task=_("Make the board one colour. A tap moves a cell on: ⬜→🟥→⬛→⬜."),
        solution=("b2",),
        wrong=_("That one is 🟥 already. Tap the ⬜."),
        moral=_("Any one colour wins."),
    ),
    Lesson(
        size=4,
        start=_board("r.r. .r.. r.r. ...."),
        task=_("Neighbours of the same colour step back: 🟥→⬜. Clear the 🟥 in two taps."),
        solution=("b2", "b2"),
        wrong=_("Tap the middle of the cross: b2."),
        moral=_("One tap can clear all eight neighbours."),
    ),
    Lesson(
        size=4,
        start=_board("...r r... ...r ...."),
        task=_("The edges wrap: left touches right, and top touches bottom. Clear the 🟥 in two taps."),
        solution=("a2", "a2"),
        wrong=_("Tap a2. It touches both cells across the edge."),
        moral=_("So a corner has eight neighbours too."),
    ),
    Lesson(
        size=5,
        start=_board("....b .r... ..r.. .r..b ....."),
        task=_("Par is the fewest taps that the computer found. Can you match it?"),
        solution=("c3", "c3", "e1", "e4"),
        wrong=None,
        moral=_("The fewer taps, the higher your score."),
    ),
)
