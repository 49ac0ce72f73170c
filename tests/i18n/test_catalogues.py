"""Each shipped catalogue. `pytest -n0 tests/i18n -k pl.po` checks one."""

import gettext
import re
from functools import cache
from string import Formatter

import pytest
import regex
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot.adapters.discord.slash import LONGEST_TEXT
from bot.commands import arguments
from bot.commands.catalogue import commands
from bot.games.registry import GAMES
from bot.i18n import LANGUAGES, in_every_language, language_of, say
from bot.i18n.languages import FOLDER, own_name
from bot.screens.screen import HALF_A_ROW, width
from tests.i18n.rooms import NOTES, ROOMS, fixed_width
from tests.standins.limits import utf16_length

LONGEST_TOAST = 200
A_VALUE = 16
"""The room that is left in a toast for each placeholder."""
LEADING_EMOJI = regex.compile(r"(?=\p{Extended_Pictographic})\X ")
TYPED = re.compile(r"/[a-z]+")

each_catalogue = pytest.mark.parametrize("language", LANGUAGES[1:], ids="{}.po".format)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


@cache
def in_use():
    """Each message by its forms in English, with a file that it is in."""
    return {forms(message): file for file, _line, message, *_rest in extract_from_dir(FOLDER.parent)}


@cache
def catalogue_of(language):
    with (FOLDER / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def translations(language):
    """Each form that is filled in, after the English for it."""
    messages = (message for message in catalogue_of(language) if message.id and not message.fuzzy)
    return [(forms(message.id)[0], text) for message in messages for text in forms(message.string) if text]


def check(faults):
    if faults := list(faults):
        pytest.fail("\n".join([f"{len(faults)} to mend:", *faults]), pytrace=False)


def placeholders(text):
    try:
        return {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    except ValueError:
        return None


@each_catalogue
def test_it_is_complete_and_holds_nothing_unused(language):
    catalogue = catalogue_of(language)
    held = {forms(message.id): message for message in catalogue if message.id}
    check(
        [
            *(f"missing: {each[0]!r}" for each in in_use() if each not in held),
            *(f"unused: {each[0]!r}" for each in held if each not in in_use()),
            *(f"obsolete: {each!r}" for each in catalogue.obsolete),
            *(f"fuzzy: {each[0]!r}" for each, message in held.items() if message.fuzzy),
            *(f"empty: {each[0]!r}" for each, message in held.items() if not all(forms(message.string))),
        ]
    )


@each_catalogue
def test_placeholders_commands_and_a_leading_emoji_are_kept(language):
    def faults():
        named = {f"/{name}" for name in commands(web=True)}
        for english, text in translations(language):
            if placeholders(text) != placeholders(english):
                yield f"{english!r} has other placeholders than {text!r}"
            if lost := named.intersection(TYPED.findall(english)) - set(TYPED.findall(text)):
                yield f"{english!r} names {sorted(lost)}, and {text!r} does not"
            if (emoji := LEADING_EMOJI.match(english)) and fixed_width(english) < 30 and not text.startswith(emoji[0]):
                yield f"{english!r} begins with {emoji[0]!r}, and {text!r} does not"

    check(faults())


@each_catalogue
def test_plurals_have_every_form_and_follow_the_languages_own_rule(language):
    catalogue, usual = catalogue_of(language), Catalog(locale=language)
    form_of, usual_form_of = (gettext.c2py(each.plural_expr) for each in (catalogue, usual))
    pairs = {(form_of(count), usual_form_of(count)) for count in range(1000)}
    own, usuals = map(set, zip(*pairs, strict=True))
    assert len(own) == len(usuals) == len(pairs), f"Plural-Forms does not sort numbers as {usual.plural_forms} does"
    assert max(own) < catalogue.num_plurals
    # Babel's reader pads or cuts the forms to the number in the header, so they are counted in the file itself.
    entries = (FOLDER / f"{language}.po").read_text("utf-8").split("\n\n")
    check(
        f"not {catalogue.num_plurals} forms: {entry}"
        for entry in entries
        if "\nmsgid_plural" in entry and entry.count("\nmsgstr[") != catalogue.num_plurals
    )


@each_catalogue
def test_labels_and_status_lines_fit_their_room(language):
    assert width(f"{own_name(language)} ✓") <= HALF_A_ROW
    check(
        f"{english!r}: {text!r} is {fixed_width(text)} wide, and the room is {room.letters}: {room.where}"
        for english, text in translations(language)
        if (room := ROOMS.get(english)) and (fixed_width(text) > room.letters or "\n" in text)
    )


@each_catalogue
def test_whatever_may_be_a_toast_fits_one(language):
    """Any refusal may be one. Rules and pages are not, so the long messages of screens and looks are left out."""
    toasts = {
        message[0]
        for message, file in in_use().items()
        if len(message[0]) <= 120 or not re.search(r"^screens|(look|__init__)\.py$", file)
    }
    check(
        f"{english!r}: {text!r} is {length} long with its values, and a toast holds {LONGEST_TOAST}"
        for english, text in translations(language)
        if english in toasts and (length := utf16_length(re.sub(r"{\w+}", "x" * A_VALUE, text))) > LONGEST_TOAST
    )


@each_catalogue
def test_command_descriptions_fit_both_platforms(language):
    """Discord has the lower limit."""
    entries = commands(web=True).values()
    options = [option for entry in entries for option in entry.options]
    described = [*(each.description for each in (*entries, *options)), *(n for o in options for _value, n in o.choices)]
    texts = {say(words, "en"): say(words, language) for words in described}
    check(
        f"{english!r}: {text!r} is {len(text)} long, and a command's description holds {LONGEST_TEXT} on one line"
        for english, text in texts.items()
        if len(text) > LONGEST_TEXT or "\n" in text
    )


@each_catalogue
def test_its_clients_get_it_and_can_type_its_titles(language):
    assert language_of(language) == language
    for game in GAMES.values():
        assert say(game.look.TITLE, language) in in_every_language(game.look.TITLE)
        assert arguments.game_named(say(game.look.TITLE, language)) is game


def test_every_room_and_note_is_of_a_message_in_use():
    assert {*ROOMS, *NOTES} - {message[0] for message in in_use()} == set()
