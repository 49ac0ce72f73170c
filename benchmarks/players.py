"""Engines as processes, each behind its game's standard protocol."""

import os
import shlex
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from bot.games.cells import Cell, parse_cell
from bot.games.contract import Move, Seat
from bot.games.gomoku.rules import Rule

History = Sequence[tuple[Seat, Move]]
_RULE_FLAGS = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}


class Process:
    def __init__(self, command: str) -> None:
        self._command = command
        self._heard_at = 0.0
        self._process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(self, text: str) -> None:
        print(text, file=self._process.stdin, flush=True)

    def line(self) -> str:
        assert self._process.stdout is not None
        line: str = self._process.stdout.readline()
        if not line:
            raise EOFError(f"{self._command} has stopped")
        self._heard_at = time.monotonic()
        return line.strip()

    def rest(self, seconds: float) -> None:
        """Let so long pass since it last spoke."""
        time.sleep(max(0.0, self._heard_at + seconds - time.monotonic()))

    def processor_seconds(self) -> float:
        """How much processor time it has used. Only Linux tells, so elsewhere this is not a number."""
        try:
            fields = Path(f"/proc/{self._process.pid}/stat").read_text().rpartition(")")[2].split()
        except OSError:
            return float("nan")
        user, system = fields[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def close(self) -> None:
        """Its output is not drained: a wrapper script's children could hold that open for ever."""
        with self._process:
            self._process.kill()


class GtpPlayer(Process):
    """Passes are left out, as GRhino expects."""

    REST = 0.0

    def new_game(self) -> None:
        self._told = 0
        self._ask("boardsize 8")
        self._ask("clear_board")

    def move(self, history: History, seat: Seat) -> Move:
        for mover, move in history[self._told :]:
            self._ask(f"play {'bw'[mover]} {move}")
        self._told = len(history) + 1
        return self._ask(f"genmove {'bw'[seat]}").lower()

    def _ask(self, command: str) -> str:
        self.send(command)
        reply = " ".join(iter(self.line, ""))
        if not reply.startswith("="):
            raise ValueError(f"{self._command} answered {command!r} with {reply!r}")
        return reply[1:].strip()


class GomocupPlayer(Process):
    REST = 0.03
    """Some engines drop a command that comes within 20 ms of their move."""

    def __init__(self, command: str, seconds: float, rule: Rule) -> None:
        super().__init__(command)
        self._seconds, self._rule = seconds, rule
        self._started = False

    def new_game(self) -> None:
        self.rest(self.REST)
        self._ask("RESTART" if self._started else "START 15")
        self._started, self._playing = True, False
        limits = {"timeout_turn": round(1000 * self._seconds), "timeout_match": 10**8, "time_left": 10**8}
        for name, value in {**limits, "rule": _RULE_FLAGS[self._rule]}.items():
            self.send(f"INFO {name} {value}")

    def move(self, history: History, seat: Seat) -> Move:
        stones = [(parse_cell(move, 15), 1 if mover == seat else 2) for mover, move in history]
        rows = [f"{cell.column},{cell.row},{owner}" for cell, owner in stones]
        command = f"TURN {rows[-1].removesuffix(',2')}" if self._playing else "\n".join(["BOARD", *rows, "DONE"])
        self._playing = True
        column, row = map(int, self._ask(command).split(","))
        return str(Cell(row, column))

    def _ask(self, command: str) -> str:
        self.send(command)
        while not (reply := self.line()) or reply.startswith(("MESSAGE", "DEBUG")):
            pass
        if reply.startswith(("ERROR", "UNKNOWN")):
            raise ValueError(f"{self._command} answered {command!r} with {reply!r}")
        return reply
