from pathlib import Path

from bot.games.cells import Cell
from bot.games.gomoku.rules import Position, Rule


def reference_positions():
    """Each position on which two outside referees agree, with Black's forbidden cells."""
    for line in Path(__file__).with_name("renju-forbidden.txt").read_text().splitlines():
        stones, forbidden = (
            [Cell(*map(int, reversed(pair.split(",")))) for pair in part.split()] for part in line.split(";")
        )
        yield Position(tuple(stones), Rule.RENJU), set(forbidden)


def test_forbidden_cells_match_two_outside_referees():
    positions = list(reference_positions())
    assert len(positions) == 200
    for position, forbidden in positions:
        assert set(position.forbidden) == forbidden, position
