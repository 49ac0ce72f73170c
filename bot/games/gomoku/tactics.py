"""Gomoku's tactics: a forced win by fours and threes, or the only defence against one. The rule is freestyle.

A position is posed only if the opponent threatens a forced win, so that there is no time for a slow move.
"""

import re
from importlib import import_module
from typing import TYPE_CHECKING

from bot.games.cells import all_cells, parse_cell, read_cell
from bot.games.contract import Move
from bot.games.gomoku.rules import SIZE, Position, Rule
from bot.games.tactics import Finding, Goal, Problem, Verdict
from bot.i18n import _

if TYPE_CHECKING:
    from bot.games.gomoku.prover import Prover

GOALS = {Goal.WIN: _("win by force"), Goal.HOLD: _("find the defence")}
THREATS = range(2, 9)
"""How many a problem's forced win may take."""
MOST_WINNING_MOVES, MOST_PLAUSIBLE_MOVES = 2, 3
"""A plausible move is one that a short search does not refute."""

_JUDGING_NODES, _LINE_NODES = 600_000, 200_000
_NODES_FOR_A_THREAT, _NODES_FOR_A_WIN, _NODES_A_MOVE, _NODES_FOR_A_DEFENCE = 600, 2500, 6000, 150_000


def warm_up() -> None:
    import_module("bot.games.gomoku.prover")


def write(position: Position) -> str:
    return "".join(map(str, position.stones))


def read(code: str) -> Position:
    return Position(tuple(parse_cell(name, SIZE) for name in re.findall(r"[a-z]\d+", code)))


def find(state: Position) -> Problem | None:
    prover = _prover(state, _NODES_FOR_A_THREAT)
    if state.rule is not Rule.FREESTYLE or state.winning_line or prover.gaps(0, 4) or prover.gaps(1, 4):
        return None
    with prover.after(None):
        danger = prover.attack().threats
    if not danger:
        return None
    prover.nodes_left = _NODES_FOR_A_WIN
    own = prover.attack()
    if not own.moves:
        return _defence(state, prover, danger, 1) if danger in THREATS else None
    if own.threats not in THREATS:
        return None
    findings = list(_plausible(prover, prover.busy_cells(), Goal.WIN, MOST_PLAUSIBLE_MOVES).values())
    return _win(state, prover) if 1 <= findings.count(Finding.RIGHT) <= MOST_WINNING_MOVES else None


def missed(state: Position, move: Move) -> Problem | None:
    """A win that the move let go, however many ways there were to it; or a defence that it overlooked."""
    cell, prover = read_cell(move), _prover(state, _LINE_NODES)
    if cell is None or state.rule is not Rule.FREESTYLE:
        return None
    own = prover.attack(_NODES_A_MOVE)
    goal = Goal.WIN if own.moves else Goal.HOLD
    prover.nodes_left = _LINE_NODES if own.moves else _NODES_A_MOVE
    if not prover.judge(cell.number(SIZE), goal)[0].is_wrong:
        return None
    if own.moves:
        return _win(state, prover)
    with prover.after(None):
        prover.nodes_left = _NODES_A_MOVE
        danger = prover.attack()
    return _defence(state, prover, danger.threats, MOST_PLAUSIBLE_MOVES) if danger.moves else None


def judge(state: Position, move: Move, goal: Goal) -> Verdict:
    prover, cell = _prover(state, _JUDGING_NODES), parse_cell(move, SIZE).number(SIZE)
    finding, answer = prover.judge(cell, goal)
    if finding is Finding.LOSES or (finding is Finding.RIGHT and goal is Goal.WIN):
        prover.nodes_left = _LINE_NODES
        answer = tuple(prover.winning_line([cell, *answer])[1:])
    if finding is Finding.UNCLEAR or (finding is Finding.RIGHT and len(answer) < 2):
        return Verdict(Finding.UNCLEAR)
    return Verdict(finding, _moves(*answer))


def _win(state: Position, prover: "Prover") -> Problem | None:
    prover.nodes_left = _LINE_NODES
    line, fours = prover.winning_line(), prover.gaps(prover.turn, 3)
    if len(line) % 2 == 0 or prover.nodes_left <= 0:
        return None
    rating = 350 + 250 * (len(line) // 2) + 20 * len(fours) + 5 * len(state.stones) + 200 * (line[0] not in fours)
    return Problem(write(state), Goal.WIN, rating, _moves(*line))


def _defence(state: Position, prover: "Prover", threats: int, most: int) -> Problem | None:
    """All but the `most` moves are proved to lose, and a long search finds no win against one that is not a four."""
    fours = prover.gaps(prover.turn, 3)
    for cell in _plausible(prover, prover.free_cells(), Goal.HOLD, most):
        prover.nodes_left = _NODES_FOR_A_DEFENCE
        if cell not in fours and not prover.judge(cell, Goal.HOLD)[0].is_wrong:
            return Problem(write(state), Goal.HOLD, 900 + 220 * threats + 5 * len(prover.busy_cells()), _moves(cell))
    return None


def _plausible(prover: "Prover", cells: list[int], goal: Goal, most: int) -> dict[int, Finding]:
    """The moves that a short search does not refute; or none at all, if there are more than `most`."""
    found = {}
    for cell in cells:
        prover.nodes_left = _NODES_A_MOVE
        if not (finding := prover.judge(cell, goal)[0]).is_wrong:
            found[cell] = finding
        if len(found) > most:
            return {}
    return found


def _prover(state: Position, nodes: int) -> "Prover":
    from bot.games.gomoku.prover import Prover

    return Prover([cell.number(SIZE) for cell in state.stones], nodes)


def _moves(*cells: int) -> tuple[Move, ...]:
    return tuple(str(all_cells(SIZE)[cell]) for cell in cells)
