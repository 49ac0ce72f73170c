"""Engines as processes, each behind its game's standard protocol."""

import shlex
import subprocess
from collections.abc import Sequence

from bot.games.contract import Move, Seat

History = Sequence[tuple[Seat, Move]]


class Process:
    def __init__(self, command: str) -> None:
        self._command = command
        self._process = subprocess.Popen(shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(self, text: str) -> None:
        print(text, file=self._process.stdin, flush=True)

    def line(self) -> str:
        assert self._process.stdout is not None
        line: str = self._process.stdout.readline()
        if not line:
            raise EOFError(f"{self._command} has stopped")
        return line.strip()

    def close(self) -> None:
        self._process.kill()
        self._process.communicate()


class GtpPlayer(Process):
    """Passes are left out, as GRhino expects."""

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
