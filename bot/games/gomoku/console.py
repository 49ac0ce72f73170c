"""Gomoku for other people's tools: the Gomocup protocol, for freestyle on 15×15. A cell is `column,row`, from 0."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile, zip_longest
from random import Random

from bot.games.cells import Cell, parse_cell
from bot.games.gomoku import engine
from bot.games.gomoku.rules import SIZE, Position

_OWN, _ENEMY = 1, 2
_TO_REPLY = 0.025
"""Seconds of a turn that are kept back for everything but thinking."""
_MOVES_TO_SPARE_TIME_FOR = 15
_NO_LIMIT = 2**31 - 1
"""Milliseconds. A longer time counts as this."""
_FREESTYLE = 0


def speak(lines: Iterable[str], level: int, seconds: float, rng: Random) -> Iterator[str]:
    brain, remaining = _Brain(level, seconds, rng), iter(lines)
    for line in remaining:
        command, argument = [*line.split(maxsplit=1), "", ""][:2]
        command = command.upper()
        if command == "END":
            return
        try:
            stones = _read_board(remaining) if command == "BOARD" else []
            if command and (reply := brain.run(command, argument.strip(), stones)):
                yield reply
        except ValueError as error:
            yield f"ERROR {error}"


def _read_board(lines: Iterator[str]) -> list[str]:
    """The rows up to `DONE`. If they outnumber the cells, the rest are read but not kept, so that none is a command."""
    rows = filter(str.strip, takewhile(lambda row: row.strip().upper() != "DONE", lines))
    kept = list(islice(rows, SIZE**2))
    if extra := sum(1 for _ in rows):
        raise ValueError(f"a board holds {SIZE**2} stones, but got {len(kept) + extra}")
    return kept


def _numbers(text: str, count: int) -> list[int]:
    numbers = re.split(r"\s*,\s*", text.strip())
    if len(numbers) != count or not all(number.isdecimal() for number in numbers):
        raise ValueError(f"expected {count} whole number(s), joined by commas, but got {text.strip()[:40]!r}")
    return [int(number) for number in numbers]


class _Brain:
    def __init__(self, level: int, seconds: float, rng: Random) -> None:
        self._level, self._rng = level, rng
        self._limits = {"timeout_turn": seconds, "timeout_match": float("inf"), "time_left": float("inf")}
        self._stones: dict[Cell, int] = {}

    def run(self, command: str, argument: str, rows: list[str]) -> str | None:
        match command:
            case "START" | "RECTSTART" if set(_numbers(argument, 1 if command == "START" else 2)) != {SIZE}:
                raise ValueError(f"only {SIZE}x{SIZE} is supported")
            case "START" | "RECTSTART" | "RESTART":
                self._stones = {}
                return "OK"
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                return self._move(_with(self._stones, *[*_numbers(argument, 2), _ENEMY]))
            case "BOARD":
                stones: dict[Cell, int] = {}
                for row in rows:
                    stones = _with(stones, *_numbers(row, 3))
                return self._move(stones)
            case "TAKEBACK":
                column, row_number = _numbers(argument, 2)
                if self._stones.pop(Cell(row_number, column), None) is None:
                    raise ValueError(f"there is no stone on {argument}")
                return "OK"
            case "INFO":
                self._note(*[*argument.lower().split(maxsplit=1), "", ""][:2])
                return None
            case "ABOUT":
                return f'name="Tabletap", version="level {self._level}"'
        return f"UNKNOWN {command[:40]}"

    def _note(self, key: str, value: str) -> None:
        if key in self._limits:
            self._limits[key] = 0 if value.startswith("-") else min(_numbers(value, 1)[0], _NO_LIMIT) / 1000
        elif key == "rule" and _numbers(value, 1)[0] != _FREESTYLE:
            raise ValueError("only freestyle, rule 0, is supported")

    def _move(self, stones: dict[Cell, int]) -> str:
        own, enemy = ([cell for cell, owner in stones.items() if owner == side] for side in (_OWN, _ENEMY))
        if len(enemy) - len(own) not in (0, 1) or len(stones) == SIZE**2:
            raise ValueError("it cannot be my turn with these stones")
        in_turn = zip_longest(own, enemy) if len(own) == len(enemy) else zip_longest(enemy, own)
        position = Position(tuple(filter(None, chain.from_iterable(in_turn))))
        # A match with a limit of 0 has no limit.
        left = self._limits["time_left"] if self._limits["timeout_match"] else float("inf")
        seconds = min(self._limits["timeout_turn"], left / _MOVES_TO_SPARE_TIME_FOR) - _TO_REPLY
        cell = parse_cell(engine.choose(position, self._level, seconds, self._rng), SIZE)
        self._stones = stones | {cell: _OWN}
        return f"{cell.column},{cell.row}"


def _with(stones: dict[Cell, int], column: int, row: int, owner: int) -> dict[Cell, int]:
    if max(column, row) >= SIZE or Cell(row, column) in stones:
        raise ValueError(f"{column},{row} is taken or off the board")
    if owner not in (_OWN, _ENEMY):
        raise ValueError("a stone is 1 for mine or 2 for the opponent's; the continuous game is not supported")
    return stones | {Cell(row, column): owner}
