"""Reversi for other people's tools: GTP, as GRhino speaks it, and positions in OBF."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from inspect import signature
from random import Random

from bot.errors import Refusal
from bot.games.cells import all_cells, parse_cell
from bot.games.contract import IllegalMoveError, Options
from bot.games.reversi import engine, rules
from bot.games.reversi.rules import BLACK, SIZE, WHITE, Position

_COLOURS = {"b": BLACK, "black": BLACK, "w": WHITE, "white": WHITE}
_MARKS = {"X": BLACK, "*": BLACK, "B": BLACK, "O": WHITE, "W": WHITE, "-": None, ".": None}
_START = rules.start(Options(SIZE), Random())


def solve(line: str, rng: Random) -> str:
    """64 cells and the side to move give `move score nodes`. Whatever follows a `;`, `%` or `#` is ignored."""
    marks = "".join(re.split("[;%#]", line)[0].upper().split())
    if stray := next((mark for mark in marks if mark not in _MARKS), None):
        raise ValueError(f"{stray!r} is not a cell; cells are X, O and -")
    if len(marks) != SIZE**2 + 1 or _MARKS[marks[-1]] is None:
        raise ValueError(f"expected 64 cells and then X or O for the side to move, but found {len(marks)} marks")
    black, white = (sum(1 << n for n, mark in enumerate(marks[:-1]) if _MARKS[mark] == side) for side in (BLACK, WHITE))
    mover = BLACK if _MARKS[marks[-1]] == BLACK else WHITE
    position = Position((black, white), mover)

    from bot.games.reversi import player

    if rules.legal_cells(position):
        verdict = player.solve(position)
        return f"{verdict.cell} {int(verdict.score):+d} {verdict.nodes}"
    if rules.legal_cells(passed := replace(position, turn=1 - mover)):
        verdict = player.solve(passed)
        return f"pass {-int(verdict.score):+d} {verdict.nodes}"
    return f"end {_margin(position) * (1 if mover == BLACK else -1):+d} 0"


def speak(lines: Iterable[str], level: int, seconds: float, rng: Random) -> Iterator[str]:
    session = _Gtp(level, seconds, rng)
    for line in lines:
        words = line.partition("#")[0].lower().split()
        number = words.pop(0) if words and words[0].isascii() and words[0].isdigit() else ""
        if not words:
            continue
        try:
            yield f"={number} {session.run(words[0], words[1:]) or ''}".rstrip() + "\n"
        except _Failure as failure:
            yield f"?{number} {failure}\n"
        if words[0] == "quit":
            return


def _margin(position: Position) -> int:
    """Black's lead at the end, with the empty cells going to the winner."""
    black, white = position.counts
    empty = SIZE**2 - black - white
    return black - white + (empty if black > white else -empty if white > black else 0)


class _Failure(Exception):
    pass


class _Gtp:
    """The rules pass by themselves, so a `pass` is checked and changes nothing, and leaving it out is fine too."""

    def __init__(self, level: int, seconds: float, rng: Random) -> None:
        self._level, self._seconds, self._rng = level, seconds, rng
        self._history = [_START]
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "Tabletap",
            "version": lambda: f"level {level}",
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": lambda: None,
            "boardsize": self._boardsize,
            "clear_board": self._clear,
            "komi": lambda komi: None,
            "play": self._play,
            "genmove": self._genmove,
            "reg_genmove": self._suggest,
            "undo": self._undo,
            # The time for a move is set on the command line.
            "time_settings": lambda main, period, stones: None,
            "time_left": lambda colour, left, stones: None,
            "final_score": self._final_score,
            "showboard": self._showboard,
            "set_game": self._set_game,
            "list_games": lambda: "Othello",
        }

    def run(self, name: str, arguments: list[str]) -> str | None:
        if name not in self._commands:
            raise _Failure("unknown command")
        try:
            signature(self._commands[name]).bind(*arguments)
        except TypeError:
            raise _Failure("syntax error") from None
        return self._commands[name](*arguments)

    def _boardsize(self, size: str) -> None:
        if size != str(SIZE):
            raise _Failure("unacceptable size")
        self._clear()

    def _set_game(self, name: str) -> None:
        if name not in ("othello", "reversi"):
            raise _Failure("unsupported game")

    def _clear(self) -> None:
        self._history = [_START]

    def _must_pass(self, colour: str) -> bool:
        """Raises if the colour has a move but it is not its turn."""
        if colour not in _COLOURS:
            raise _Failure("syntax error")
        position = self._history[-1]
        if position.turn != _COLOURS[colour] and rules.openings(*position.sides(_COLOURS[colour])):
            raise _Failure("illegal move")
        return position.turn != _COLOURS[colour]

    def _play(self, colour: str, move: str) -> None:
        if self._must_pass(colour) != (move == "pass"):
            raise _Failure("illegal move")
        position = self._history[-1]
        try:
            self._history.append(
                position if move == "pass" else rules.place(position, _COLOURS[colour], parse_cell(move, SIZE))
            )
        except Refusal as refusal:
            raise _Failure("illegal move" if isinstance(refusal, IllegalMoveError) else "syntax error") from None

    def _suggest(self, colour: str) -> str:
        if self._must_pass(colour):
            return "pass"
        return engine.choose(self._history[-1], self._level, self._seconds, self._rng).upper()

    def _genmove(self, colour: str) -> str:
        move = self._suggest(colour)
        self._play(colour, move.lower())
        return move

    def _undo(self) -> None:
        if len(self._history) == 1:
            raise _Failure("cannot undo")
        self._history.pop()

    def _final_score(self) -> str:
        if self._history[-1].turn is not None:
            raise _Failure("cannot score")
        margin = _margin(self._history[-1])
        return f"{'B' if margin > 0 else 'W'}+{abs(margin)}" if margin else "0"

    def _showboard(self) -> str:
        position = self._history[-1]
        marks = [{BLACK: "X", WHITE: "O", None: "."}[rules.piece(position, cell)] for cell in all_cells(SIZE)]
        rows = (f"  {row + 1} {' '.join(marks[row * SIZE : (row + 1) * SIZE])}" for row in range(SIZE))
        turn = {BLACK: "Next move: Black", WHITE: "Next move: White", None: "Game over"}[position.turn]
        return "\n".join([turn, "    a b c d e f g h", *rows])
