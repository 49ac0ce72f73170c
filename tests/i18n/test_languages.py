"""Which language a client gets, what stands in for a missing message, and how figures are written."""

import subprocess
import sys
from random import Random

import discord
import pytest
from babel.messages.pofile import read_po

from bot import i18n
from bot.adapters.telegram import menu
from bot.games.contract import Options
from bot.games.display import Shape
from bot.games.registry import GAMES
from bot.i18n import _, languages, ngettext, say
from bot.match.model import Player
from bot.screens import board, settings
from bot.screens.buttons import mark
from bot.screens.screen import DISCORD, HALF_A_ROW, TELEGRAM, width
from bot.storage.models.chats import Chat, Style
from tests.screens.scenes import buttons, check_fits, scene_of

SIXTEEN = ("en", "de", "es", "fr", "id", "it", "ja", "ko", "pl", "pt_BR", "ru", "tr", "uk", "vi", "zh", "zh_Hant")
HALF_DONE = """msgid ""
msgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n<5 ? 1 : 2);\\n"

msgid "Done"
msgstr "Gotowe"

msgid "Empty"
msgstr ""

#, fuzzy
msgid "Fuzzy"
msgstr "Wrong"

msgid "{count} tap"
msgid_plural "{count} taps"
msgstr[0] "{count} ruch"
msgstr[1] ""
msgstr[2] ""
"""


@pytest.fixture
def sixteen(monkeypatch):
    for module in (i18n, languages, settings, menu):
        monkeypatch.setattr(module, "LANGUAGES", SIXTEEN)
    languages.own_name.cache_clear()
    yield
    languages.own_name.cache_clear()


@pytest.fixture
def half_done(tmp_path, monkeypatch):
    """Polish is the only catalogue, saved as Notepad would."""
    (tmp_path / "pl.po").write_text(HALF_DONE, "utf-8-sig", newline="\r\n")
    monkeypatch.setattr(i18n, "FOLDER", tmp_path)
    monkeypatch.setattr(i18n, "LANGUAGES", ("en", "pl"))
    for name in ("_catalogue", "_in_every_language"):
        monkeypatch.setattr(i18n, name, i18n.cache(getattr(i18n, name).__wrapped__))


@pytest.mark.parametrize(
    ("language", "locales"),
    [
        ("zh", "zh zh-hans zh-CN zh-SG zh-Hans-HK zh-hans-raw"),
        ("zh_Hant", "zh-hant zh-TW zh_HK zh-MO zh-Hant-CN zh_Hant zh-hant-raw"),
        ("pt_BR", "pt pt-br pt-PT pt_BR"),
        ("es", "es es-419 es-ES es-MX"),
        ("uk", "uk uk-UA"),
        ("id", "id in in-ID"),
        ("ru", "ru RU ru-raw ru_RU.UTF-8 ru-KZ"),
        ("en", "en-GB en-RU sv-SE no be und * x ../ru 中文"),
    ],
)
def test_a_clients_locale_picks_the_language(sixteen, language, locales):
    assert {locale: i18n.language_of(locale) for locale in locales.split()} == dict.fromkeys(locales.split(), language)


def test_both_platforms_menus_reach_the_languages(sixteen):
    assert {i18n.language_of(locale.value) for locale in discord.Locale} == set(SIXTEEN)
    by_code = menu._languages()
    assert (by_code["zh"], by_code["pt"]) == ("zh", "pt_BR")
    assert set(SIXTEEN) - set(by_code.values()) == {"zh_Hant"}


def test_the_page_of_languages_holds_sixteen(sixteen):
    player, chat = Player(1, "1", "Fox", None, "en", "pt_BR", {}), Chat(1, "test", "1", False, "en", Style.EMOJI)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Player, "language", "en")
        screen = settings.own_language(player, chat)
    for limits in (TELEGRAM, DISCORD):
        check_fits(mark(screen, "owner"), limits)
    labels = [button.label for button in buttons(screen)]
    assert {"Português (Brasil) ✓", "中文 (简体)", "中文 (繁體)", "Español", "日本語"} < set(labels)
    assert len(set(labels)) == 18 and max(map(width, labels)) <= HALF_A_ROW


def test_a_missing_empty_or_fuzzy_message_is_english(half_done):
    said = [say(_(message), "pl") for message in ("Done", "Missing", "Empty", "Fuzzy")]
    assert said == ["Gotowe", "Missing", "Empty", "Fuzzy"]
    assert [say(ngettext("{count} tap", "{count} taps", n), "pl") for n in (1, 2, 5)] == ["1 tap", "2 taps", "5 taps"]
    assert say(_("Done"), "ru") == "Done"


def test_a_typed_label_is_looked_up_without_loading_a_catalogue(half_done):
    found = [i18n.in_every_language(_(message)) for message in ("Done", "Missing", "Empty", "Fuzzy")]
    assert found == [("Done", "Gotowe"), ("Missing",), ("Empty",), ("Fuzzy",)]
    assert i18n._catalogue.cache_info().currsize == 0


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1 tap", "2 taps", "5 taps", "11 taps", "21 taps"]),
        ("ru", ["1 ход", "2 хода", "5 ходов", "11 ходов", "21 ход"]),
        ("zh", ["1 步", "2 步", "5 步", "11 步", "21 步"]),
    ],
)
def test_plurals(language, expected):
    assert [say(ngettext("{count} tap", "{count} taps", n), language) for n in (1, 2, 5, 11, 21)] == expected


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["1250.5", "67%", "Jan 15, 2027", "Jan 15"]),
        ("ru", ["1250,5", "67 %", "15 янв. 2027 г.", "15 янв."]),
        ("zh", ["1250.5", "67%", "2027年1月15日", "1月15日"]),
    ],
)
def test_figures_are_written_in_the_readers_way(language, expected):
    figures = i18n.decimal(1250.5), i18n.percent(0.666), i18n.date(1.8e9), i18n.day_and_month(1.8e9)
    assert [" ".join(say(each, language).split()) for each in figures] == expected


def test_a_full_row_gives_up_long_words_or_their_emoji_rather_than_be_cut(half_done):
    long = {"↩️ Undo": "↩️ Cofnij ruch", "✖️ Cancel": "✖️ Abbrechen"}
    entries = (f'msgid "{english}"\nmsgstr "{text}"\n' for english, text in long.items())
    (i18n.FOLDER / "pl.po").write_text("\n".join(entries), "utf-8")

    def last_row(name, size):
        game, options = GAMES[name], Options(size)
        state = game.rules.start(options, Random(1))
        scene = scene_of(game, options, state, TELEGRAM, names=("Fox", None), seat=0, language="pl")
        return [button.label for button in board.draw(scene).rows[-1]]

    assert last_row("reversi", 8) == ["↩️", "💡 Hint", "⋯", "🎚️ Level"]
    assert last_row("battleship", 10) == ["Ready", "Shuffle", "Clear", "Abbrechen"]


def test_a_value_is_never_read_as_a_template():
    assert say(_("{name} to move", name="{name} {0}"), "en") == "{name} {0} to move"


def test_a_picture_holds_no_word_that_its_font_might_lack():
    """Its only texts are coordinates, move numbers and these marks. Words go in the caption."""
    shown = (
        game.look.show(game.rules.view(lesson.start, 0), ["A", "B"], 0)
        for game in GAMES.values()
        for lesson in game.lessons
    )
    bandera = GAMES["bandera"]
    rainbow = bandera.look.show(bandera.rules.start(Options(3, frozenset({"rainbow"})), Random(1)), ["A"], 0)
    tiles = [tile for display in (*shown, rainbow) for grid in display.grids for tile in grid.tiles]
    texts = {text for tile in tiles for text, _ink in tile.figure.marks if not isinstance(text, Shape)}
    assert texts and all(text.isascii() for text in texts)


@pytest.mark.slow
def test_babels_own_steps_make_and_update_a_catalogue(tmp_path):
    template, polish = tmp_path / "messages.pot", tmp_path / "pl.po"
    for step in (
        ["extract", "-F", "pyproject.toml", "--no-location", "-o", template, "bot"],
        ["init", "-i", template, "-l", "pl", "-o", polish],
        ["update", "--ignore-obsolete", "-i", template, "-l", "pl", "-o", polish],
    ):
        subprocess.run(
            [sys.executable, "-m", "babel.messages.frontend", "-q", *step], cwd=i18n.FOLDER.parents[1], check=True
        )
    with polish.open("rb") as file:
        catalogue = read_po(file)
    assert len(catalogue["{count} tap"].string) == 3
    assert "At most 14 wide" in " ".join(catalogue["🔎 Review"].auto_comments)
