"""Reversi's files: the Generic Game Format of the GGS server, and the plain transcript.

A GGF game is `(;`, tags such as `PB[name]`, and `;)`. It has no way to escape a bracket, and no tag for an opening's
name, which goes with the place.
"""

import re
from dataclasses import replace
from random import Random

from bot.errors import Refusal
from bot.games import notation
from bot.games.cells import all_cells
from bot.games.contract import Options
from bot.games.notation import PASS, ClockSetting, Finish, Format, GameRecord, Verdict
from bot.games.reversi import rules
from bot.games.reversi.rules import BLACK, SIZE, WHITE, Position
from bot.i18n import _

_START = rules.start(Options(SIZE), Random())
_DISCS, _TAGS = "*O", "BW"
_MARKS = {Finish.PLAYED: "", Finish.RESIGNED: ":r", Finish.TIME: ":t", Finish.AGREED: ":s"}
_NO_BRACKETS = str.maketrans("[]", "()")

_SIGNATURE = re.compile(r"\(\s*;(?:\s*\w\w\[[^][]{0,99}\]){0,9}?\s*GM\s*\[\s*(othello|reversi)\s*\]", re.IGNORECASE)
_TOKEN = re.compile(r"\(;|;\)|([A-Za-z]{1,2})\[([^\[\]]*)\]")
_RESULT = re.compile(r"([-+]?\d{1,3}(?:\.\d*)?)(:[rts])?", re.ASCII)
_TIME = re.compile(r"\d{1,5}(?::\d\d?){0,2}", re.ASCII)


def write_transcript(record: GameRecord) -> str | None:
    return None if record.start else "".join(record.moves) + "\n"


def write_ggf(record: GameRecord) -> str:
    start = position = record.start or _START
    moves, expected = [], start.turn
    for move in record.moves:
        seat = position.turn
        assert seat is not None
        if seat != expected:
            moves.append(f"{_TAGS[1 - seat]}[PA]")
        moves.append(f"{_TAGS[seat]}[{move.upper()}]")
        position, expected = rules.apply(position, seat, move, Random()), 1 - seat
    clock = record.clock
    tags = {
        "GM": "Othello",
        "PC": f"Tabletap {notation.write_rules(record)}".rstrip(),
        "DT": record.date and f"{record.date:%Y.%m.%d}_00:00:00.UTC",
        "PB": record.names[BLACK],
        "PW": record.names[WHITE],
        "TI": clock and "/".join(f"{seconds // 60:02}:{seconds % 60:02}" for seconds in clock),
        "TY": str(SIZE),
        "RE": _write_result(record.verdict, position),
        "BO": _write_board(start),
    }
    head = "".join(f"{tag}[{str(value).translate(_NO_BRACKETS)}]" for tag, value in tags.items() if value)
    return f"(;{head}{''.join(moves)};)\n"


def _write_board(position: Position) -> str:
    owners = (rules.piece(position, cell) for cell in all_cells(SIZE))
    cells = "".join("-" if owner is None else _DISCS[owner] for owner in owners)
    return " ".join([str(SIZE), *re.findall(f".{{{SIZE}}}", cells), _DISCS[position.turn or BLACK]])


def _write_result(verdict: Verdict | None, last: Position) -> str:
    """Black's lead, with the empty cells given to the winner. A game that was cut short is won by every disc."""
    if verdict is None:
        return "?"
    lead = SIZE**2 - (2 * min(last.counts) if last.turn is None else 0)
    sign = {BLACK: 1, WHITE: -1, None: 0}[verdict.winner]
    return f"{sign * lead:+.3f}{_MARKS[verdict.finish]}"


def read_ggf(text: str) -> list[GameRecord]:
    games: list[list[tuple[str, str]]] = []
    tags: list[tuple[str, str]] = []
    for token in _TOKEN.finditer(text):
        if token[1]:
            tags.append((token[1].upper(), token[2].strip()))
        elif token[0] == ";)" and tags:
            games.append(tags)
            tags = []
    if not games:
        raise notation.damaged("GGF")
    return [_read_game(tags) for tags in games]


def _read_game(tags: list[tuple[str, str]]) -> GameRecord:
    head = dict(tags)
    if "a" in head.get("TY", "").casefold():
        raise Refusal(_("That game is played by rules that I do not have."))
    cells = ("".join(value.partition("/")[0].casefold().split()) for tag, value in tags if tag in ("B", "W"))
    place = head.get("PC", "")
    words, preset = notation.read_rules(place if place.startswith("Tabletap") else "")
    start = _read_board(head["BO"]) if "BO" in head else _START
    return GameRecord(
        tuple(PASS if cell in ("pa", "ps", "pass") else cell for cell in cells),
        words,
        preset,
        start=None if start == _START else start,
        names=(head.get("PB", ""), head.get("PW", "")),
        date=notation.read_date(head.get("DT", "")),
        clock=_read_clock(head.get("TI", head.get("TB", ""))),
        verdict=_read_result(head.get("RE", "")),
    )


def _read_board(text: str) -> Position:
    size, *rows = text.upper().replace("X", "*").split() or [""]
    notation.check_size([size], SIZE)
    signs = "".join(rows)
    if not re.fullmatch(rf"[-*O]{{{SIZE**2}}}[*O]", signs):
        raise notation.damaged("GGF")
    black, white = (sum(1 << number for number, sign in enumerate(signs[:-1]) if sign == disc) for disc in _DISCS)
    position, named = Position((black, white), None), _DISCS.index(signs[-1])
    able = (seat for seat in (named, 1 - named) if rules.openings(*position.sides(seat)))
    return replace(position, turn=next(able, None))


def _read_clock(text: str) -> ClockSetting | None:
    """The time, the increment and a grace are parted by slashes, and each is hours, minutes and seconds."""
    parts = (_TIME.match(part) for part in f"{text}/".split("/")[:2])
    start, increment = (
        sum(int(number) * 60**place for place, number in enumerate(reversed(found[0].split(":")))) if found else 0
        for found in parts
    )
    return ClockSetting(start, increment) if start else None


def _read_result(text: str) -> Verdict | None:
    if not (found := _RESULT.match(text.casefold())):
        return None
    lead = float(found[1])
    finish = next(finish for finish, mark in _MARKS.items() if mark == (found[2] or ""))
    return Verdict(finish, None if lead == 0 else BLACK if lead > 0 else WHITE)


FORMATS = (Format("ggf", write_ggf, _SIGNATURE, read_ggf), Format("txt", write_transcript))
