"""A game as files and transcripts give it, and what a game must provide to be exported and imported."""

import datetime
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.i18n import _

PASS = "pass"
"""Stands among a record's moves wherever its text has a pass."""
_LONGEST_RULES = 200
"""In characters. The rest of a description of the rules is not read."""


class Finish(StrEnum):
    PLAYED = "played"
    RESIGNED = "resigned"
    TIME = "time"
    AGREED = "agreed"


class Verdict(NamedTuple):
    finish: Finish
    winner: int | None
    """A side: 0 is black. None for a draw."""


class ClockSetting(NamedTuple):
    """In seconds."""

    start: int
    increment: int


@dataclass(frozen=True)
class GameRecord:
    """One that has been read is not checked yet: its moves may be illegal, and its verdict may contradict them."""

    moves: tuple[str, ...]
    words: frozenset[str] = frozenset()
    """Its rule and its opening."""
    preset: int = 0
    """How many of the moves were on the board before play began."""
    start: Any = None
    """The state before the first of the moves, if it is not the usual one."""
    names: tuple[str, ...] = ("", "")
    """By side."""
    date: datetime.date | None = None
    clock: ClockSetting | None = None
    verdict: Verdict | None = None


@dataclass(frozen=True)
class Format:
    extension: str
    write: Callable[[GameRecord], str | None]
    """None if the format cannot hold that game."""
    signature: re.Pattern[str] | None = None
    """Finds where a text in this format begins. A plain transcript has none."""
    read: Callable[[str], list[GameRecord]] | None = None
    """The games in a text that has the signature: at least one. Raises `Refusal`."""


def damaged(name: str) -> Refusal:
    return Refusal(_("This {format} is damaged or cut short.", format=name))


def check_size(given: Iterable[str], size: int) -> None:
    """Refuse a file whose board has any other side."""
    if any(side.strip() != str(size) for side in given):
        raise Refusal(_("That game is not on a {size}×{size} board.", size=size))


def read_date(text: str) -> datetime.date | None:
    """The first date that has its year in front: `2026-01-31`, `2026.1.31` or `20260131`."""
    if found := re.search(r"(\d{4})(?:[-./] ?(\d\d?)[-./] ?(\d\d?)|(\d\d)(\d\d)(?!\d))", text, re.ASCII):
        with suppress(ValueError):
            return datetime.date(*(int(part) for part in found.groups() if part))
    return None


def write_rules(record: GameRecord) -> str:
    """Such as `renju` or `balanced preset 8`."""
    return " ".join([*sorted(record.words), *([f"preset {record.preset}"] if record.preset else [])])


def read_rules(text: str) -> tuple[frozenset[str], int]:
    """The words in a description of the rules, known or not, and the number of preset moves."""
    text = text[:_LONGEST_RULES].casefold()
    preset = re.search(r"preset (\d{1,3})", text, re.ASCII)
    return frozenset(re.findall(r"[a-z]+", text) + re.findall(r"[a-z]+\d", text)), int(preset[1]) if preset else 0
