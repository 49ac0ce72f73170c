import re
from random import Random
from types import SimpleNamespace

import pytest

from bot.club import accuracy
from bot.engines import analysis
from bot.engines.reviews import judge_in_full
from bot.games.cells import Cell
from bot.games.contract import Judgement, Options
from bot.games.registry import GAMES
from bot.referee.history import Line
from bot.storage.models.club import Review

pytestmark = pytest.mark.usefixtures("compiled")

# Level 5 against itself, with one losing move put in. From 16 empty cells on, every other move is the solver's.
REVERSI = [
    (
        48,
        "c4e3f5e6f2c6d3c3d6c5f4f6e7d7f7f8b4g6b5e8d2g4c7b6d8a3a4a5g5h5"
        "h3c8a7b3b7d1c2a8b8a6b2g3h7h6g7e2f1c1a1e1b1a2g8h8g1f3h2g2h1h4",
    ),
    (
        47,
        "d3c3c4e3f4f5f3g5e2d2f2c2b3f1e6d1g6a4h5b5c1c5g4d6a3g3f6e7b4a2"
        "e1b1b6f7e8f8g8h3h4h6c6b2d7a7a6a5g2c8g7h7d8h8a1g1a8c7h1h2b7b8",
    ),
    (
        47,
        "c4c5d6c3e6d7c6c7d3e7b4a3b5f3a4b3b6f6f8f5c8f7e3a5a6a7g3d2c2e2"
        "e1d8g5f4f2b8g4c1g6h7g8h4h3h2h6h5b1d1f1a1a2b2g2g1b7e8a8g7h1",
    ),
]


def line_of(name, transcript):
    game = GAMES[name]
    states, moves = [game.rules.start(Options(game.sizes[0]), Random())], []
    for move in re.findall(r"[a-o]\d+", transcript):
        moves.append((*game.rules.to_move(states[-1]), move))
        states.append(game.rules.apply(states[-1], *moves[-1], Random()))
    return Line(game, moves, [game.dump(state) for state in states])


async def review(line):
    async def judge(view, effort):
        return judge_in_full(line.game, view, 0.02 * effort)

    return await analysis.review(line, judge)


@pytest.mark.parametrize(("number", "transcript"), REVERSI, ids=range(len(REVERSI)))
@pytest.mark.slow
async def test_the_move_that_lost_a_won_reversi_ending_is_the_costliest(number, transcript):
    from bot.games.reversi.player import solve

    line = line_of("reversi", transcript)
    found = await review(line)
    worst, before = found.mistakes[0], line.state(number - 1)
    assert (worst.number, (worst.seat, worst.played)) == (number, line.moves[number - 1])

    def exact(move):
        after = line.game.rules.apply(before, worst.seat, move, Random())
        return solve(after).score * (1 if after.turn == worst.seat else -1)

    assert exact(worst.played) < 0 < exact(worst.better)
    assert (len(found.chances), found.chances[-1]) == (len(line.moves) + 1, worst.seat)


@pytest.mark.parametrize(
    ("transcript", "number", "winning"),
    [
        pytest.param("h8 h9 i8 i9 j8 j9 a1 k9 g9 l9", 7, {"g8", "k8"}, id="an open three is left unused"),
        pytest.param("h8 h9 i8 i9 j8 j9 k8 k9 a1 l9", 9, {"g8", "l8"}, id="five is missed"),
        pytest.param("a1 h8 h9 i8 i9 j8 g8 o15 j9 a15 k9 k8 b1 l8", 13, {"g9", "l9"}, id="a four is left unblocked"),
    ],
)
@pytest.mark.slow
async def test_the_move_that_lost_a_won_game_of_gomoku_is_the_costliest(transcript, number, winning):
    worst = next(each for each in (await review(line_of("gomoku", transcript))).mistakes if each.seat == 0)
    assert (worst.number, worst.before, worst.after) == (number, 1, 0)
    assert worst.better in winning


async def test_a_game_that_was_given_up_is_judged_where_it_stopped():
    found = await review(line_of("gomoku", "h8 h9 i8 i9 j8 a1"))
    assert found.chances[-1] == 1
    assert (6, "a1") in [(each.number, each.played) for each in found.mistakes]


async def test_an_unblocked_four_is_listed_however_bad_the_position_was_and_whatever_cost_more():
    line = line_of("gomoku", "h8 g8 i8 a1 j8 a15 k8 o1 l8")

    async def judge(view, effort):
        """White is all but lost before its last move, and has thrown away far more three times."""
        made = len(view.stones)
        if made >= 7:
            return Judgement("l8", 0.99 if view.stones[-1] == Cell(7, 11) else 0.01 if made == 7 else 1)
        return Judgement("o15", 0.1 if Cell(14, 14) in view.stones else 0.9)

    found = await analysis.review(line, judge)
    assert [each.number for each in found.mistakes if each.seat == 1][3:] == [8]
    assert (found.worst_of(1)[-1].played, found.worst_of(1)[-1].better) == ("o1", "l8")


def test_a_search_that_was_starved_of_the_processor_is_made_again_for_longer(monkeypatch):
    clocks, searches = SimpleNamespace(wall=0, processor=0), []

    def judge(view, seconds):
        searches.append(seconds)
        clocks.wall, clocks.processor = clocks.wall + seconds, clocks.processor + seconds / 8
        return Judgement(f"a{len(searches)}", 0.5)

    fake = SimpleNamespace(monotonic=lambda: clocks.wall, thread_time=lambda: clocks.processor)
    monkeypatch.setattr("bot.engines.reviews.time", fake)
    found = judge_in_full(SimpleNamespace(engine=SimpleNamespace(judge=judge)), None, 1)
    assert (searches, found.best) == ([1, 8], "a2")


def test_reversis_best_three_in_an_ending_are_the_solvers():
    from bot.games.reversi.player import rank, solve

    line = line_of("reversi", REVERSI[0][1])
    state, rules = line.state(50), line.game.rules
    after = [rules.apply(state, state.turn, move, Random()) for move in rules.legal_moves(state, state.turn)]
    exact = sorted((solve(each).score * (1 if each.turn == state.turn else -1) for each in after), reverse=True)
    assert len(exact) > 3
    assert [verdict.score for verdict in rank(state, 60, 3)] == exact[:3]


def test_accuracy_goes_by_seat_when_one_moves_twice_running():
    moves, found = [(0, "a1"), (0, "a2"), (1, "a3"), (0, "a4")], Review((0.5, 0.5, 0.4, 0.4, 0.4), ())
    assert accuracy.of_seat(found, moves, 1) == 1
    assert accuracy.of_seat(found, moves, 0) == pytest.approx(0.86, abs=0.01)
