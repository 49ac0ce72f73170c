from pathlib import Path
from random import Random

import pytest

from bot.games.cells import Cell, all_cells, parse_cell
from bot.games.contract import IllegalMoveError
from bot.games.gomoku import engine, renju, rules
from bot.games.gomoku.renju import Foul
from bot.games.gomoku.rules import Position, Rule

FAR_AWAY = "a15 c15 e15 g15 i15 k15 m15 o15 a13 c13 e13 m13 o13"
SIX = "c8 d8 e8 g8 h8"


def position(black, white="", rule=Rule.RENJU, turn=0):
    """Whichever colour is short of stones for that turn gets more, out of the way."""
    black, white, spare = black.split(), white.split(), FAR_AWAY.split()
    while short := len(black) - len(white) - turn:
        (white if short > 0 else black).append(spare.pop())
    stones = black + white
    stones[::2], stones[1::2] = black, white
    return Position(tuple(parse_cell(name, 15) for name in stones), rule)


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


@pytest.mark.parametrize(
    ("black", "white", "foul"),
    [
        ("f8 g8 h6 h7", "", Foul.DOUBLE_THREE),
        ("f8 g8 h6 h7", "h5", None),
        ("f8 g8 h6 h7", "d8 j8", None),
        ("e8 f8 g8 h6 h7", "", None),
        ("e8 f8 g8 h5 h6 h7", "d8 h4", Foul.DOUBLE_FOUR),
        ("e8 g8 i8 k8", "", Foul.DOUBLE_FOUR),
        ("e8 f8 g8 i8 j8", "", Foul.OVERLINE),
        ("e8 f8 g8 i8 j8 h4 h5 h6 h7", "", None),
        # The three in row 8 can grow only at g8, which in column g would make six, a second four, or nothing.
        ("f8 i8 h6 h7 g5 g6 g7 g9 g10", "i5 i6 i7 f6 f5 f10", None),
        ("f8 i8 h6 h7 g5 g6 g7", "i5 i6 i7 f6 f5 f10 g4", None),
        ("f8 i8 h6 h7 g5 g6", "i5 i6 i7 f6 f5 f10 g4", Foul.DOUBLE_THREE),
    ],
)
def test_the_reason_why_h8_is_forbidden(black, white, foul):
    before = position(black, white)
    assert before.forbidden.get(rules.CENTRE) == foul
    if foul:
        with pytest.raises(IllegalMoveError, match=f"h8 to ⚫: it makes an? {foul}"):
            rules.apply(before, 0, "h8", Random(0))


@pytest.mark.parametrize(("rule", "wins"), [(Rule.FREESTYLE, True), (Rule.STANDARD, False), (Rule.RENJU, True)])
def test_six_white_stones(rule, wins):
    after = rules.apply(position("", SIX, rule, turn=1), 1, "f8", Random(0))
    assert bool(rules.outcome(after)) is wins


@pytest.mark.parametrize("level", [1, 2])
@pytest.mark.parametrize("rule", [Rule.STANDARD, Rule.RENJU])
def test_the_plain_levels_take_no_six_for_a_win_or_a_threat(rule, level):
    for seed in range(3):
        assert engine.choose(position(SIX, "a1 b1 c1 d1", rule), level, 0, Random(seed)) == "e1"
        assert engine.choose(position(f"{SIX} a1 b1 c1 d1", "", rule, turn=1), level, 0, Random(seed)) == "e1"


@pytest.mark.parametrize("level", [1, 2])
def test_the_plain_levels_do_not_block_on_a_forbidden_cell(level):
    before = position("f8 g8 h6 h7", "i9 j10 k11 l12")
    assert rules.CENTRE in before.forbidden
    assert all(engine.choose(before, level, 0, Random(seed)) != "h8" for seed in range(6))


@pytest.mark.parametrize(("white", "winner"), [("", None), ("h9 h10 h11 h12", 1)])
def test_when_black_has_no_allowed_cell_white_wins_only_with_a_five_to_make(white, winner):
    colours = {cell: int((cell.column + 2 * cell.row) % 4 >= 2) for cell in all_cells(15) if cell != rules.CENTRE}
    wanted = dict.fromkeys(["e8", "f8", "g8", "i8", "j8", "h7", "h13"], 0) | dict.fromkeys(
        ["d8", "k8", *white.split()], 1
    )
    colours |= {parse_cell(name, 15): colour for name, colour in wanted.items()}
    for cell in all_cells(15)[:15]:
        if surplus := 2 * sum(colours.values()) - len(colours):
            colours[cell] = int(surplus < 0)
    full = position(*(" ".join(str(cell) for cell in colours if colours[cell] == side) for side in (0, 1)))
    assert (len(full.stones), full.forbidden, full.winning_line) == (224, {rules.CENTRE: renju.Foul.OVERLINE}, [])
    assert (rules.outcome(full).winner, rules.to_move(full)) == (winner, ())
