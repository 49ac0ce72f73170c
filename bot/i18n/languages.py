"""The languages that there are: English, and one for each `.po` file here, which is named as Babel names a locale."""

import re
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale
from babel.core import get_global

FOLDER = Path(__file__).parent
SOURCE_LANGUAGE = "en"
LANGUAGES = (SOURCE_LANGUAGE, *sorted(file.stem for file in FOLDER.glob("*.po")))

_TAG = re.compile(r"([a-z]{2,3})(?:-([a-z]{4}))?(?:-([a-z]{2}|\d{3}))?(?:[-.@].*)?")


class _Subtags(NamedTuple):
    language: str
    script: str
    territory: str


@lru_cache(maxsize=1024)
def language_of(locale: str | None) -> str:
    """The language to use for a client that reports `locale`, such as `ru`, `zh-hant` or `pt-PT`."""
    return closest(locale or "", LANGUAGES) or SOURCE_LANGUAGE


def closest(locale: str, languages: tuple[str, ...]) -> str | None:
    """Of those in the same tongue as `locale`, if any are, the one that shares its script and then its territory."""
    wanted = _in_full(locale)
    likeness = {
        language: (offered.script == wanted.script, offered.territory == wanted.territory)
        for language in languages
        if wanted and (offered := _in_full(language)) and offered.language == wanted.language
    }
    return max(likeness, key=likeness.__getitem__, default=None)


def _in_full(locale: str) -> _Subtags | None:
    """With what it leaves out filled in from Unicode's likely subtags.

    `Locale.parse` would refuse tags that clients do send, such as `ru-raw` and `en-RU`.
    """
    found = _TAG.fullmatch(locale.strip().replace("_", "-").lower())
    if found is None:
        return None
    language = get_global("language_aliases").get(found[1], found[1])
    script, territory = (found[2] or "").title(), (found[3] or "").upper()
    likely = get_global("likely_subtags")
    usual = likely.get(f"{language}_{script or territory}") or likely.get(language) or "__"
    _language, usual_script, usual_territory = usual.split("_")
    return _Subtags(language, script or usual_script, territory or usual_territory)


@cache
def own_name(language: str) -> str:
    """As its speakers write it. A tongue that is here in two scripts has each of them named."""
    subtags = _in_full(language)
    if subtags is None:
        return language
    scripts = {found.script for found in map(_in_full, LANGUAGES) if found and found.language == subtags.language}
    locale = Locale.parse(f"{language}_{subtags.script}" if "_" not in language and len(scripts) > 1 else language)
    name = locale.get_display_name() or language
    return name[0].upper() + name[1:]
