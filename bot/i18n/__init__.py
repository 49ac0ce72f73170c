"""Translatable messages.

A message is made where its facts are known and put into words later, once the reader's language is.
"""

import gettext
import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache

from babel import dates, numbers
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import escape, read_po
from msgspec import Struct

from bot.i18n.languages import FOLDER
from bot.i18n.languages import LANGUAGES as LANGUAGES
from bot.i18n.languages import SOURCE_LANGUAGE as SOURCE_LANGUAGE
from bot.i18n.languages import language_of as language_of


class Text(Struct, frozen=True):
    """An English message and the values for its `{placeholders}`, which may be messages too."""

    message: str
    values: Mapping[str, object]
    plural: tuple[str, int] | None = None


Words = Text | str
"""A message, or a string that reads the same in every language."""


def _(message: str, **values: object) -> Text:
    return Text(message, values)


def ngettext(singular: str, plural: str, count: int, **values: object) -> Text:
    """A message whose form depends on `count`, which it shows as `{count}`."""
    return Text(singular, {"count": count, **values}, (plural, count))


def join(separator: str, *parts: Words) -> Text:
    """The parts that are not empty, with `separator` between them."""
    values = {f"part{number}": part for number, part in enumerate(parts) if part}
    return Text(separator.join(f"{{{name}}}" for name in values) or "{none}", {"none": "", **values})


def say(words: Words, language: str) -> str:
    if isinstance(words, str):
        return words
    catalogue = _catalogue(language)
    template = catalogue.ngettext(words.message, *words.plural) if words.plural else catalogue.gettext(words.message)
    return template.format_map({name: _filled(value, language) for name, value in words.values.items()})


def _filled(value: object, language: str) -> object:
    if isinstance(value, Text):
        return say(value, language)
    if isinstance(value, _Figure):
        return value.write(language if language in LANGUAGES else SOURCE_LANGUAGE)
    return value


def in_every_language(label: Text) -> tuple[str, ...]:
    """A short message with no values, to know it by when it is typed."""
    return _in_every_language(label.message)


@cache
def _in_every_language(message: str) -> tuple[str, ...]:
    """Only this one entry of each file is parsed. Parsing them all would hold up every player for a second or two."""
    found, line = [message], f"\nmsgid {escape(message)}\n"
    for language in LANGUAGES[1:]:
        entries = (f"\n{entry}\n" for entry in (FOLDER / f"{language}.po").read_text("utf-8").split("\n\n"))
        entry = next((entry for entry in entries if line in entry), "")
        found += (str(each.string) for each in _usable(entry) if each.id == message)
    return tuple(dict.fromkeys(found))


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that the `.po` files are the only copy and cannot go out of date.

    A stored language whose file has since been removed is English.
    """
    if language not in LANGUAGES[1:]:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    write_mo(compiled, _usable((FOLDER / f"{language}.po").read_text("utf-8-sig")))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


def _usable(source: str) -> Catalog:
    """Without the messages that are fuzzy or lack a form, so that those are English, by English's own plural rule."""
    catalogue = read_po(io.StringIO(source))
    for message in list(catalogue):
        forms = message.string if isinstance(message.string, list | tuple) else [message.string]
        if message.id and (message.fuzzy or not all(forms)):
            catalogue.delete(message.id)
    return catalogue


# Figures that each language writes in its own way. Whole numbers, such as ratings and counts, stay plain.


@dataclass(frozen=True)
class _Figure:
    write: Callable[[str], str]
    """Takes the language."""


def _figure(write: Callable[[str], str]) -> Text:
    return Text("{figure}", {"figure": _Figure(write)})


def decimal(number: float) -> Text:
    return _figure(lambda language: numbers.format_decimal(number, locale=language, group_separator=False))


def percent(fraction: float) -> Text:
    return _figure(lambda language: numbers.format_percent(fraction, locale=language))


def date(moment: float) -> Text:
    """In UTC, such as `Dec 30, 2026`."""
    return _figure(lambda language: dates.format_date(datetime.fromtimestamp(moment, UTC), locale=language))


def day_and_month(moment: float) -> Text:
    """In UTC, such as `Dec 30`."""
    return _figure(lambda language: dates.format_skeleton("MMMd", datetime.fromtimestamp(moment, UTC), locale=language))
