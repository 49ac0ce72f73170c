"""Translatable messages.

A message is made where its facts are known and put into words later, once the reader's language is.
"""

import gettext
import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from importlib import resources

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

LANGUAGES = {"en": "English", "ru": "Русский", "zh": "中文"}
SOURCE_LANGUAGE = "en"


@dataclass(frozen=True)
class Text:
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
    return template.format_map(
        {name: say(value, language) if isinstance(value, Text) else value for name, value in words.values.items()}
    )


def language_of(locale: str | None) -> str:
    """The language to use for a client that reports `locale`, such as `ru`, `zh-hans` or `en-GB`."""
    code = (locale or "").replace("_", "-").partition("-")[0].lower()
    return code if code in LANGUAGES else SOURCE_LANGUAGE


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """Compiled in memory, so that the `.po` files are the only copy and cannot go out of date."""
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(resources.files(__name__).joinpath(f"{language}.po").read_bytes())))
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
