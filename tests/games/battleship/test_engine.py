from pathlib import Path
from random import Random
from statistics import mean

import numpy as np
import pytest

from bot.games.battleship import console, fleet, rules
from bot.games.battleship.rules import Battle, Sea
from bot.games.cells import Cell

pytestmark = pytest.mark.usefixtures("compiled")
FLEETS = Path(__file__).with_name("fleets.txt").read_text().split()


def waters(ships, shots, blind):
    return rules.view(Battle((Sea((), True), Sea(ships, True, shots=shots)), blind), 0).seas[1]


def exact_odds(ships, shots, blind):
    """By listing every fleet that the plain rules would report in the same way."""
    seen, counts = waters(ships, shots, blind), np.zeros(100)
    in_open_water = {n: [ship for ship in fleet.placements(n) if not ship & seen.water] for n in fleet.LENGTHS}

    def extend(placed, taken, lengths):
        if seen.hits & taken & ~sum(placed) or (seen.hits & ~sum(placed)).bit_count() > sum(lengths):
            return
        if lengths:
            for ship in in_open_water[lengths[0]]:
                repeated = placed and placed[-1].bit_count() == lengths[0] and ship < placed[-1]
                if not ship & taken and not repeated:
                    extend((*placed, ship), taken | fleet.berth(ship), lengths[1:])
        elif not seen.hits & ~sum(placed) and waters(placed, shots, blind) == seen:
            counts[[number for number in range(100) if (sum(placed) & ~seen.hits) >> number & 1]] += 1

    extend((), seen.water, fleet.LENGTHS)
    return counts / counts.sum()


@pytest.mark.parametrize("blind", [False, True])
def test_sampled_odds_match_those_of_every_fleet_that_fits(blind):
    from bot.games.battleship import odds

    ships = console.read_fleet(FLEETS[0])
    unshot = sum(fleet.bit(Cell(row, column)) for row in range(2, 7) for column in range(5, 10))
    shots = fleet.EVERYWHERE & ~unshot | fleet.bit(Cell(3, 6))
    sea = waters(ships, shots, blind)
    sampled = odds.by_sampling(sea, blind, 200_000, 1)
    sampled[[number for number in range(100) if sea.hits >> number & 1]] = 0
    assert sampled / sampled.sum() == pytest.approx(exact_odds(ships, shots, blind), abs=0.002)


@pytest.mark.parametrize("blind", [False, True])
def test_the_top_level_needs_fewer_shots_than_hunting_and_that_fewer_than_chance(blind):
    rng = Random(0)
    fleets = [fleet.draw(rng) for _ in range(20)]
    chance, hunting, top = (
        mean(len(console.shots(ships, level, rng, blind=blind)) for ships in fleets) for level in (1, 2, 5)
    )
    assert chance > hunting > top


def test_solve_fires_at_every_ship_cell_once_and_repeats_with_its_seed():
    shots = console.solve(FLEETS[1], Random(3)).split()
    ships = {
        str(Cell(row, column))
        for row, marks in enumerate(FLEETS[1].split("/"))
        for column, mark in enumerate(marks)
        if mark == "#"
    }
    assert len(set(shots)) == len(shots)
    assert ships < set(shots)
    assert shots[-1] in ships
    assert console.solve(FLEETS[1], Random(3)).split() == shots


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (FLEETS[0][:-1], "ten rows of ten"),
        (FLEETS[0].replace("#", "x"), "'x' is not a cell"),
        ("###" + FLEETS[0][3:], "lengths are"),
        (FLEETS[0].replace("/..........", "/.#........"), "must be straight"),
    ],
)
def test_an_illegal_fleet_is_refused_with_the_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        console.solve(line, Random(0))
