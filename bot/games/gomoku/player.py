"""The compiled Gomoku player: how deep each level looks. Importing this compiles it.

In every position that it is given, the game must be going on.
"""

import math
import threading
import time
from dataclasses import dataclass
from random import Random

import numpy as np

from bot.games.cells import Cell
from bot.games.gomoku.position import set_up
from bot.games.gomoku.root import begin, deepen
from bot.games.gomoku.rules import Position, Rule
from bot.games.gomoku.threats import CERTAIN
from bot.games.gomoku.work import (
    CELLS,
    LOGIT,
    SPOTS,
    TABLE_BITS,
    WEIGHTS_FILE,
    cell_at,
    fill,
    network_fields,
    new_work,
    rule_fields,
    spot_of,
)
from bot.games.native import Record, alarm


@dataclass(frozen=True)
class _Level:
    plies: int
    misjudgement: float
    """The standard deviation of its error on each move, in log-odds. It never clouds a forced win or loss."""
    table_bits: int


_LEVELS = {3: _Level(2, 0.45, 10), 4: _Level(5, 0.12, 14), 5: _Level(100, 0.0, TABLE_BITS)}
_OPENING_STONES, _OPENING_VARIETY = 4, 0.15
_JUDGING_NODES, _JUDGING_TABLE_BITS = 10_000, 17
"""A judgement searches so many nodes however short its time."""
_FIELDS = {rule: rule_fields(rule) | network_fields(rule, np.load(WEIGHTS_FILE)) for rule in Rule}


class _Desk(threading.local):
    """Each thread's record. Level 5 finds in its hash table what it learnt while choosing its earlier moves."""

    work: Record = None
    rule: Rule | None = None


_desk = _Desk()


def _work_for(position: Position, table_bits: int) -> Record:
    """This thread's record, set to the position. Any smaller table than level 5's starts empty."""
    if _desk.work is None:
        _desk.work = new_work()
    work = _desk.work
    if _desk.rule != position.rule:
        fill(work, _FIELDS[position.rule])
        _desk.rule = position.rule
    if table_bits < TABLE_BITS:
        work["table"]["check"][: 1 << table_bits] = work["table"]["depth"][: 1 << table_bits] = 0
        work["history"] = work["killers"] = 0
    work["table_mask"], work["thorough_until"] = (1 << table_bits) - 1, len(position.stones)
    work["bias"] = work["excluded"] = 0
    set_up(work, np.array([spot_of(cell) for cell in position.stones], np.uint8))
    return work


def choose(position: Position, level: int, seconds: float, rng: Random) -> Cell:
    """One ply is searched whatever the time, so that no forced move is missed."""
    began, style = time.monotonic(), _LEVELS[level]
    work = _work_for(position, style.table_bits)
    if error := max(style.misjudgement, _OPENING_VARIETY if len(position.stones) <= _OPENING_STONES else 0):
        work["bias"] = np.random.default_rng(rng.getrandbits(64)).normal(0, error * LOGIT, SPOTS)
    if begin(work) > 1:
        with alarm(work["stop"], seconds - (time.monotonic() - began)):
            deepen(work, style.plies, 0)
    return cell_at(work["best"])


def judge(position: Position, seconds: float) -> tuple[Cell, float]:
    """Level 5's move, with no variety in the opening, and the mover's chance: exactly 0 or 1 if the end is forced."""
    return rank(position, seconds, 1)[0]


def rank(position: Position, seconds: float, count: int) -> list[tuple[Cell, float]]:
    """The best `count` moves, or as many as are allowed, best first and each with the mover's chance after it.

    With no time the answer is always the same, and still sees short forced wins and losses.
    """
    until, work = time.monotonic() + seconds, _work_for(position, _JUDGING_TABLE_BITS)
    work["thorough_until"] += 2
    found = []
    for left in range(min(count, CELLS - len(position.stones) - len(_forbidden(work))), 0, -1):
        begin(work)
        deepen(work, _LEVELS[5].plies, _JUDGING_NODES)
        if (share := (until - time.monotonic()) / left) > 0:
            with alarm(work["stop"], share):
                deepen(work, _LEVELS[5].plies, 0)
        found.append((int(work["score"]), cell_at(work["best"])))
        work["excluded"][work["best"]] = True
    return [(cell, _chance(score)) for score, cell in sorted(found, key=lambda pair: -pair[0])]


def forbidden(position: Position) -> set[Cell]:
    """The free cells that the colour to move may not play."""
    return _forbidden(_work_for(position, 0))


def _forbidden(work: Record) -> set[Cell]:
    if not work["renju"] or work["stones"] % 2:
        return set()
    flags = np.unpackbits(work["forbidden"][work["stones"]].astype("<u8").view(np.uint8), bitorder="little")
    return {cell_at(spot) for spot in np.flatnonzero(flags)}


def _chance(score: int) -> float:
    return float(score > 0) if abs(score) > CERTAIN else 1 / (1 + math.exp(-score / LOGIT))
