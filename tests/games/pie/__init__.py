"""Pie, a game that only the tests have. It has a move that is no cell, and seats that change sides."""

from bot.games.contract import Game
from tests.games.pie import look, rules

GAME = Game(
    name="pie",
    rules=rules,
    look=look,
    state_type=rules.Position,
    seats=2,
    sizes=range(rules.SIZE, rules.SIZE + 1),
    levels=range(1, 3),
    reviewed=True,
    read_move=rules.read_move,
    side_of=rules.side_of,
)
