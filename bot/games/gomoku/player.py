"""The compiled Gomoku player: how deep each level looks. Importing this compiles it."""

import math
import time
from dataclasses import dataclass
from random import Random

import numpy as np

from bot.games.cells import Cell
from bot.games.gomoku.position import LOGIT, SPOTS, WEIGHTS_FILE, cell_at, new_work
from bot.games.gomoku.rules import Position
from bot.games.gomoku.search import deepen, new_table
from bot.games.native import alarm


@dataclass(frozen=True)
class _Level:
    plies: int
    misjudgement: float
    """The standard deviation of its error on each move, in log-odds. It never clouds a forced win or loss."""
    table_bits: int


_LEVELS = {3: _Level(3, 0.2, 10), 4: _Level(6, 0.05, 14), 5: _Level(60, 0.0, 18)}
_OPENING_STONES, _OPENING_VARIETY = 4, 0.15
_WEIGHTS = dict(np.load(WEIGHTS_FILE))


def choose(position: Position, level: int, seconds: float, rng: Random) -> Cell:
    """The board must have a stone. One ply is searched whatever the time, so that no forced move is missed."""
    began, style = time.monotonic(), _LEVELS[level]
    work, table = new_work(_WEIGHTS, position.stones), new_table(style.table_bits)
    error = max(style.misjudgement, _OPENING_VARIETY if len(position.stones) <= _OPENING_STONES else 0)
    work["bias"] = np.random.default_rng(rng.getrandbits(64)).normal(0, error * LOGIT, SPOTS)
    deepen(work, table, 1)
    with alarm(work["stop"], seconds - (time.monotonic() - began)):
        deepen(work, table, style.plies)
    return cell_at(int(work["best"]))


def judge(position: Position, seconds: float) -> tuple[Cell, float]:
    """Level 5's move, with no variety in the opening, and the mover's chance. The board must have a stone."""
    style = _LEVELS[5]
    work, table = new_work(_WEIGHTS, position.stones), new_table(style.table_bits)
    shallow = deepen(work, table, 1)
    with alarm(work["stop"], seconds):
        score = deepen(work, table, style.plies) or shallow
    return cell_at(int(work["best"])), (1 + math.tanh(score / LOGIT / 2)) / 2
