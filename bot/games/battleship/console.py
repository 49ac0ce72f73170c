"""Battleship for other people's tools."""

import re
from dataclasses import replace
from random import Random

from bot.games.battleship import engine, fleet, rules
from bot.games.battleship.fleet import LENGTHS, SIZE, Fleet
from bot.games.battleship.rules import Battle, Sea
from bot.games.contract import Move


def solve(line: str, rng: Random) -> str:
    """A fleet, as ten rows of `#` and `.` joined by `/`, gives the cells that level 5 fires at to sink it."""
    return " ".join(shots(read_fleet(line), 5, rng))


def read_fleet(line: str) -> Fleet:
    rows = "".join(line.split()).strip("/").split("/")
    if stray := re.search(r"[^#.]", "".join(rows)):
        raise ValueError(f"{stray[0]!r} is not a cell; a ship is # and water is .")
    if [len(row) for row in rows] != [SIZE] * SIZE:
        raise ValueError("a fleet is ten rows of ten cells, joined by /")
    cells = sum(1 << number for number, mark in enumerate("".join(rows)) if mark == "#")
    ships = fleet.in_order(
        ship for length in set(LENGTHS) for ship in fleet.placements(length) if fleet.berth(ship) & cells == ship
    )
    if sum(ships) != cells:
        raise ValueError("ships must be straight, at most four cells long, and not touch")
    if (lengths := tuple(ship.bit_count() for ship in ships)) != LENGTHS:
        raise ValueError(f"the ships' lengths are {lengths}, and must be {LENGTHS}")
    return ships


def shots(ships: Fleet, level: int, rng: Random, *, blind: bool = False) -> list[Move]:
    """The engine gets its view of the battle, as in a chat, and an enemy who never fires back."""
    battle, fired = Battle((Sea((), ready=True), Sea(ships, ready=True)), blind), []
    while not rules.outcome(battle):
        fired.append(engine.choose(rules.view(battle, 0), level, 0, rng))
        battle = replace(rules.apply(battle, 0, fired[-1], rng), turn=0)
    return fired
