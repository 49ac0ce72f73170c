"""Gomoku for other people's tools: the Gomocup protocol on 15×15, with Yixin-Board's additions.

A cell is `column,row`, from 0.
"""

import re
import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile, zip_longest
from random import Random

from bot.games.cells import Cell, parse_cell
from bot.games.gomoku import engine, rules
from bot.games.gomoku.rules import SIZE, Position, Rule
from bot.games.gomoku.swap2 import Step

_OWN, _ENEMY = 1, 2
_TO_REPLY = 0.025
"""Seconds of a turn that are kept back for everything but thinking."""
_MOVES_TO_SPARE_TIME_FOR = 15
_NO_LIMIT = 2**31 - 1
"""A larger time in milliseconds, or number of nodes, counts as this."""
_NODES_A_SECOND = 500_000
"""What Yixin-Board's levels assume. They limit only the nodes, and allow half an hour a turn."""
_RULES = {0: Rule.FREESTYLE, 1: Rule.STANDARD, 4: Rule.RENJU, 5: Rule.RENJU}
"""A sum of flags: 1 for exactly five, and 4 for Renju."""
_YIXINS_RULES = _RULES | {2: Rule.RENJU}
_WITH_ROWS = ("BOARD", "YXBOARD", "SWAP2BOARD")
_SWAP2_STEPS = {0: Step.PLACE_THREE, 3: Step.FIRST_CHOICE, 5: Step.LAST_CHOICE}


def speak(lines: Iterable[str], level: int, seconds: float, rng: Random) -> Iterator[str]:
    brain, remaining = _Brain(level, seconds, rng), iter(lines)
    for line in remaining:
        command, argument = [*line.split(maxsplit=1), "", ""][:2]
        command = command.upper()
        if command == "END":
            return
        try:
            stones = _read_board(remaining) if command in _WITH_ROWS else []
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
    numbers = re.split(r"\s*,\s*|\s+", text.strip())
    if len(numbers) != count or not all(number.isdecimal() for number in numbers):
        raise ValueError(f"expected {count} whole number(s), joined by commas, but got {text.strip()[:40]!r}")
    return [int(number) for number in numbers]


class _Brain:
    def __init__(self, level: int, seconds: float, rng: Random) -> None:
        self._level, self._seconds, self._rng = level, seconds, rng
        self._limits = dict.fromkeys(("timeout_match", "time_left", "max_node"), float("inf"))
        self._limits["timeout_turn"] = seconds
        self._stones: dict[Cell, int] = {}
        self._rule, self._rules = Rule.FREESTYLE, _RULES

    def run(self, command: str, argument: str, rows: list[str]) -> str | None:
        if command.startswith("YX"):
            self._rules = _YIXINS_RULES
        match command:
            case "START" | "RECTSTART":
                sides = _numbers(argument, 1 if command == "START" and not re.search(r"[\s,]", argument) else 2)
                if set(sides) != {SIZE}:
                    raise ValueError(f"only {SIZE}x{SIZE} is supported")
                return self.run("RESTART", "", [])
            case "RESTART":
                self._stones = {}
                return "OK"
            case "BEGIN":
                return self._move(self._stones)
            case "TURN":
                return self._move(_with(self._stones, *[*_numbers(argument, 2), _ENEMY]))
            case "BOARD":
                return self._move(_stones_in(_numbers(row, 3) for row in rows))
            case "SWAP2BOARD":
                return self._swap2(tuple(_stones_in([*_numbers(row, 2), _OWN] for row in rows)))
            case "YXBOARD":
                self._stones = _stones_in(_numbers(row, 3) for row in rows)
            case "YXSHOWFORBID":
                cells = self._position(self._stones).forbidden
                return f"FORBID {''.join(f'{cell.column:02}{cell.row:02}' for cell in cells)}."
            case "TAKEBACK":
                column, row_number = _numbers(argument, 2)
                if self._stones.pop(Cell(row_number, column), None) is None:
                    raise ValueError(f"there is no stone on {argument}")
                return "OK"
            case "INFO":
                self._note(*[*argument.lower().split(maxsplit=1), "", ""][:2])
            case "ABOUT":
                return f'name="Tabletap", version="level {self._level}"'
            case _ if command not in ("YXSHOWINFO", "YXHASHCLEAR", "YXSTOP"):
                return f"UNKNOWN {command[:40]}"
        return None

    def _note(self, key: str, value: str) -> None:
        if key == "rule":
            if (rule := self._rules.get(_numbers(value, 1)[0])) is None:
                raise ValueError("the rules are 0 for freestyle, 1 for exactly five and 4 for Renju")
            self._rule = rule
        elif key == "max_node" and value.startswith("-"):
            self._limits[key] = self._seconds  # It means until `yxstop`, which is not read while thinking.
        elif key in self._limits:
            number = 0 if value.startswith("-") else min(_numbers(value, 1)[0], _NO_LIMIT)
            self._limits[key] = (number or _NO_LIMIT) / _NODES_A_SECOND if key == "max_node" else number / 1000

    def _time_for_a_turn(self) -> float:
        # A match with a limit of 0 has no limit.
        left = self._limits["time_left"] if self._limits["timeout_match"] else float("inf")
        return min(
            min(self._limits["timeout_turn"], left / _MOVES_TO_SPARE_TIME_FOR) - _TO_REPLY, self._limits["max_node"]
        )

    def _position(self, stones: dict[Cell, int]) -> Position:
        """Black is whoever has more stones, or with equal numbers whoever is to move: the engine itself."""
        own, enemy = ([cell for cell, owner in stones.items() if owner == side] for side in (_OWN, _ENEMY))
        if abs(len(enemy) - len(own)) > 1:
            raise ValueError("it cannot be my turn with these stones")
        in_turn = zip_longest(own, enemy) if len(own) >= len(enemy) else zip_longest(enemy, own)
        return Position(tuple(filter(None, chain.from_iterable(in_turn))), self._rule)

    def _move(self, stones: dict[Cell, int]) -> str:
        position = self._position(stones)
        if 2 * list(stones.values()).count(_OWN) > len(stones) or len(stones) == SIZE**2:
            raise ValueError("it cannot be my turn with these stones")
        if any(position.would_win(cell, colour) for cell, colour in position.owners.items()):
            raise ValueError("the game is over: there is a winning row on the board")
        if not position.allowed:
            raise ValueError("every free cell is forbidden to black")
        cell = parse_cell(engine.choose(position, self._level, self._time_for_a_turn(), self._rng), SIZE)
        self._stones = stones | {cell: _OWN}
        return _written([cell])

    def _swap2(self, stones: tuple[Cell, ...]) -> str:
        """The stones that it places, with white's next move if it takes white; or `SWAP` if it takes black."""
        if len(stones) not in _SWAP2_STEPS:
            raise ValueError(f"Swap2 stops at 0, 3 or 5 stones, but got {len(stones)}")
        engine.warm_up()
        position, deadline = (
            Position(stones, self._rule, _SWAP2_STEPS[len(stones)]),
            time.monotonic() + self._time_for_a_turn(),
        )
        seat = position.mover
        while position.mover == seat:
            seconds = (deadline - time.monotonic()) / (3 if position.choices else 1)
            position = rules.apply(position, seat, engine.choose(position, self._level, seconds, self._rng), self._rng)
        # If it has left the choice to the other, `BOARD` will say whose the stones are.
        colour = rules.side_of(position, seat)
        self._stones = {cell: _OWN if owner == colour else _ENEMY for cell, owner in position.owners.items()}
        return _written(position.stones[len(stones) :]) or "SWAP"


def _written(cells: Iterable[Cell]) -> str:
    return " ".join(f"{cell.column},{cell.row}" for cell in cells)


def _stones_in(rows: Iterable[list[int]]) -> dict[Cell, int]:
    stones: dict[Cell, int] = {}
    for row in rows:
        stones = _with(stones, *row)
    return stones


def _with(stones: dict[Cell, int], column: int, row: int, owner: int) -> dict[Cell, int]:
    if max(column, row) >= SIZE or Cell(row, column) in stones:
        raise ValueError(f"{column},{row} is taken or off the board")
    if owner not in (_OWN, _ENEMY):
        raise ValueError("a stone is 1 for mine or 2 for the opponent's; the continuous game is not supported")
    return stones | {Cell(row, column): owner}
