import pytest

from bot.commands import tournament_terms
from bot.commands.tournament_terms import read, start_of, terms_of
from bot.errors import Refusal
from bot.i18n import say
from bot.screens.buttons import mark
from bot.screens.screen import DISCORD, TELEGRAM
from tests.screens.scenes import buttons, check_fits

NOON = 20_000 * 86400 + 12 * 3600


def understood(text):
    terms, start = terms_of(wish := read(text)), start_of(wish.start, NOON)
    words = sorted(terms.options.words) + ["unrated"] * (not terms.rated)
    return " ".join(map(str, [terms.game, terms.format, terms.clock, terms.length, start and start - NOON, *words]))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("reversi", "reversi arena 5+3 1800 None"),
        ("Reversi, ARENA, 3 + 2, 45 min", "reversi arena 3+2 2700 None"),
        ("1h 30m ３＋０ /reversi", "reversi arena 3+0 5400 None"),
        ("реверси 20 мин", "reversi arena 5+3 1200 None"),
        ("реверси 1час30минут", "reversi arena 5+3 5400 None"),
        ("reversi arena 20", "reversi arena 5+3 1200 None"),
        ("reversi 7 rounds in 15m", "reversi swiss 5+3 7 900"),
        ("reversi swiss 5+3 4 at 11:30 UTC unrated", "reversi swiss 5+3 4 84600 unrated"),
        ("battleship league 2 days", "battleship league None 172800 None"),
        ("gomoku plain", "gomoku arena 5+3 1800 None"),
        ("gomoku unrated", "gomoku arena 5+3 1800 None standard swap2 unrated"),
        ("gomoku renju", "gomoku arena 5+3 1800 None renju swap2"),
        ("gomoku plain Swap 2 5", "gomoku swiss 5+3 5 None swap2"),
        ("reversi xot", "reversi arena 5+3 1800 None balanced"),
    ],
)
def test_terms_are_read_as_people_type_them(text, meant):
    assert understood(text) == meant


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("chess", "Name a game"),
        ("reversi knockout", "“knockout” is not an option"),
        ("reversi arena swiss", "“swiss” is one too many"),
        ("reversi league 5+3", "have no clock"),
        ("reversi 0+0", "Give one clock"),
        ("reversi 4h", "from 5 minutes to 3 hours"),
        ("reversi swiss 30m", "from 1 round to 15 rounds"),
        ("reversi swiss 0m", "from 1 round to 15 rounds"),
        ("reversi swiss 99", "from 1 round to 15 rounds"),
        ("reversi 10мин1x", "“1x” is not an option"),
        ("reversi " + "99999d " * 20, "from 5 minutes to 3 hours"),
        ("reversi 25:00", "Examples: in 15m"),
        ("reversi in 15d", "within 14 days"),
        ("bandera 99x99", "with a side from"),
        ("gomoku standard renju", "Pick one of"),
        ("reversi " * 40, "too long"),
    ],
)
def test_bad_terms_are_refused_with_their_cause(text, told):
    with pytest.raises(Refusal) as refusal:
        understood(text)
    assert told in say(refusal.value.reason, "en")


def test_every_way_through_the_buttons_fits_and_opens_what_was_shown():
    """After the game and the format, it follows the choice with the longest data."""
    waiting, opened = ["/tournament"], set()
    while waiting:
        wish = read(waiting.pop().removeprefix("/tournament"))
        screen = tournament_terms.ask(wish, "en", NOON, [])
        for limits in (TELEGRAM, DISCORD):
            check_fits(mark(screen, "owner"), limits)
        *choices, _back = (each.data for each in buttons(screen))
        if "!" in choices[-1]:
            assert terms_of(read(choices[-1].removeprefix("/tournament"))) == terms_of(wish)
            opened.add((wish.game.name, wish.format))
        else:
            waiting += choices if wish.format is None else sorted(choices, key=len)[-1:]
    assert len(opened) == 12


@pytest.mark.parametrize(
    "text",
    [
        "? bandera white unrated arena 180+180 10x10 2h 59m in 13 days 23 hours 59 minutes",
        "? battleship blind arena 180+180 10x10 179m in 20159m",
        "? gomoku balanced unrated league 15x15 13d 23h 59m at १९:३०",
        "? reversi arena 5+3 " + "1m " * 40 + "in " + "0m " * 10,
    ],
)
def test_the_longest_terms_fit_the_button_that_opens_them(text):
    screen = tournament_terms.ask(wish := read(text), "en", NOON, [])
    check_fits(mark(screen, "owner"), TELEGRAM)
    (opening,) = (each.data.removeprefix("/tournament") for each in buttons(screen) if "!" in each.data)
    assert understood(opening) == understood(text)
    assert terms_of(read(opening)) == terms_of(wish)


@pytest.mark.parametrize("text", ["1m " * 40, "league 180+180 99x99 99999d in 99999d", "? reversi ٣٠ мин" + "у" * 50])
def test_a_question_fits_whatever_has_been_said(text):
    check_fits(mark(tournament_terms.ask(read(text), "en", NOON, []), "owner"), TELEGRAM)
