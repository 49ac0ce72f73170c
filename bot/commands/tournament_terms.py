"""A new tournament's terms: read as people type them, or asked for one at a time with buttons."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.commands import arguments
from bot.errors import Refusal
from bot.games.contract import Options
from bot.games.registry import GAMES, AnyGame
from bot.i18n import Text, Words, _, in_every_language, join
from bot.match.timing import DAY, MINUTE, PRESETS, USUAL_CONTROL, TimeControl
from bot.screens import names, pages
from bot.screens import tournament as screens
from bot.screens.pages import Link
from bot.screens.screen import Screen
from bot.tournament.model import HOUR, LENGTHS, LONGEST_WAIT, Terms
from bot.tournament.pairings import Format

EXAMPLE = "/tournament reversi arena 5+3 30m"
PUZZLE_SIZE = 5
USUAL_LENGTHS = {Format.ARENA: 30 * MINUTE, Format.SWISS: 5, Format.LEAGUE: 3 * DAY}
LENGTH_BUTTONS = {
    Format.ARENA: ("10m", "20m", "30m", "45m", "1h", "2h"),
    Format.SWISS: ("3", "4", "5", "6", "7", "9"),
    Format.LEAGUE: ("1d", "2d", "3d", "7d"),
}
DELAYS = ("5m", "15m", "30m", "1h", "3h", "1d")
BY_HAND = "later"
"""The start time of a tournament that waits for its organiser."""
PLAIN, UNRATED = "plain", "unrated"

_UNITS = {"m": MINUTE, "h": HOUR, "d": DAY, "м": MINUTE, "ч": HOUR, "д": DAY}
_UNIT = r"m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|м(?:ин[^\W\d]*)?|ч(?:ас[^\W\d]*)?|д(?:н[^\W\d]*|ень)?"
_SPAN = rf"(?:\d{{1,5}}\s*(?:{_UNIT})(?![^\W\d])\s*)+"
_TOKEN = re.compile(
    rf"""(?P<clock>\d+\s*[+|]\s*\d+) | \bin\s*(?P<delay>{_SPAN})
    | (?:at\s*)?(?P<time>\d{{1,2}}:\d\d)(?:\s*utc)? | (?P<span>{_SPAN}) | (?P<size>\d{{1,2}})\s*[x×х*]\s*(?P=size)\b
    | (?P<number>\d{{1,5}})(?:\s*rounds?)?\b | (?P<word>swap[\s_-]*2\b|[^\s,;]+)""",
    re.VERBOSE,
)
_BUTTONS = re.compile(r"([?!])(\d{0,4}) ?(.*)", re.ASCII)
"""A button asks for the next step, or opens. Its option words go as the bits of a number, to fit its 64 bytes."""
_ROOM = 55
"""In characters: what is left of a button's data for its command."""
_MOST_MINUTES = 99_999
"""As many as `_SPAN` reads, and more than any span that is allowed."""


@dataclass(frozen=True)
class Wish:
    """What has been said so far."""

    game: AnyGame | None = None
    format: Format | None = None
    clock: TimeControl | None = None
    length: str | None = None
    start: str | None = None
    size: int | None = None
    words: frozenset[str] | None = None
    asking: bool = False
    """Whether it is being put together with buttons, and is not to be opened yet."""


def _with(wish: Wish, fields: Mapping[str, Any]) -> Wish:
    return replace(wish, **fields)


def read(text: str) -> Wish:
    text, bits, asking = arguments.tidy(text), "", not text.strip()
    if pressed := _BUTTONS.fullmatch(text):
        asking, bits, text = pressed[1] == "?", pressed[2], pressed[3]
    said: dict[str, object] = {}
    words: list[str] = []
    for token in _TOKEN.finditer(text):
        name, value = _meaning(token)
        if name == "word":
            words.append(re.sub(r"[\s_-]", "", token[0]) or token[0])
        elif said.setdefault(name, value) != value:
            raise Refusal(
                _("“{word}” is one too many. Example: {example}", word=names.shown(token[0]), example=EXAMPLE)
            )
    wish = _with(Wish(asking=asking), said)
    if wish.game is None:
        if words:
            raise Refusal(_("Name a game, as in {example}. To manage a tournament, use its buttons.", example=EXAMPLE))
        return replace(wish, asking=True)
    known, spellings = list(switches(wish.game)), arguments.spellings_of(wish.game)
    words = [spellings.get(word, word) for word in words]
    if unknown := next((word for word in words if word not in (*known, PLAIN)), None):
        options = ", ".join([*Format, "in 15m", "19:30", *known, *[PLAIN] * bool(wish.game.tournament_words)])
        values = {"word": names.shown(unknown), "options": options, "example": EXAMPLE}
        raise Refusal(_("“{word}” is not an option. There are: {options}. Example: {example}", **values))
    if bits:
        return replace(wish, words=frozenset(word for bit, word in enumerate(known) if int(bits) >> bit & 1))
    replaced = [group for group in wish.game.groups if PLAIN in words or not set(words).isdisjoint(group)]
    return replace(wish, words=wish.game.tournament_words.difference(*replaced).union(words) - {PLAIN})


def _meaning(token: re.Match[str]) -> tuple[str, object]:
    """The field of a `Wish` that it gives, and the value, in a short form that a button can carry."""
    if token["clock"]:
        return "clock", arguments.take_clock(token["clock"])[0]
    if token["delay"]:
        return "start", f"in{_in_minutes(token['delay'])}"
    if token["time"]:
        return "start", "{}:{:02}".format(*map(int, token["time"].split(":")))
    if token[0] == BY_HAND:
        return "start", BY_HAND
    if token["size"]:
        return "size", int(token["size"])
    if token["span"] or token["number"]:
        return "length", _in_minutes(token["span"]) if token["span"] else str(int(token["number"]))
    for format_, label in screens.FORMATS.items():
        if token[0] in (format_, *map(arguments.tidy, in_every_language(label))):
            return "format", format_
    game = next((game for game in GAMES.values() if token[0].lstrip("/") in arguments.names_of(game)), None)
    return ("game", game) if game else ("word", None)


def switches(game: AnyGame) -> dict[str, Text]:
    labels = names.of_switches(game)
    return {word: labels[word] for word in (*game.words, UNRATED)}


def _seconds(span: str) -> int:
    return sum(int(count) * _UNITS[unit] for count, unit in re.findall(r"(\d+)\s*([^\W\d])", span))


def _in_minutes(span: str) -> str:
    return f"{min(_seconds(span) // MINUTE, _MOST_MINUTES)}m"


def terms_of(wish: Wish) -> Terms:
    """With the usual for whatever was not said. With no format, a number of rounds means a Swiss."""
    game, words = wish.game, wish.words or frozenset()
    assert game is not None
    format_ = wish.format or (Format.SWISS if wish.length and wish.length.isdigit() else Format.ARENA)
    if format_ is Format.LEAGUE and wish.clock:
        raise Refusal(_("A league's games are slow, and have no clock. Example: {example}", example=_example(format_)))
    variants, sizes = words - {UNRATED}, game.sizes_for(words)
    options = Options(wish.size or (PUZZLE_SIZE if PUZZLE_SIZE in sizes else sizes[0]))
    for word in sorted(variants):
        options = game.switched(options, word, True)
    if options.words != variants:
        raise Refusal(
            _("Pick one of: {options}. Example: {example}", options=", ".join(sorted(variants)), example=EXAMPLE)
        )
    if (wish.size or options.size) not in sizes:
        span = {"low": sizes[0], "high": sizes[-1], "example": EXAMPLE}
        raise Refusal(_("The board is a square with a side from {low} to {high}. Example: {example}", **span))
    clock = None if format_ is Format.LEAGUE else wish.clock or USUAL_CONTROL
    return Terms(game.name, options, format_, clock, _length(format_, wish.length), UNRATED not in words)


def _length(format_: Format, said: str | None) -> int:
    """A bare number is an arena's minutes, a Swiss's rounds, or a league's days."""
    if said is None:
        return USUAL_LENGTHS[format_]
    if said.isdigit():
        length = int(said) * {Format.ARENA: MINUTE, Format.SWISS: 1, Format.LEAGUE: DAY}[format_]
    else:
        length = _seconds(said)
    if length not in (allowed := LENGTHS[format_]):
        low, high = (screens.length(format_, each) for each in (allowed[0], allowed[-1]))
        raise Refusal(
            _("The length goes from {low} to {high}. Example: {example}", low=low, high=high, example=_example(format_))
        )
    return length


def _example(format_: Format) -> str:
    return f"/tournament reversi {format_} {LENGTH_BUTTONS[format_][2]}"


def start_of(said: str | None, now: float) -> float | None:
    """A time of day is the next such in UTC."""
    if said is None or said == BY_HAND:
        return None
    hours, colon, minutes = said.partition(":")
    if colon and int(hours) < 24 and int(minutes) < 60:
        return now + (int(hours) * HOUR + int(minutes) * MINUTE - now) % DAY
    if colon or _seconds(said) > LONGEST_WAIT:
        raise Refusal(_("It must start within {time}. Examples: in 15m, 19:30", time=screens.duration(LONGEST_WAIT)))
    return now + _seconds(said)


def start_times() -> list[tuple[Words, str]]:
    """Each button's label, and the word that it stands for."""
    delays = [(join(" ", "⏰", screens.duration(_seconds(delay))), f"in{delay}") for delay in DELAYS]
    return [(_("When I press Start"), BY_HAND), *delays]


# With buttons


def ask(wish: Wish, language: str, now: float, running: Sequence[Link]) -> Screen:
    """The first thing that has not been said, or else all the terms with a button to open it."""

    def question(text: Sequence[Words], field: str, choices: Sequence[tuple[Words, object]], undo: str) -> Screen:
        links = [(label, _command(_with(wish, {field: value}))) for label, value in choices]
        return pages.page(language, text, links, back=_command(_with(wish, {undo: None})))

    if wish.game is None:
        games = [(names.title(game), _command(replace(wish, game=game))) for game in GAMES.values()]
        return pages.page(language, [_("🏆 A new tournament. Which game?")], games, *([link] for link in running))
    if wish.format is None:
        text = [join(": ", label, screens.SUMMARIES[each]) for each, label in screens.FORMATS.items()]
        formats = [(label, each) for each, label in screens.FORMATS.items()]
        return question([names.title(wish.game), "", *text], "format", formats, "game")
    terms, clocked = terms_of(wish), wish.format is not Format.LEAGUE
    title = screens.title(terms)
    if clocked and wish.clock is None:
        clocks = [(f"⏱️ {control}", control) for control in PRESETS]
        return question([title, _("Minutes each + seconds a move:")], "clock", clocks, "format")
    if wish.length is None:
        lengths = [
            (screens.length(wish.format, _length(wish.format, each)), each) for each in LENGTH_BUTTONS[wish.format]
        ]
        return question([title, _("How long?")], "length", lengths, "clock" if clocked else "format")
    if wish.start is None:
        return question([title, _("When does it start?")], "start", start_times(), "length")
    return _summary(wish, wish.game, terms, language, now)


def in_full(wish: Wish) -> Wish:
    """With nothing left to ask but whether to open it."""
    terms = terms_of(wish)
    length = str(terms.length) if terms.format is Format.SWISS else f"{terms.length // MINUTE}m"
    return replace(wish, format=terms.format, clock=terms.clock, length=length, start=wish.start or BY_HAND)


def _summary(wish: Wish, game: AnyGame, terms: Terms, language: str, now: float) -> Screen:
    words, start, wish = wish.words or frozenset(), start_of(wish.start, now), in_full(wish)
    toggles: list[Link] = []
    for word, label in switches(game).items():
        options = game.switched(replace(terms.options, words=words), word, word not in words)
        toggled = replace(wish, words=options.words, size=wish.size and options.size)
        toggles.append((join(" ", "☑️" if word in words else "🔲", label), _command(toggled)))
    if len(sizes := game.sizes_for(words)) > 1:
        following = sizes[(sizes.index(terms.options.size) + 1) % len(sizes)]
        toggles.append((f"📐 {names.of_size(terms.options.size)}", _command(replace(wish, size=following))))
    lines = [*screens.terms_lines(terms), *([_("Starts: {time}", time=screens.moment(start, now))] if start else [])]
    opening = (_("✅ Open it"), _command(wish, "!"))
    return pages.page(language, lines, toggles, [opening], back=_command(replace(wish, start=None)))


def _command(wish: Wish, sign: str = "?") -> str:
    """Terms that are allowed always fit. Of others the last are left out, and so asked for again."""
    known = switches(wish.game) if wish.game and wish.words is not None else None
    bits = "" if known is None else sum(1 << bit for bit, word in enumerate(known) if word in (wish.words or ()))
    implied = wish.game and list(wish.game.sizes) == [wish.size]
    size = wish.size and not implied and f"{wish.size}x{wish.size}"
    said = (wish.game and wish.game.name, wish.format, wish.clock, size, wish.length, wish.start)
    words = " ".join(str(each) for each in said if each)
    command = f"/tournament {sign}{' ' if bits == '' else bits}{words}".rstrip()
    return command if len(command) <= _ROOM else command[: _ROOM + 1].rpartition(" ")[0]
