from dataclasses import replace
from random import Random

import pytest

from benchmarks.tactics import gomoku_holds, reversi_holds
from bot.games.gomoku import tactics as gomoku
from bot.games.gomoku.rules import Rule
from bot.games.registry import GAMES
from bot.games.reversi import rules
from bot.games.reversi import tactics as reversi
from bot.games.tactics import Finding, Goal, bundled

FOUR_THREE = "e8d8f8k5g8k6h9k7h10c12"
"""Black wins at h8, and white has an open three."""


@pytest.mark.parametrize(("name", "holds"), [("reversi", reversi_holds), ("gomoku", gomoku_holds)])
@pytest.mark.slow
def test_a_sample_of_the_bundle_is_confirmed_and_a_spoilt_one_is_not(name, holds):
    game, problems = GAMES[name], bundled(name)
    assert len({problem.code for problem in problems}) == len(problems) >= 1000
    for problem in problems[:600:100]:
        state = game.tactics.read(problem.code)
        other = next(m for m in game.rules.legal_moves(state, *game.rules.to_move(state)) if m != problem.solution[0])
        assert holds(problem)
        assert not game.tactics.judge(state, problem.solution[0], problem.goal).finding.is_wrong
        if name == "gomoku":
            assert not holds(replace(problem, solution=(other, *problem.solution[1:])))
        else:
            assert not holds(replace(problem, solution=problem.solution[:-1]))


def test_a_reversi_move_is_right_just_when_plain_minimax_says_so():
    def lead(state, seat):
        if state.turn is None:
            return state.counts[seat] - state.counts[1 - seat]
        leads = [lead(rules.place(state, state.turn, cell), seat) for cell in rules.legal_cells(state)]
        return max(leads) if state.turn == seat else min(leads)

    for problem in bundled("reversi")[:200:5]:
        state = reversi.read(problem.code)
        for move in rules.legal_moves(state, state.turn):
            exact = lead(rules.apply(state, state.turn, move, Random()), state.turn)
            wrong = exact < (1 if problem.goal is Goal.WIN else 0)
            assert reversi.judge(state, move, problem.goal).finding.is_wrong == wrong


def test_a_slower_forced_win_is_right():
    spare_three = gomoku.read(f"{FOUR_THREE}a1o1b1o15c1a15")
    verdict = gomoku.judge(spare_three, "d1", Goal.WIN)
    assert (verdict.finding, verdict.line[:2]) == (Finding.RIGHT, ("e1", "h8"))


def test_a_four_that_only_puts_off_a_defence_is_not_yet_wrong():
    threatened = gomoku.read("a1k5b1k6c1k7o15a15")
    assert gomoku.judge(threatened, "k8", Goal.HOLD).finding is Finding.SOLVES
    assert gomoku.judge(threatened, "d1", Goal.HOLD).finding is Finding.RIGHT
    assert gomoku.judge(threatened, "h8", Goal.HOLD).finding is Finding.LOSES


def test_a_move_that_spoils_the_attack_lets_the_win_go():
    verdict = gomoku.judge(gomoku.read("b8a8c8k8d8a1h8o1i8a15j8o15"), "e8", Goal.WIN)
    assert (verdict.finding, verdict.line) == (Finding.LETS_GO, ("f8",))


def test_a_search_that_runs_out_calls_nothing_wrong(monkeypatch):
    monkeypatch.setattr(gomoku, "_JUDGING_NODES", 2)
    assert gomoku.judge(gomoku.read(FOUR_THREE), "h8", Goal.WIN).finding is Finding.UNCLEAR


def test_a_chance_is_missed_only_by_a_wrong_move_under_the_freestyle_rule():
    position = gomoku.read(FOUR_THREE)
    assert gomoku.missed(position, "a1").solution[0] == "h8"
    assert gomoku.missed(position, "h8") is None
    assert gomoku.missed(replace(position, rule=Rule.RENJU), "a1") is None
