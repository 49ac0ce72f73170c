from random import Random

import pytest

from bot.games.gomoku import console


def replies(*lines):
    return list(console.speak(lines, 2, 1, Random(0)))


def test_a_game_is_begun_continued_taken_back_and_ended():
    answers = replies(
        "START 15\r\n", "INFO rule 0", "begin", "", "TURN 8, 8", "TAKEBACK 7,7", "RESTART", "END", "ABOUT"
    )
    assert answers[:2] + answers[3:] == ["OK", "7,7", "OK", "OK"]


def test_a_board_is_read_as_column_and_row_in_any_order():
    mine, theirs = [f"{column},2,1" for column in (3, 4, 5, 6)], ["2,2,2", "0,9,2", "0,11,2", "0,13,2", "14,14,2"]
    assert replies("START 15", "BOARD", *theirs, *mine, "DONE") == ["OK", "7,2"]


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        (["START 20"], "ERROR only 15x15"),
        (["TURN 15,0"], "ERROR 15,0 is taken or off the board"),
        (["TURN h8"], "ERROR expected 2 whole"),
        (["BOARD", "1,1,1", "DONE"], "ERROR it cannot be my turn"),
        *(([f"INFO rule {rule}"], "ERROR the rules are") for rule in (2, 3, 6, 8)),
        (["BOARD", "7,7,3", "DONE"], "ERROR a stone is 1 for mine or 2 for the opponent's; the continuous game is not"),
        (["SWAP2BOARD", "7,7", "DONE"], "ERROR Swap2 stops at 0, 3 or 5 stones, but got 1"),
        (["start 15 20"], "ERROR only 15x15"),
        (["yxnbest 2"], "UNKNOWN YXNBEST"),
    ],
)
def test_a_bad_command_is_named_and_changes_nothing(lines, reply):
    refusal, move = replies(*lines, "BEGIN")
    assert refusal.startswith(reply)
    assert move == "7,7"


def test_it_thinks_within_the_turns_limit_and_spreads_the_time_left(monkeypatch):
    given = []
    monkeypatch.setattr(
        "bot.games.gomoku.engine.choose", lambda view, level, seconds, rng: given.append(seconds) or "h8"
    )
    replies("INFO timeout_turn 200", "BEGIN", "RESTART", "INFO time_left 1500", "BEGIN")
    assert 0.15 < given[0] < 0.2
    assert 0.05 < given[1] < 0.1


SIX_OR_BLOCK = [*(f"{column},7,1" for column in (2, 3, 4, 6, 7)), *(f"{column},0,2" for column in (0, 1, 2, 3, 9))]
# Black's 7,8 would make two open threes.
DOUBLE_THREE = ["5,8,1", "0,0,2", "6,8,1", "0,2,2", "7,6,1", "0,4,2", "7,7,1", "0,6,2"]


@pytest.mark.parametrize(("rule", "move"), [(0, "5,7"), (1, "4,0"), (4, "4,0")])
def test_the_rule_outlasts_a_restart_and_decides_whether_six_wins(rule, move):
    assert replies(f"Info Rule {rule}", "START 15", "BOARD", *SIX_OR_BLOCK, "DONE") == ["OK", move]


@pytest.mark.parametrize(("rule", "forbidden"), [(2, "FORBID 0708."), (4, "FORBID 0708."), (1, "FORBID .")])
def test_yixin_board_which_calls_renju_rule_2(rule, forbidden):
    greeting = ["info show_detail 1", "yxshowinfo", "START 15 15", f"INFO rule {rule}", "yxhashclear"]
    answers = replies(*greeting, "start 15 15", "yxboard", *DOUBLE_THREE, "done", "yxshowforbid")
    assert answers == ["OK", "OK", forbidden]


@pytest.mark.parametrize(("nodes", "seconds"), [(250_000, 0.5), (-1, 1)])
def test_yixin_boards_limit_on_nodes_cuts_its_long_turn_short(monkeypatch, nodes, seconds):
    given = []
    monkeypatch.setattr("bot.games.gomoku.engine.choose", lambda *asked: given.append(asked[2]) or "h8")
    replies(f"INFO max_node {nodes}", "INFO timeout_turn 2000000", "BEGIN")
    assert given == [seconds]


@pytest.mark.parametrize(
    ("stones", "white", "placed"),
    [("", 0.5, 3), ("7,7 8,7 9,9", 0.2, 0), ("7,7 8,7 9,9", 0.8, 1), ("7,7 8,7 9,9", 0.5, 2)]
    + [("7,7 8,7 9,9 8,8 8,6", white, placed) for white, placed in ((0.49, 0), (0.51, 1))],
)
def test_swap2board_places_stones_or_swaps(monkeypatch, compiled, stones, white, placed):
    monkeypatch.setattr("bot.games.gomoku.engine._chance", lambda *_: white)
    (answer,) = replies("swap2board", *stones.split(), "done")
    assert len(set(answer.split()) - set(stones.split())) == placed if placed else answer == "SWAP"
    assert ("SWAP" in answer) is not bool(placed)
