from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import bot
from bot.i18n import LANGUAGES, SOURCE_LANGUAGE, _, language_of, ngettext, say

PACKAGE = Path(bot.__file__).parent


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def forms(text):
    return (text,) if isinstance(text, str) else text


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {SOURCE_LANGUAGE}))
def test_a_catalogue_has_exactly_the_messages_in_use_with_their_placeholders(language):
    with (PACKAGE / "i18n" / f"{language}.po").open("rb") as file:
        catalogue = read_po(file)
    messages = [message for message in catalogue if message.id]
    assert {forms(message.id)[0] for message in messages} == {forms(found[2])[0] for found in extract_from_dir(PACKAGE)}
    for message in messages:
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for translation in forms(message.string):
            assert translation
            assert placeholders(translation) == placeholders(forms(message.id)[0]), message.id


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


def test_a_value_is_never_read_as_a_template():
    assert say(_("{name} to move", name="{name} {0}"), "en") == "{name} {0} to move"


def test_a_clients_locale_picks_the_language():
    assert [language_of(code) for code in ("ru", "zh-hans", "zh_TW", "en-GB", "de", None)] == [
        *("ru", "zh", "zh"),
        *("en", "en", "en"),
    ]
