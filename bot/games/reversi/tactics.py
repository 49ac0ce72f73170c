"""Reversi's tactics: endgames in which just one move wins, or just one saves the draw. Every score is exact."""

from collections.abc import Iterator
from importlib import import_module

from bot.games.cells import Cell, parse_cell
from bot.games.contract import Move, Seat
from bot.games.reversi.rules import SIZE, Position, legal_cells, place
from bot.games.tactics import Finding, Goal, Problem, Verdict
from bot.i18n import _

GOALS = {Goal.WIN: _("find the win"), Goal.HOLD: _("save the draw")}
EMPTY_CELLS = range(3, 15)
LEAST_GAP = 4
"""In discs, between the best move and the next."""

_LEAST_SCORE = {Goal.WIN: 1, Goal.HOLD: 0}
_TABLE_BITS = 14


def warm_up() -> None:
    import_module("bot.games.reversi.player")


def write(position: Position) -> str:
    black, white = position.discs
    return f"{black:x}.{white:x}.{position.turn}.{position.last or ''}"


def read(code: str) -> Position:
    black, white, turn, last = code.split(".")
    return Position((int(black, 16), int(white, 16)), int(turn), parse_cell(last, SIZE) if last else None)


def find(state: Position) -> Problem | None:
    empty, width = SIZE**2 - sum(state.counts), len(legal_cells(state))
    if state.turn is None or empty not in EMPTY_CELLS or width < 2:
        return None
    best = _score(state, state.turn)
    if best < 0:
        return None
    goal = Goal.WIN if best > 0 else Goal.HOLD
    second = sorted(_score(place(state, state.turn, cell), state.turn) for cell in legal_cells(state))[-2]
    if second >= _LEAST_SCORE[goal] or best - second < LEAST_GAP:
        return None
    solution = tuple(str(cell) for cell, _after in _best_play(state))
    return Problem(write(state), goal, 600 + 85 * empty + 55 * width, solution)


def missed(state: Position, move: Move) -> Problem | None:
    problem = find(state)
    return problem if problem and problem.solution[0] != move else None


def judge(state: Position, move: Move, goal: Goal) -> Verdict:
    assert state.turn is not None
    after = place(state, state.turn, parse_cell(move, SIZE))
    played = list(_best_play(after))
    end = played[-1][1] if played else after
    lead = _score(end, state.turn)
    if lead >= _LEAST_SCORE[goal]:
        finding = Finding.RIGHT if played else Finding.SOLVES
    else:
        finding = Finding.LOSES if lead < 0 else Finding.DRAWS
    return Verdict(finding, tuple(str(cell) for cell, _after in played), f"{max(end.counts)}–{min(end.counts)}")


def _best_play(position: Position) -> Iterator[tuple[Cell, Position]]:
    """Each move to the end of the game, and the position after it."""
    while position.turn is not None:
        cell = _solve(position)[0]
        position = place(position, position.turn, cell)
        yield cell, position


def _score(position: Position, seat: Seat) -> int:
    """The seat's final lead in discs, after best play."""
    if position.turn is None:
        return position.counts[seat] - position.counts[1 - seat]
    return _solve(position)[1] * (1 if position.turn == seat else -1)


def _solve(position: Position) -> tuple[Cell, int]:
    from bot.games.reversi import player

    verdict = player.solve(position, _TABLE_BITS)
    return verdict.cell, round(verdict.score)
