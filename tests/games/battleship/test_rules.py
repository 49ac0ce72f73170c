from random import Random

import pytest

from bot.games.battleship import fleet, rules
from bot.games.battleship.rules import Battle, Sea
from bot.games.cells import cells_in, parse_cell
from bot.games.contract import IllegalMoveError, Options

SHIPS = ["a1 d1", "a3 c3", "e3 g3", "a5 b5", "d5 e5", "g5 h5", "a7 a7", "c7 c7", "e7 e7", "g7 g7"]


def arranged(ships):
    placed = ()
    for ends in ships:
        placed = fleet.place(placed, *(parse_cell(end, 10) for end in ends.split()))
    return placed


def after(state, seat, *moves):
    for move in moves:
        state = rules.apply(state, seat, move, Random(0))
    return state


def battle(blind=False):
    return Battle((Sea(arranged(SHIPS), ready=True),) * 2, blind)


def names(bits):
    return " ".join(map(str, cells_in(bits, 10)))


def test_a_hit_earns_another_shot_and_a_miss_passes_the_turn():
    assert rules.to_move(after(battle(), 0, "a1", "b1")) == (0,)
    assert rules.to_move(after(battle(), 0, "a1", "j10")) == (1,)


def test_a_sinking_marks_the_water_round_the_ship_and_a_known_cell_is_no_move():
    state = after(battle(), 0, "a5", "b5")
    sea = rules.view(state, None).seas[1]
    assert [names(ship) for ship in sea.sunk] == ["a5 b5"]
    assert names(sea.water) == "a4 b4 c4 c5 a6 b6 c6"
    for known in ("a5", "c6"):
        with pytest.raises(IllegalMoveError, match="already known"):
            after(state, 0, known)


def test_a_blind_game_tells_only_hit_or_miss():
    state = after(battle(blind=True), 0, "a5", "b5")
    sea = rules.view(state, 0).seas[1]
    assert (names(sea.hits), sea.water, sea.sunk) == ("a5 b5", 0, ())
    assert "c6" in rules.legal_moves(state, 0)


@pytest.mark.parametrize("blind", [False, True])
def test_sinking_every_ship_wins_and_shows_both_fleets(blind):
    *most, last = names(sum(arranged(SHIPS))).split()
    state = after(battle(blind), 0, *most)
    assert rules.outcome(state) is None
    state = after(state, 0, last)
    assert rules.outcome(state).winner == 0
    assert [sea.ships for sea in rules.view(state, None).seas] == [arranged(SHIPS)] * 2


@pytest.mark.parametrize(
    ("ends", "rule"),
    [
        ("a5 b6", "is straight"),
        ("a5 e5", "longer than four"),
        ("e2 e2", "may not touch"),
        ("b1 b2", "may not touch"),
        ("a5 d5", "Every ship of 4 cells is placed"),
    ],
)
def test_an_illegal_placement_names_its_rule(ends, rule):
    with pytest.raises(IllegalMoveError, match=rule):
        arranged([SHIPS[0], ends])


def test_both_arrange_at_once_and_only_a_whole_fleet_can_be_ready():
    state = rules.start(Options(10), Random(0))
    assert rules.to_move(state) == (0, 1)
    lifted = after(state, 1, f"end {cells_in(state.seas[1].ships[0], 10)[1]}")
    with pytest.raises(IllegalMoveError, match="still to place: 4"):
        after(lifted, 1, "ready")
    assert rules.to_move(after(lifted, 1, "shuffle", "ready")) == (0,)


def test_random_fleets_are_legal_and_crowd_the_edge_as_uniform_ones_do():
    """Placed first on an empty sea, the longest ship lies along an edge one time in five; in uniform fleets, more."""
    rng = Random(0)
    fleets = [fleet.draw(rng) for _ in range(200)]
    for ships in fleets:
        assert tuple(ship.bit_count() for ship in ships) == fleet.LENGTHS
        assert all(fleet.berth(ship) & sum(ships) == ship for ship in ships)
    along_an_edge = sum(fleet.berth(ships[0]).bit_count() <= 12 for ships in fleets)
    assert along_an_edge > 0.3 * len(fleets)
