from random import Random

import pytest

from bot.games.reversi import console


def replies(*commands):
    return [reply.strip() for reply in console.speak(commands, 2, 0.01, Random(0))]


BLACK_MUST_PASS = [
    f"play {'bw'[n % 2]} {move}" for n, move in enumerate(["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1"])
]


@pytest.mark.parametrize("passing", [[], ["play black PASS"], ["genmove b"]])
def test_a_pass_may_be_explicit_or_left_out(passing):
    answers = replies(*BLACK_MUST_PASS, *passing, "play white e3", "showboard")
    assert all(answer.startswith("=") for answer in answers)
    assert "  3 O O O O O . . ." in answers[-1]


def test_gtp_numbers_its_answers_and_names_each_error():
    assert replies(
        *("7 protocol_version # why", "", "8 castle", "boardsize 9", "play b", "play b a1", "play w f5", "play b pass"),
        *("undo", "final_score", "known_command undo", "quit", "name"),
    ) == [
        *("=7 2", "?8 unknown command", "? unacceptable size", "? syntax error", *["? illegal move"] * 3),
        *("? cannot undo", "? cannot score", "= true", "="),
    ]


def test_a_finished_game_is_scored_with_its_empty_cells():
    moves = [
        f"play {'bw'[n % 2]} {move}" for n, move in enumerate(["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"])
    ]
    assert replies(*moves, "final_score", "genmove w", "undo", "undo", "reg_genmove b")[9:11] == ["= B+64", "= pass"]


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("XO" + "-" * 62 + " X", "c1 +64"),
        ("xo" + "." * 62 + " o; note", "pass -64"),
        ("X" + "-" * 63 + " O", "end -64"),
    ],
)
def test_a_position_gets_its_move_and_exact_score(line, answer):
    assert console.solve(line, Random(0)).startswith(answer)


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("comment", [" % bm G8:+18", "%FFO 1; X", "\t# X to move", "; G8:+18; % best", ";"])
def test_a_comment_after_a_position_is_ignored(comment):
    assert console.solve("XO" + "-" * 62 + " X" + comment, Random(0)).startswith("c1 +64 ")
