"""The Gomoku engine's games against itself, with the move and the score that its search found at each turn."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.games.gomoku.moves import SPOT_BITS, is_pressed, list_moves
from bot.games.gomoku.patterns import MAKES_FIVE
from bot.games.gomoku.position import clear, is_allowed, place, ways
from bot.games.gomoku.root import begin, deepen
from bot.games.gomoku.rules import SIZE, Rule
from bot.games.gomoku.threats import CERTAIN, decided
from bot.games.gomoku.work import CELLS, LOGIT, Weights, as_byte, fill, network_fields, new_work, rule_fields
from bot.games.kernels import take_best
from bot.games.native import Record, kernel

Games = NDArray[Any]
GAME = np.dtype(
    [
        # The rule's place in `Rule`, how many stones were placed at random, and how many in all.
        *[(name, np.uint8) for name in ("rule", "opening", "length")],
        ("played", np.uint8, CELLS),
        ("best", np.uint8, CELLS),
        ("scores", np.int16, CELLS),
    ],
    align=True,
)
_LONGEST_GAME, _DEEPEST, _TABLE_BITS = 150, 40, 16
_FAIR_OPENING, _OPENING_NODES = 1.2 * LOGIT, 200
_STRAYING, _STRAY_CHOICES = 0.06, 6
"""How often one of the policy's first few moves is played instead of the best: a search meets many such positions."""


@kernel(allocates=True)
def open_game(work: Record) -> None:
    """A few random stones close together, anywhere on the board, that leave neither side far ahead."""
    while True:
        clear(work)
        row, column = np.random.randint(SIZE), np.random.randint(SIZE)
        stones, spread = np.random.randint(2, 10), np.random.randint(2, 5)
        for _ in range(stones):
            down, right = row + np.random.randint(-spread, spread + 1), column + np.random.randint(-spread, spread + 1)
            if 0 <= down < SIZE and 0 <= right < SIZE and is_allowed(work, down * SIZE + right):
                place(work, as_byte(down * SIZE + right))
        if work.stones and not decided(work):
            begin(work)
            deepen(work, _DEEPEST, _OPENING_NODES)
            if abs(work.score) < _FAIR_OPENING:
                return


@kernel(allocates=True)
def _stray(work: Record) -> int:
    count, spot = list_moves(work, is_pressed(work))[0], int(work.best)
    for index in range(min(count, 1 + np.random.randint(_STRAY_CHOICES))):
        spot = take_best(work.moves[work.stones], index, count, SPOT_BITS)
    return spot


@kernel(allocates=True)
def _play(work: Record, games: Games, nodes: int, seed: int) -> None:
    np.random.seed(seed)
    for game in games:
        open_game(work)
        game.rule, game.opening = work.rule, work.stones
        choices = 0
        while work.stones < _LONGEST_GAME and not decided(work) and not (choices == 1 and work.score > CERTAIN):
            choices, forced = begin(work), ways(work, 1 - (work.stones & 1), MAKES_FIVE) > 0
            deepen(work, _DEEPEST, 1 if forced else nodes)
            game.best[work.stones], game.scores[work.stones] = work.best, work.score
            strays = not forced and abs(work.score) < CERTAIN and np.random.random() < _STRAYING
            place(work, as_byte(_stray(work) if strays else work.best))
        game.length = work.stones
        game.played[:] = work.played[:CELLS]


def self_play(weights: Weights, rule: Rule, count: int, nodes: int, seed: int) -> Games:
    work, games = new_work(), np.zeros(count, GAME)
    fill(work, rule_fields(rule) | network_fields(rule, weights))
    work["table_mask"] = (1 << _TABLE_BITS) - 1
    _play(work, games, nodes, seed)
    return games
