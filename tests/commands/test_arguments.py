import pytest

from bot.commands import arguments, typed
from bot.commands.arguments import Arguments
from bot.errors import Refusal
from bot.games.registry import GAMES

BANDERA, REVERSI = GAMES["bandera"], GAMES["reversi"]


@pytest.mark.parametrize(
    "text",
    ["5 white", "WHITE 5", " white,  5 ", "5x5 white", "size=5 White", "５　ｗｈｉｔｅ", "5 × 5 --white", "5х5 white."],
)
def test_options_come_in_any_order_case_and_spelling(text):
    assert arguments.parse(BANDERA, text) == Arguments(5, frozenset({"white"}))


@pytest.mark.parametrize("text", ["2", "Level 2", "level:2", "level2", "уровень 2", "2级", "[2]", "\u200e2"])
def test_a_level_may_be_named(text):
    assert arguments.parse(REVERSI, text) == Arguments(2)


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        (BANDERA, "11", "side from 3 to 10. Example: /bandera 7"),
        (BANDERA, "5x6", "a square"),
        (BANDERA, "-5", "side from 3 to 10"),
        (BANDERA, "4.5", "side from 3 to 10"),
        (BANDERA, "9" * 150, "side from 3 to 10"),
        (BANDERA, "4 5", "one number only"),
        (BANDERA, "whte", "“whte” is not an option. There are: white"),
        (REVERSI, "2 f5d6c3", "“f5d6c3” is not an option"),
        (REVERSI, "0", "Levels go from 1"),
        (REVERSI, "renju", "“renju” is not an option"),
        (REVERSI, "@fox @owl", "one friend only"),
        (REVERSI, "slow " * 50, "at most 200 characters"),
    ],
)
def test_bad_options_are_refused_with_the_cause(game, text, reason):
    with pytest.raises(Refusal, match=reason):
        arguments.parse(game, text)


@pytest.mark.parametrize("name", ["Reversi", "/reversi", "реверси", "黑白棋"])
def test_a_game_is_known_by_its_title_in_any_language(name):
    assert arguments.game_named(name) is REVERSI


@pytest.mark.parametrize(
    ("text", "private", "meant"),
    [
        ("/Move@Tabletap_Bot  e5", False, ("move", "e5")),
        ("／bandera5", False, ("bandera", "5")),
        ("e5", True, ("move", "e5")),
        ("e5", False, None),
        ("/move@dice_bot e5", True, None),
    ],
)
def test_typed_text_is_sorted_into_ours_and_not_ours(text, private, meant):
    assert typed.read(text, private=private, bot_username="tabletap_bot") == meant


@pytest.mark.parametrize("text", ["renju swap2 3", "3 Swap 2, RENJU", "swap-2 level 3 renju", "ｓｗａｐ２ 3 рэндзю"])
def test_the_digit_of_swap2_is_no_level(text):
    assert arguments.parse(GAMES["gomoku"], text) == Arguments(3, frozenset({"renju", "swap2"}))


@pytest.mark.parametrize("text", ["renju standard", "balanced swap2"])
def test_two_words_of_one_group_are_refused(text):
    with pytest.raises(Refusal, match=f"Pick one of: {text.replace(' ', ', ')}"):
        arguments.parse(GAMES["gomoku"], text)


@pytest.mark.parametrize("text", ["5+3", " 5 + 3 ", "５＋３", "5|3", "5m+3s", "clock: 5+3.", "(5+3)", "5+3 5+3"])
def test_a_clock_is_read_as_people_write_it(text):
    assert str(arguments.parse(GAMES["reversi"], text)) == "5+3"


@pytest.mark.parametrize("text", ["0+5", "181+0", "5+181", "0.5+0", "5+3 3+2", "5+3 slow", "black white"])
def test_a_clock_or_a_side_that_cannot_be_is_refused(text):
    with pytest.raises(Refusal, match=r"one clock|Pick one"):
        arguments.parse(GAMES["reversi"], text)
