"""Reading games as people write them, and as other programs do."""

import datetime
from random import Random

import pytest

from bot.errors import Refusal
from bot.games import importing
from bot.games.notation import ClockSetting, Finish, GameRecord, Verdict
from bot.games.registry import GAMES
from bot.i18n import say

OPENING = ["f5", "d6", "c3", "d3", "c4"]
# Black has no move after c1.
WITH_A_PASS = ["d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "e3"]
START = "8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- *"
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n10,15,3\nRAPFI25.zip\npbrain-Wine.exe\n-1\n2,Standard1\n"


def read(text, remark=""):
    played, _count = importing.read(text, remark)
    return played.game.name, [move for _seat, move in played.moves]


def refusal(text, remark=""):
    with pytest.raises(Refusal) as raised:
        importing.read(text, remark)
    return say(raised.value.reason, "en")


@pytest.mark.parametrize(
    "text",
    [
        "f5d6c3d3c4",
        "F5 D6 C3 D3 C4",
        "1. F5 D6 2. C3 D3 3. C4",
        "1.f5 2.d6 3.c3 4.d3 5.c4 33-31",
        "1f5 2d6 3c3 4d3 5c4",
        "f5-d6-c3-d3-c4",
        "F5d6\r\nC3d3\r\n\r\nC4\r\n",
        "f5d6c\n3d3c4",
        "\ufefff5,\u00a0d6;\u200bc3\td3 → c4.",
        "ｆ５ｄ６ｃ３ｄ３ｃ４",
        "f5 d6 с3 d3 С4",
        "Black f5, White d6, Black c3, White d3, Black c4",
        "Look at my 2nd game: f5d6c3d3c4! Was d3 or c3 a mistake, or should I try e6?",
        "I played f5 d6 c3 d3 c4 and I think c3 d3 was bad",
        "Standard opening: f5d6c3d3c4",
        "f5 (as ever) d6 c3 d3 c4",
        "I opened f5 and it went d6 c3 d3 c4",
        "my game in r3: f5d6c3d3c4",
        "看看这局f5d6c3d3c4怎么样",
        "https://example.org/8x8/play?id=3fa9c1e&moves=f5d6c3d3c4&p1=a1b2#end",
        "see example.org/?moves=F5%20D6%20C3%20D3%20C4 please",
        f"(;GM[Othello]BO[{START}]B[F5//1.2]W[d6/-2.00/0.1]\nB[c3]W[D3]B[C4];)",
    ],
)
def test_every_way_of_writing_a_game_gives_the_same_one(text):
    assert read(text) == ("reversi", OPENING)


@pytest.mark.parametrize("written", ["", "pa", "PS", " pass ", "--", " Black passes. ", " пас "])
def test_a_pass_may_be_written_or_left_out(written):
    assert read("".join(WITH_A_PASS[:-1]) + written + WITH_A_PASS[-1]) == ("reversi", WITH_A_PASS)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("f5 d6 a1 d3", "Reversi: move 3, a1,"),
        ("f5 d6 x9 d3 c4", "Reversi: move 3, x9,"),
        ("f5 d6 c3 dd3", "Reversi: move 4, dd3,"),
        ("f5 d6 c d3 c4", "Reversi: move 3, c,"),
        ("f5d6c3dd3c4", "Reversi: move 4, dd3,"),
        ("f5 pass c3", "Reversi: move 2, pass,"),
        ("a1d6c3d3c4f4f6f3e6e7", "Reversi: move 1, a1,"),
        ("h8 i9 h8", "Gomoku: move 3, h8,"),
        ("h8 i9 h16", "Gomoku: move 3, h16,"),
        ("h8 pass i9", "Gomoku: move 2, pass,"),
        ("h8 a1 i8 a2 j8 a3 k8 a4 l8 a5", "Gomoku: move 10, a5,"),
        ("renju g8 a1 i8 a3 h7 a5 h9 a7 h8 a9", "Gomoku: move 9, h8,"),
        ("(;GM[4];B[hh];B[ii])", "Gomoku: move 2, pass,"),
        ("(;GM[4];B[hh];W[@a.b])", "Gomoku: move 2, [?a?b],"),
        (PSQ.replace("9,7", "0,7"), "Gomoku: move 2, 0,7,"),
        (PSQ.replace("9,7", "9.7"), "Gomoku: move 2, 9?7,120,"),
    ],
)
def test_an_illegal_move_is_named_with_its_number(text, said):
    assert refusal(text).startswith(f"{said} is illegal")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "Send a game's moves"),
        ("good game", "Send a game's moves"),
        ("h8 i9 h8", "illegal.\nh8 is taken."),
        ("h8 a1 i8 a2 j8 a3 k8 a4 l8 a5", "illegal.\nThis game is over."),
        ("renju g8 a1 i8 a3 h7 a5 h9 a7 h8", "a double three"),
        ("(;GM[4];B[hh];W[@a.b])", "illegal.\nFor another game"),
        ("\ufdfa" * 8000, "at most 8000"),
        ("f5 d6 c3 and after some thought d3 c4", "The moves break off"),
        ("(;GM[4];B[hh];W[i", "SGF is damaged"),
        ("(;GM[Othello]B[f5]W[d6]", "GGF is damaged"),
        ("(;GM[Othello]BO[8 ---]B[f5];)", "GGF is damaged"),
        ("(;GM[Othello]BO[10 ---]B[f5];)", "not on a 8×8"),
        ("(;GM[Othello]TY[8a]B[f5];)", "rules that I do not have"),
        ("(;GM[1];B[dd])", "not on a 15×15"),
        (PSQ.replace("15x15", "20x20"), "not on a 15×15"),
        ("(;GM[4]AB[aa][bb];W[cc])", "cannot be reached"),
        ("(;B[hh])" * 2000, "at most 5000 tags"),
        ("h8 " * 3000, "at most 8000"),
        ("(;GM[4]C[" + "x" * importing.LARGEST_TEXT, "at most 262144"),
    ],
    ids=lambda text: text[:30],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, said):
    assert said in refusal(text)


def test_the_game_is_told_from_the_moves_unless_it_is_named():
    assert read("h8i9h10") == ("gomoku", ["h8", "i9", "h10"])
    assert read("h8 g7 g8") == ("gomoku", ["h8", "g7", "g8"])
    assert read("gomoku f5 d6") == read("f5 d6", "Гомоку") == ("gomoku", ["f5", "d6"])
    assert read("renju f5 g6 g7") == ("gomoku", ["f5", "g6", "g7"])
    assert "Reversi: move 1" in refusal("reversi h8 i9")


def test_a_replays_swap2_choices_are_passed_over():
    assert read("h8 a1 i8 two g5 g6 white a3") == ("gomoku", ["h8", "a1", "i8", "g5", "g6", "a3"])


@pytest.mark.timeout(20)
@pytest.mark.parametrize(
    ("form", "filler", "moves"),
    [
        ("(;RU[{}];B[hh])", "a", ["h8"]),
        ("(;GM[Othello]PC[Tabletap {}]B[f5];)", "a", ["f5"]),
        ("Piskvorky 15x15\n8\t8\n1{}x", "\t", ["h8"]),
        ("Piskvorky 15x15\n8 ; 8\n1,1{}x", "\t", ["h8"]),
    ],
)
def test_a_long_run_of_one_sign_is_read_once(form, filler, moves):
    """Read again from each of its signs, it would hold up every game for minutes."""
    assert read(form.format(filler * (importing.LARGEST_TEXT - len(form))))[1] == moves


def test_a_named_rule_takes_the_place_of_the_files():
    assert importing.read(PSQ)[0].options.words == {"standard"}
    assert importing.read(PSQ, "Renju")[0].options.words == importing.read(f"renju {PSQ}")[0].options.words == {"renju"}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_gomocups_psq(line_end):
    record = importing.read(PSQ.replace("\n", line_end))[0].record
    assert (record.moves, record.names) == (("h8", "i7", "j15"), ("RAPFI25", "Wine"))
    assert record.verdict is None


def test_a_renju_game_that_black_lost_by_a_foul_ends_before_it():
    played, _count = importing.read("(;GM[4]RU[Renju];B[gh];W[aa];B[ih];W[ac];B[hg];W[ae];B[hi];W[ag];B[hh])")
    assert (len(played.moves), played.record.verdict) == (8, Verdict(Finish.PLAYED, 1))


def test_an_sgf_with_set_stones_and_variations():
    text = "(;GM[1]SZ[15]PB[a\\]b]DT[20240425]TM[600]RE[W+Time]AB[hh][ii]AW[ah](;W[bc]C[f5 d6];B[])(;W[oo]))"
    played, count = importing.read(f"{text}\n(;GM[4];B[aa])")
    assert (count, played.record.preset, played.record.names) == (2, 3, ("a]b", ""))
    assert [move for _seat, move in played.moves] == ["h8", "a8", "i9", "b3"]
    assert (played.record.date, played.record.clock) == (datetime.date(2024, 4, 25), ClockSetting(600, 0))
    assert played.record.verdict == Verdict(Finish.TIME, 1)


def test_a_ggf_from_a_set_position():
    board = "8 *O------ -------- *O------" + " --------" * 5 + " O"
    played, _count = importing.read(f"1 (;GM[Othello]TI[1:05:00//02:00]RE[-3.5:r]BO[{board}]W[pass]B[c1]W[PA]B[c3];)")
    assert played.states[-1].counts == (6, 0)
    assert (played.record.clock, played.record.verdict) == (ClockSetting(3900, 0), Verdict(Finish.RESIGNED, 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_a_file_in_any_encoding(encoding):
    text = "(;GM[4]PB[Александр Иванов]PW[Мария Петрова]C[Чёрные начинают и выигрывают эту партию];B[hh])"
    assert importing.read(importing.decode(text.encode(encoding)))[0].record.names[0] == "Александр Иванов"


def test_a_picture_is_no_game():
    with pytest.raises(Refusal):
        importing.read(importing.decode(b"\x89PNG\r\n" + Random(1).randbytes(3000)))


@pytest.mark.parametrize("name", ["a]B[aa];W[bb", "x\\", "7,7", ";)(;GM[Othello]", "Piskvorky 9x9", "狐狸 🦊"])
@pytest.mark.parametrize(("game", "moves"), [("reversi", tuple(OPENING)), ("gomoku", ("h8", "i9"))])
def test_a_name_stays_a_name(game, moves, name):
    for each in GAMES[game].formats:
        played, count = importing.read(importing.decode(each.write(GameRecord(moves, names=(name, name))).encode()))
        assert (played.game.name, played.record.moves, count) == (game, moves, 1)
        kept = {"ggf": name.replace("[", "(").replace("]", ")"), "txt": ""}.get(each.extension, name)
        assert played.record.names == (kept, kept)


@pytest.mark.slow
def test_every_tournament_game_is_read_whole(reference_data):
    for line in (reference_data / "reversi" / "wthor-2023-2025.txt").read_text().splitlines():
        game, moves = read(line)
        assert (game, "".join(moves)) == ("reversi", line.split()[0])
