"""Battleship's lessons: a hit, following a ship, and where one can fit. Each answer lies in the first window."""

from bot.games.battleship import fleet
from bot.games.battleship.fleet import SIZE, bit
from bot.games.battleship.rules import Battle, Sea
from bot.games.cells import parse_cell
from bot.games.lessons import Lesson
from bot.i18n import _


def _cells(names: str) -> int:
    return sum(bit(parse_cell(name, SIZE)) for name in names.split())


_SHIPS = ("b1 c1 d1 e1", "a5 b5 c5", "h1 h2 h3", "d3 e3", "j5 j6", "c9 d9", "g6", "a8", "g9", "j10")
_FLEET = fleet.in_order(map(_cells, _SHIPS))
_OWN_SHIPS = ("j3 j4 j5 j6", "a10 b10 c10", "e8 f8 g8", "b2 b3", "f1 g1", "i10 j10", "a7", "d6", "g4", "e3")
_OWN_FLEET = fleet.in_order(map(_cells, _OWN_SHIPS))


def _battle(shots: int) -> Battle:
    return Battle((Sea(_OWN_FLEET, ready=True), Sea(_FLEET, ready=True, shots=shots)))


LESSONS = (
    Lesson(
        size=SIZE,
        start=_battle(_cells("d3 c3 d2 d4")),
        task=_("🔥 is a hit and 🔹 a miss. Find the rest of the ship."),
        solution=("e3",),
        wrong=_("It lies next to the 🔥, across or down."),
        moral=_("Ships never touch, so the water round a sunk one is marked."),
    ),
    Lesson(
        size=SIZE,
        start=_battle(_cells("a1 b1 c1")),
        task=_("Ships are straight. Fire until this one sinks."),
        solution=("d1", "e1"),
        wrong=_("Follow the line of the 🔥."),
        moral=_("A hit earns another shot. A miss passes the turn."),
    ),
    Lesson(
        size=SIZE,
        start=_battle(fleet.EVERYWHERE & ~_cells("a5 b5 c5 a3 b3 e5 e6 c7 j1 j2")),
        task=_("One ship of three cells is left. Where can it fit?"),
        solution=("a5", "b5", "c5"),
        wrong=_("Three cells do not fit there."),
        moral=_("Sink all ten ships to win."),
    ),
)
