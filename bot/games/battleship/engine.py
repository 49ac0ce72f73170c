"""The computer's Battleship. It is given its own seat's view, so it cannot peek.

Level 1 fires at random. Level 2 hunts at random until it hits, then targets the cells beside the hit. The rest fire
where `odds` says that a ship is likeliest: level 3 by counting placements, 4 and 5 by sampling whole fleets.
"""

from importlib import import_module
from random import Random

from bot.games.battleship import fleet, rules
from bot.games.battleship.rules import Chart, Waters
from bot.games.cells import Cell, cells_in
from bot.games.contract import Move

_SAMPLES = {4: 100, 5: 1500}
_SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
_CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def warm_up() -> None:
    import_module("bot.games.battleship.odds")


def needs_warming(level: int | None) -> bool:
    return level is None or level > 2


def choose(view: Chart, level: int, seconds: float, rng: Random) -> Move:
    assert view.seat is not None
    if view.arranging:
        return rules.SHUFFLE if fleet.missing(view.seas[view.seat].ships or ()) else rules.READY
    sea = view.seas[1 - view.seat]
    if needs_warming(level):
        return str(rng.choice(_likeliest(sea, view.blind, level, rng) or _hunt_and_target(sea)))
    return str(rng.choice(sea.unknown if level == 1 else _hunt_and_target(sea)))


def advise(view: Chart, seconds: float, rng: Random) -> list[Move]:
    return [choose(view, 5, seconds, rng)]


def _likeliest(sea: Waters, blind: bool, level: int, rng: Random) -> list[Cell]:
    from bot.games.battleship import odds

    chances = (
        odds.by_sampling(sea, blind, _SAMPLES[level], rng.getrandbits(64))
        if level in _SAMPLES
        else odds.by_counting(sea, blind)
    )
    listed = chances.tolist()
    unknown = {cell: listed[cell.number(fleet.SIZE)] for cell in sea.unknown}
    highest = max(unknown.values())
    return [cell for cell, chance in unknown.items() if chance == highest > 0]


def _hunt_and_target(sea: Waters) -> list[Cell]:
    """No ship lies at the corner of a hit, so after two hits only the ends of their line are left beside them."""
    wounds = cells_in(sea.hits & ~sum(sea.sunk), fleet.SIZE)
    sides, corners = (
        {Cell(row + down, column + right) for row, column in wounds for down, right in steps}
        for steps in (_SIDES, _CORNERS)
    )
    possible = [cell for cell in sea.unknown if cell not in corners]
    return [cell for cell in possible if cell in sides] or possible
