"""Checks every bundled puzzle of a game afresh, and measures the verdicts on other moves in a sample of them."""

import math
import time
from collections import Counter
from contextlib import ExitStack
from random import Random

import typer

from benchmarks.plain_prover import Board
from bot.games.cells import parse_cell
from bot.games.gomoku import tactics as gomoku
from bot.games.gomoku.rules import SIZE
from bot.games.registry import GAMES, AnyGame
from bot.games.reversi import player, rules
from bot.games.reversi import tactics as reversi
from bot.games.tactics import Goal, Problem, bundled
from training.tactics import shape

THREATS_AGAINST_A_DEFENCE = 4
TABLE_BITS = 16


def reversi_holds(problem: Problem) -> bool:
    """By the exact solver: only the first move reaches the goal, and no move of the line gives away a disc."""
    position = reversi.read(problem.code)
    seat, least = position.turn or 0, 1 if problem.goal is Goal.WIN else 0

    def lead(state: rules.Position) -> float:
        if state.turn is None:
            # The solver gives the empty cells to the winner.
            ahead = state.counts[seat] - state.counts[1 - seat]
            return ahead and math.copysign(64 - 2 * min(state.counts), ahead)
        return player.solve(state, TABLE_BITS).score * (1 if state.turn == seat else -1)

    good = [str(cell) for cell in rules.legal_cells(position) if lead(rules.place(position, seat, cell)) >= least]
    leads = {lead(position)}
    for move in problem.solution:
        position = rules.apply(position, position.turn or 0, move, Random())
        leads.add(lead(position))
    return good == [problem.solution[0]] and len(leads) == 1 and position.turn is None


def gomoku_holds(problem: Problem) -> bool:
    """By the plain prover. Each move of a win wins against every defence; every move but a defence loses."""
    board = Board([cell.number(SIZE) for cell in gomoku.read(problem.code).stones])
    *line, last = (parse_cell(move, SIZE).number(SIZE) for move in problem.solution)
    if problem.goal is Goal.HOLD:
        others_lose = all(board.loses_by(cell) for cell in board.free() if cell != last)
        return others_lose and not board.loses_by(last, THREATS_AGAINST_A_DEFENCE)
    with ExitStack() as played:
        for number, cell in enumerate(line):
            if number % 2 == 0 and not board.wins_by(cell):
                return False
            played.enter_context(board.after(cell))
        return len(line) % 2 == 0 and last in board.gaps(board.turn, 4)


def measure_verdicts(game: AnyGame, problems: list[Problem]) -> None:
    """On every first move, or in Gomoku every one beside a stone."""
    findings, seconds = Counter[str](), []
    for problem in problems:
        state = game.tactics.read(problem.code)
        (seat,) = game.rules.to_move(state)
        for move in game.rules.legal_moves(state, seat):
            cell = parse_cell(move, game.sizes[0])
            near = (cell._replace(row=cell.row + y, column=cell.column + x) for y in (-1, 0, 1) for x in (-1, 0, 1))
            if game.name == "reversi" or any(each in state.owners for each in near):
                began = time.process_time()
                findings[game.tactics.judge(state, move, problem.goal).finding.value] += 1
                seconds.append(time.process_time() - began)
    seconds.sort()
    print(f"{len(seconds)} verdicts in {len(problems)} puzzles: {dict(findings.most_common())}")
    print(f"CPU time: median {1000 * seconds[len(seconds) // 2]:.1f} ms, longest {1000 * seconds[-1]:.0f} ms")


def main(name: str, sample: int = 30) -> None:
    game, problems = GAMES[name], bundled(name)
    game.tactics.warm_up()
    holds = reversi_holds if name == "reversi" else gomoku_holds
    failed = [problem for problem in problems if not holds(problem)]
    twins = len(problems) - len({shape(game, game.tactics.read(problem.code)) for problem in problems})
    print(*(f"FAILED {problem}\n" for problem in failed), end="", sep="")
    print(f"{len(problems) - len(failed)} of {len(problems)} confirmed; {twins} repeated under symmetry")
    if sample:
        measure_verdicts(game, Random(0).sample(problems, sample))
    raise typer.Exit(bool(failed or twins))


if __name__ == "__main__":
    typer.run(main)
