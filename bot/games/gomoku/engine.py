"""The computer's Gomoku. Levels 3 to 5 are the compiled `player`.

Level 2 rates each free cell by the lines of five through it that hold stones of one side only, and plays the best.
Level 1 is gentler: it picks among the best few, unless someone is about to make five.
In Swap2 every level places and chooses alike, by `fair`.
"""

from collections import Counter
from importlib import import_module
from random import Random

from bot.games.cells import Cell, all_cells
from bot.games.contract import Judgement, Move
from bot.games.gomoku import fair
from bot.games.gomoku.rules import CENTRE, DIRECTIONS, SIZE, TO_WIN, Position

LINES = [
    tuple(Cell(row + down * step, column + right * step) for step in range(TO_WIN))
    for row, column in all_cells(SIZE)
    for down, right in DIRECTIONS
    if 0 <= row + down * (TO_WIN - 1) < SIZE and 0 <= column + right * (TO_WIN - 1) < SIZE
]

# What a line is worth with 0 to 4 stones in it.
_ATTACK = (0, 220, 420, 2100, 20000)
_DEFENCE = (0, 200, 400, 2000, 10000)
_GENTLE_CHOICES = 5


def warm_up() -> None:
    import_module("bot.games.gomoku.player")


def needs_warming(level: int | None) -> bool:
    return level is None or level > 2


def choose(view: Position, level: int, seconds: float, rng: Random) -> Move:
    if view.step:
        return fair.rank(view, seconds, rng, _chance)[0].best
    if not view.stones:
        return str(CENTRE)
    if needs_warming(level):
        from bot.games.gomoku import player

        return str(player.choose(view, level, seconds, rng))
    attack, wins = _totals(view, view.turn, _ATTACK)
    defence, threats = _totals(view, 1 - view.turn, _DEFENCE)
    free = list(view.allowed)
    if forced := wins or [cell for cell in threats if level == 1 and cell in free]:
        return str(rng.choice(forced))
    rng.shuffle(free)
    free.sort(key=lambda cell: sorted((attack[cell], defence[cell]), reverse=True), reverse=True)
    return str(rng.choice(free[:_GENTLE_CHOICES]) if level == 1 else free[0])


def advise(view: Position, seconds: float, rng: Random) -> list[Move]:
    return [choose(view, 5, seconds, rng)]


def judge(view: Position, seconds: float) -> Judgement:
    return rank(view, seconds, 1)[0]


def rank(view: Position, seconds: float, count: int) -> list[Judgement]:
    from bot.games.gomoku import player

    if view.step:
        return fair.rank(view, seconds, Random(str(view.stones)), _chance)[:count]
    return [Judgement(str(cell), chance) for cell, chance in player.rank(view, seconds, count)]


def _chance(view: Position, seconds: float) -> float:
    """How the colour to move will do, whoever gets it."""
    return judge(Position(view.stones, view.rule), seconds).chance


def _totals(view: Position, side: int, worth: tuple[int, ...]) -> tuple[Counter[Cell], list[Cell]]:
    """Each free cell's total over the lines that are open to `side`, and the cells where it would make five."""
    totals: Counter[Cell] = Counter()
    fives = []
    overline_wins = view.rule.wins(TO_WIN + 1, side)
    for line in LINES:
        owners = [view.owners.get(cell) for cell in line]
        if side in owners and 1 - side not in owners and (overline_wins or side not in _beyond(view, line)):
            free = [cell for cell in line if cell not in view.owners]
            totals.update(dict.fromkeys(free, worth[TO_WIN - len(free)]))
            fives += free if len(free) == 1 else []
    return totals, fives


def _beyond(view: Position, line: tuple[Cell, ...]) -> list[int | None]:
    """What stands just past each end of a line of five."""
    ends = ((line[0], line[1]), (line[-1], line[-2]))
    return [view.owners.get(Cell(2 * end.row - inner.row, 2 * end.column - inner.column)) for end, inner in ends]
