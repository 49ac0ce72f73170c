"""Gomoku's files: the Smart Game Format, and Piskvork's PSQ.

Both count rows from the top, and hold stones alone. Swap2's choices go with the description of the rules.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, zip_longest
from string import ascii_lowercase

from sgfmill import sgf_grammar

from bot.errors import Refusal
from bot.games import notation
from bot.games.cells import Cell, read_cell
from bot.games.gomoku import swap2
from bot.games.gomoku.renju import WHITE
from bot.games.gomoku.rules import SIZE, Position, Rule
from bot.games.notation import ClockSetting, Finish, Format, GameRecord, Verdict
from bot.i18n import _

_COLOURS = "BW"
_REASONS = {Finish.RESIGNED: "R", Finish.TIME: "T"}
_OTHELLO = "2"
"""SGF's number for it. Gomoku's is 4, but its programs write others too, so only the board's size tells."""
_HUMAN = "homo-"
"""Piskvork takes a name that does not begin with this for a program to run."""

_CHOICES = re.compile(rf"\bchoosing ({swap2.TWO})? ?({swap2.BLACK}|{swap2.WHITE})?")
_SGF = re.compile(r"\(\s*;\s*[A-Za-z]+\s*\[")
_PSQ = re.compile(r"Piskvorky\s+(\d+)\s*x\s*(\d+)(?:[,;]\s*\d+:\d+[,;]\s*(\d))?[^\r\n]*", re.IGNORECASE | re.ASCII)
_COMMA = r"(?:\s*+[,;]| *+\t)\s*+"
"""Or a semicolon or a tab. It gives back no blank, so a long run of them is passed over once."""
_PSQ_MOVE = re.compile(rf"(-?\d{{1,3}}){_COMMA}(-?\d{{1,3}})(?:{_COMMA}-?\d*)?", re.ASCII)
_PSQ_RESULT = re.compile(r"([012])?,(.*)")


def _stones(record: GameRecord) -> list[Cell]:
    given = record.start.stones if record.start else ()
    return [*given, *(cell for move in record.moves if (cell := read_cell(move)))]


def _write_rules(record: GameRecord) -> str:
    """Such as `standard swap2 choosing two white`."""
    choices = [move for move in record.moves if read_cell(move) is None]
    chosen = ["choosing", *choices] if "swap2" in record.words else []
    return " ".join([notation.write_rules(record), *chosen]).strip() or "freestyle"


def _record(stones: list[str], rules: str) -> GameRecord:
    """A Swap2 game whose choices are not given is read as plain stones."""
    words, preset = notation.read_rules(rules)
    chosen, moves = _CHOICES.search(f"{rules.casefold()} "), list(stones)
    if chosen is None:
        return GameRecord(tuple(moves), words - {"swap2"}, preset)
    for step, choice in zip(
        (swap2.Step.FIRST_CHOICE, swap2.Step.LAST_CHOICE), filter(None, chosen.groups()), strict=False
    ):
        moves.insert(step.stones + len(moves) - len(stones), choice)
    return GameRecord(tuple(moves), words, preset)


def _without_a_last_foul(record: GameRecord) -> GameRecord:
    """Elsewhere, black can play a forbidden cell in Renju, and loses by it."""
    stones = _stones(record)
    fits = 0 < len(stones) == len(set(stones)) and all(0 <= min(cell) <= max(cell) < SIZE for cell in stones)
    if Rule.RENJU in record.words and fits and Position(tuple(stones[:-1]), Rule.RENJU).foul(stones[-1]):
        return replace(record, moves=record.moves[:-1], verdict=Verdict(Finish.PLAYED, WHITE))
    return record


# SGF


def write_sgf(record: GameRecord) -> str:
    clock = record.clock
    root: dict[str, str | None] = {
        "FF": "4",
        "GM": "4",
        "CA": "UTF-8",
        "AP": "Tabletap",
        "SZ": str(SIZE),
        "PB": record.names[0],
        "PW": record.names[1],
        "DT": str(record.date or ""),
        "RU": _write_rules(record).capitalize(),
        "TM": str(clock.start) if clock else None,
        "OT": f"{clock.increment} fischer" if clock else None,
        "RE": _write_result(record.verdict),
    }
    stones: Iterator[dict[str, str | None]] = (
        {_COLOURS[number % 2]: ascii_lowercase[cell.column] + ascii_lowercase[cell.row]}
        for number, cell in enumerate(_stones(record))
    )
    tree = sgf_grammar.Coarse_game_tree()
    tree.sequence = [
        {name: [sgf_grammar.escape_text(value.encode())] for name, value in node.items() if value}
        for node in (root, *stones)
    ]
    return str(sgf_grammar.serialise_game_tree(tree).decode())


def _write_result(verdict: Verdict | None) -> str:
    if verdict is None:
        return "Void"
    return "0" if verdict.winner is None else f"{_COLOURS[verdict.winner]}+{_REASONS.get(verdict.finish, '')}"


def read_sgf(text: str) -> list[GameRecord]:
    """Where a game has variations, the first is taken."""
    try:
        trees = sgf_grammar.parse_sgf_collection(text.encode(errors="replace"))
    except ValueError:
        raise notation.damaged("SGF") from None
    return [_read_game([_decoded(node) for node in sgf_grammar.main_sequence_iter(tree)]) for tree in trees]


def _decoded(node: dict[str, list[bytes]]) -> dict[str, list[str]]:
    return {name: [sgf_grammar.simpletext_value(each).decode().strip() for each in raw] for name, raw in node.items()}


def _read_game(nodes: list[dict[str, list[str]]]) -> GameRecord:
    head = {name: values[0] for node in reversed(nodes) for name, values in node.items()}
    if head.get("GM") == _OTHELLO:
        raise Refusal(_("That game is played by rules that I do not have."))
    notation.check_size(head.get("SZ", "19" if head.get("GM") == "1" else str(SIZE)).split(":"), SIZE)
    stones: list[str] = []
    preset = 0
    for node in nodes:
        if {"AB", "AW", "AE"} & node.keys():
            black, white = node.get("AB", []), node.get("AW", [])
            if stones or "AE" in node or len(black) - len(white) not in (0, 1):
                raise Refusal(_("That position cannot be reached by taking turns."))
            stones = [_read_point(point) for point in chain(*zip_longest(black, white)) if point is not None]
            preset = len(stones)
        for colour in _COLOURS:
            for point in node.get(colour, ()):
                if colour != _COLOURS[len(stones) % 2]:
                    stones.append(notation.PASS)
                stones.append(_read_point(point))
    while stones[-1:] == [notation.PASS]:
        stones.pop()
    record, seconds = _record(stones, head.get("RU", "")), re.match(r"[1-9]\d{0,5}", head.get("TM", ""), re.ASCII)
    increment = re.fullmatch(r"(\d{1,4}) fischer", head.get("OT", "").casefold(), re.ASCII)
    record = replace(
        record,
        preset=record.preset or preset,
        names=(head.get("PB", ""), head.get("PW", "")),
        date=notation.read_date(head.get("DT", "")),
        clock=ClockSetting(int(seconds[0]), int(increment[1]) if increment else 0) if seconds else None,
        verdict=_read_result(head.get("RE", "").upper()),
    )
    return _without_a_last_foul(record)


def _read_point(point: str) -> str:
    point = point.casefold()
    if point in ("", "tt"):
        return notation.PASS
    return f"{point[0]}{ascii_lowercase.index(point[1]) + 1}" if re.fullmatch("[a-z]{2}", point) else f"[{point}]"


def _read_result(text: str) -> Verdict | None:
    if text in ("0", "DRAW"):
        return Verdict(Finish.AGREED, None)
    if not (found := re.match(r"([BW])\+(.?)", text)):
        return None
    finish = next((finish for finish, reason in _REASONS.items() if reason == found[2]), Finish.PLAYED)
    return Verdict(finish, _COLOURS.index(found[1]))


# PSQ


def write_psq(record: GameRecord) -> str:
    """The last line has the form of Gomocup's, a result and an event. It takes all that has no other place."""
    verdict, clock = record.verdict, record.clock
    winner = "" if verdict is None else 0 if verdict.winner is None else verdict.winner + 1
    facts = [
        "Tabletap",
        str(record.date or ""),
        _write_rules(record),
        f"{clock.start}s+{clock.increment}s" if clock else "",
        verdict.finish if verdict else "",
    ]
    lines = [
        f"Piskvorky {SIZE}x{SIZE}, 0:0, 0",
        *(f"{cell.column + 1},{cell.row + 1},0" for cell in _stones(record)),
        *(_HUMAN + name for name in record.names),
        "-1",
        f"{winner},{' '.join(filter(None, facts))}",
    ]
    return "".join(f"{line}\r\n" for line in lines)


def read_psq(text: str) -> list[GameRecord]:
    header = _PSQ.search(text)
    assert header is not None
    notation.check_size(header.groups()[:2], SIZE)
    lines = [line for each in text[header.end() :].splitlines() if (line := each.strip())]
    points = [_PSQ_MOVE.fullmatch(line) for line in lines]
    played = max((number for number, point in enumerate(points, 1) if point), default=0)
    stones = [
        _read_numbers(point) if point else line for point, line in zip(points[:played], lines[:played], strict=True)
    ]
    rest = lines[played:]
    last = _PSQ_RESULT.fullmatch(rest.pop()) if rest and _PSQ_RESULT.fullmatch(rest[-1]) else None
    winner, event = last.groups() if last else (None, "")
    if winner != "0" and not event.startswith("Tabletap"):
        winner = None  # Gomocup's number is not a colour: it counts from whoever moved first after the opening.
    record, clock = _record(stones, event), re.search(r"(\d{1,6})s\+(\d{1,4})s", event, re.ASCII)
    names = [_read_name(line) for line in rest[:2]] if len(rest) > 1 else ["", ""]
    finish = next((finish for finish in Finish if finish in record.words), Finish.PLAYED)
    record = replace(
        record,
        names=tuple(reversed(names) if header[3] == "1" else names),
        date=notation.read_date(event),
        clock=ClockSetting(int(clock[1]), int(clock[2])) if clock else None,
        verdict=Verdict(finish, int(winner) - 1 if winner != "0" else None) if winner else None,
    )
    return [_without_a_last_foul(record)]


def _read_numbers(point: re.Match[str]) -> str:
    column, row = int(point[1]), int(point[2])
    return str(Cell(row - 1, column - 1)) if 0 < column <= SIZE and 0 < row <= SIZE else f"{column},{row}"


def _read_name(line: str) -> str:
    """Piskvork calls people `homo-1` and `homo-2`, and a program by its file."""
    if line.startswith(_HUMAN):
        return "" if line in (f"{_HUMAN}1", f"{_HUMAN}2") else line.removeprefix(_HUMAN)
    return re.sub(r"(?i)^pbrain-|\.(zip|exe)$", "", line)


FORMATS = (Format("sgf", write_sgf, _SGF, read_sgf), Format("psq", write_psq, _PSQ, read_psq))
