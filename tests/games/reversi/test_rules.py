from random import Random

import pytest

from bot.games.cells import parse_cell
from bot.games.contract import Options
from bot.games.reversi import engine, rules

START = rules.start(Options(8), Random(0))
PERFT = [4, 12, 56, 244, 1396, 8200, 55092]
"""Aart Bik's counts. A pass is a ply, and a finished game one leaf."""


def perft(position, depth):
    if depth <= 0 or position.turn is None:
        return 1
    children = (rules.place(position, position.turn, cell) for cell in rules.legal_cells(position))
    return sum(perft(child, depth - 1 - (child.turn == position.turn)) for child in children)


def after(transcript):
    position = START
    for start in range(0, len(transcript), 2):
        position = rules.place(position, position.turn, parse_cell(transcript[start : start + 2], 8))
    return position


@pytest.mark.parametrize(("depth", "leaves"), list(enumerate(PERFT, start=1)))
def test_perft(depth, leaves):
    assert perft(START, depth) == leaves


def test_every_tournament_game_ends_with_its_recorded_score(reference_data):
    games = (reference_data / "reversi" / "wthor-2023-2025.txt").read_text().splitlines()
    assert len(games) == 7248
    for game in games:
        transcript, score, _ = game.split()
        position = after(transcript)
        black, white = position.counts
        empty = 64 - black - white
        winner = rules.outcome(position).winner
        black += {rules.BLACK: empty, rules.WHITE: 0, None: empty // 2}[winner]
        assert f"{black}-{64 - black}" == score, game


def test_the_game_ends_early_when_one_colour_is_gone():
    position = after("e6f4e3f6g5d6e7f5c5")
    assert position.counts == (13, 0)
    assert rules.outcome(position).winner == rules.BLACK


def test_level_two_takes_a_corner():
    position = after("d3c3b3b2f5a3")
    assert {engine.choose(position, 2, 0, Random(seed)) for seed in range(5)} == {"a1"}
