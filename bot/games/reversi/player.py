"""The compiled Reversi player: how deep each level looks, and how it spends its time. Importing this compiles it."""

import time
from dataclasses import dataclass, replace
from random import Random

from bot.games.cells import Cell, all_cells
from bot.games.native import Record, alarm
from bot.games.reversi import endgame, midgame
from bot.games.reversi.evaluation import DISC, load_weights
from bot.games.reversi.rules import SIZE, Position, apply, legal_cells
from bot.games.reversi.workspace import Table, new_table, new_work


@dataclass(frozen=True)
class _Level:
    depth: int
    misjudgement: float
    """The standard deviation of its error on each move, in discs."""
    table_bits: int


TO_THE_END = 64
_LEVELS = {3: _Level(2, 4.0, 4), 4: _Level(5, 1.5, 14), 5: _Level(TO_THE_END, 0.0, 18)}
_OPENING_DISCS, _OPENING_VARIETY = 11, 0.75
_LEAST_DEPTH = 2
_GLANCING_SHARE = 0.3
_JUDGING_TABLE_BITS, _SOLVING_TABLE_BITS = 16, 22
_WEIGHTS = load_weights()


@dataclass(frozen=True)
class Verdict:
    cell: Cell
    score: float
    """The final difference in discs, for the side to move."""
    nodes: int
    exact: bool
    """Whether the score is proved."""


def choose(position: Position, level: int, seconds: float, rng: Random) -> Cell:
    began = time.monotonic()
    cells, style = legal_cells(position), _LEVELS[level]
    if len(cells) == 1:
        return cells[0]
    error = max(style.misjudgement, _OPENING_VARIETY if sum(position.counts) <= _OPENING_DISCS else 0)
    work, table = new_work(), new_table(style.table_bits)
    for cell in cells:
        work["bias"][cell.number(SIZE)] = round(rng.gauss(0, error) * DISC)
    # However short the time, the move is at least this well considered.
    _think(position, _LEAST_DEPTH, work, table)
    with alarm(work["stop"], seconds - (time.monotonic() - began)):
        return _think(position, style.depth, work, table).cell


def judge(position: Position, seconds: float) -> Verdict:
    """Level 5's opinion, with no variety in the opening."""
    work, table = new_work(), new_table(_JUDGING_TABLE_BITS)
    shallow = _think(position, _LEAST_DEPTH, work, table)
    with alarm(work["stop"], seconds):
        deep = _think(position, TO_THE_END, work, table)
    # A search that is stopped before it has a score gives 0.
    return shallow if deep.score == 0 and not deep.exact else deep


def rank(position: Position, seconds: float, count: int) -> list[Verdict]:
    """The best moves, each with its own score. Every move gets a glance, and the most promising the rest."""

    def judged(cells: list[Cell], share: float) -> list[Verdict]:
        verdicts = (_judge_move(position, cell, seconds * share / len(cells)) for cell in cells)
        return sorted(verdicts, key=lambda verdict: -verdict.score)

    promising = judged(legal_cells(position), _GLANCING_SHARE)[: count + 1]
    return judged([verdict.cell for verdict in promising], 1 - _GLANCING_SHARE)[:count]


def _judge_move(position: Position, cell: Cell, seconds: float) -> Verdict:
    assert position.turn is not None
    after = apply(position, position.turn, str(cell), Random())
    if after.turn is None:
        return Verdict(cell, after.counts[position.turn] - after.counts[1 - position.turn], 0, True)
    reply = judge(after, seconds)
    return replace(reply, cell=cell, score=reply.score if after.turn == position.turn else -reply.score)


def solve(position: Position, table_bits: int = _SOLVING_TABLE_BITS) -> Verdict:
    """A best move and the exact score, however long that takes. The position must have a move."""
    return _think(position, TO_THE_END, new_work(), new_table(table_bits))


def _think(position: Position, depth: int, work: Record, table: Table) -> Verdict:
    """If the selective search reaches the end of the game in time, the solver starts from its move and score."""
    assert position.turn is not None
    own, enemy = position.sides(position.turn)
    score = midgame.deepen(own, enemy, depth, work, table, _WEIGHTS) / DISC
    exact = False
    if depth == TO_THE_END and not work["stop"].any():
        solved = endgame.solve(own, enemy, 2 * round(score / 2), work, table, _WEIGHTS)
        exact = not work["stop"].any()
        score = solved if exact else score
    return Verdict(all_cells(SIZE)[work["best"]], score, int(work["nodes"]), exact)
