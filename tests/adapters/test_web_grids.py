"""What the web board is told about a position, checked against the rules themselves."""

import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from bot.adapters.web import grids
from bot.errors import Refusal
from bot.games.battleship import fleet
from bot.games.battleship.rules import with_sea
from bot.games.cells import Cell, all_cells
from bot.games.contract import Options
from bot.games.display import Display, Figure, Grid, Shape, Tile
from bot.games.registry import GAMES
from tests.games.random_play import playout

BANDERA, REVERSI, GOMOKU, BATTLESHIP = (GAMES[name] for name in ("bandera", "reversi", "gomoku", "battleship"))


def states(game, size=None, *words, most=250):
    return list(islice(playout(game, Options(size or game.sizes[-1], frozenset(words)), Random(1)), most))


def sent(game, state, seat, language="en"):
    view = game.rules.view(state, seat)
    display = game.look.show(view, ["Fox", "Owl"][: game.seats], seat)
    can_move = seat in game.rules.to_move(state)
    made = grids.as_json(game, display, prefix="p." if can_move else None, language=language)
    return json.loads(json.dumps(made))


def spoken(grid):
    return [grid["tiles"][tile]["name"] for tile in grid["cells"]]


def foreseen(grid, cell):
    play, cells = grid["play"], list(grid["cells"])
    if play["placed"] is not None:
        cells[cell.number(grid["size"])] = play["placed"]
    for number, tile in play["changes"].get(str(cell), []):
        cells[number] = tile
    return spoken({**grid, "cells": cells})


def offered(grid):
    cells, legal = all_cells(grid["size"]), grid["play"]["legal"]
    return list(cells) if legal is None else [cells[number] for number in legal]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_cells_on_offer_are_the_legal_moves_in_a_few_kilobytes(game):
    turns = [state for state in states(game) if not (game.setup and game.setup.in_progress(state))][:-1:7]
    assert turns
    for state in turns:
        (seat,) = game.rules.to_move(state)
        first, *others = sent(game, state, seat)
        moves = [first["play"]["move"].format(cell) for cell in offered(first)]
        assert moves == [f"p.{move}" for move in game.rules.legal_moves(state, seat)]
        assert len(json.dumps([first, *others])) < 6000
        idle = [other for other in (None, *range(game.seats)) if other != seat]
        assert not any(grid["play"] for grid in others)
        assert not any(grid["play"] for other in idle for grid in sent(game, state, other))


@pytest.mark.parametrize(("game", "size"), [(REVERSI, 8), (GOMOKU, 15), (BANDERA, 3), (BANDERA, 6)])
def test_a_preview_is_what_the_move_then_does(game, size):
    for state in states(game, size, most=60)[:-1:6]:
        (seat,) = game.rules.to_move(state)
        (grid,) = sent(game, state, seat)
        for cell in offered(grid)[:12]:
            (after,) = sent(game, game.rules.apply(state, seat, str(cell), Random(0)), None)
            assert foreseen(grid, cell) == spoken(after)


def test_a_rainbow_preview_leaves_open_exactly_what_chance_decides():
    for state in states(BANDERA, 3, "rainbow", most=3):
        (grid,) = sent(BANDERA, state, 0)
        for cell in offered(grid):
            results = {BANDERA.rules.apply(state, 0, str(cell), Random(seed)).colours for seed in range(60)}
            fates = [{f"colour {colour + 1}" for colour in colours} for colours in zip(*results, strict=True)]
            unsure = [number for number, fate in enumerate(fates) if len(fate) > 1]
            assert grid["play"]["perhaps"].get(str(cell), []) == unsure
            assert all(
                fates[number] == {name} for number, name in enumerate(foreseen(grid, cell)) if number not in unsure
            )


def test_cells_are_named_in_the_players_language():
    (grid,) = sent(REVERSI, states(REVERSI, most=1)[0], 0, "ru")
    assert spoken(grid)[26:29] == ["пусто", "белый", "чёрный"]
    assert grid["scores"] == [2, 2]


def test_the_last_move_and_the_winning_line_are_marked():
    state = states(GOMOKU, most=1)[0]
    for turn, move in enumerate(["a1", "a2", "b1", "b2", "c1", "c2", "e1", "d2", "d1"]):
        state = GOMOKU.rules.apply(state, turn % 2, move, Random(0))
    (grid,) = sent(GOMOKU, state, 0)
    assert (grid["last"], grid["line"], spoken(grid)[:6]) == (3, [0, 1, 2, 3, 4], [*["black"] * 5, "empty"])


def test_a_game_that_says_nothing_of_the_web_is_drawn_from_its_figures():
    blank, ringed = (
        Tile("⬜", "·", Figure("#fff")),
        Tile("⭕", "o", Figure("#fff", ((Shape.RING, "#f00"), ("7", "#000")))),
    )
    display = Display(Grid(2, [blank, ringed, replace(blank), blank]), headline="", news="")
    (grid,) = grids.as_json(GOMOKU, display, prefix="p.", language="en")
    assert (grid["surface"], grid["cells"], len(offered(grid))) == ("tiles", [0, 1, 0, 0], 4)
    marks = [{"shape": "ring", "ink": "#f00"}, {"text": "7", "ink": "#000"}]
    assert grid["tiles"][1] == {"name": "⭕", "figure": {"ground": "#fff", "marks": marks}}


def test_a_ship_is_offered_exactly_the_places_that_the_rules_accept():
    (state,) = states(BATTLESHIP, most=1)
    (grid,) = sent(BATTLESHIP, state, 0)
    cells = all_cells(10)
    assert [len(ship["cells"]) for ship in grid["ships"]] == list(fleet.LENGTHS)
    for ship in grid["ships"][:6]:
        reach = len(ship["cells"]) - 1
        for way, (down, right) in {"across": (0, reach), "down": (reach, 0)}.items():
            for first in cells:
                last = Cell(first.row + down, first.column + right)
                move = grid["play"]["shipMove"].format(cells[ship["cells"][0]], first, last).removeprefix("p.")
                if first.number(10) in ship[way]:
                    BATTLESHIP.rules.apply(state, 0, move, Random(0))
                else:
                    with pytest.raises(Refusal):
                        BATTLESHIP.rules.apply(state, 0, move, Random(0))


@pytest.mark.parametrize("words", [(), ("blind",)])
def test_a_player_sees_both_seas_and_nothing_of_the_hidden_fleet(words):
    state = states(BATTLESHIP, 10, *words, most=1)[0]
    for seat in (0, 1, None):
        other = with_sea(state, 1, replace(state.seas[1], ships=fleet.draw(Random(2))))
        for viewer in (0, None):
            assert sent(BATTLESHIP, other, viewer) == sent(BATTLESHIP, state, viewer)
        assert sent(BATTLESHIP, other, 1) != sent(BATTLESHIP, state, 1)
        if seat is not None:
            state = BATTLESHIP.rules.apply(state, seat, "ready", Random(0))
    smallest = state.seas[1].ships[-1].bit_length() - 1
    target, own = sent(BATTLESHIP, BATTLESHIP.rules.apply(state, 0, str(all_cells(10)[smallest]), Random(0)), 0)
    assert (target["name"], own["name"], own["minor"], len(own["ships"])) == ("sea1", "sea0", True, 10)
    assert [ship["cells"] for ship in target["ships"]] == ([] if words else [[smallest]])
    assert spoken(target)[smallest] == ("hit" if words else "sunk")
