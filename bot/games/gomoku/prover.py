"""Proving what a Gomoku move does, within a budget of nodes. Importing this compiles the search."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from bot.games.gomoku import forcing
from bot.games.gomoku.forcing import FAILED, UNKNOWN, WON
from bot.games.tactics import Finding, Goal

_DEPTHS = (0, 1, 2, 3, 4, 5, 7, 10, 40)
"""In threats. The shallow ones find the shortest win, and the last shows quickest that there is none."""
_TABLE_BITS = 16
_LOOKS = (300, 2000, 15_000, None)
"""In nodes. Each of several moves gets a short look before any gets a longer, so that none uses up the budget."""


class Proof(NamedTuple):
    result: int
    """For the attacker."""
    moves: tuple[int, ...] = ()
    """How the side to move begins."""
    threats: int = 0
    """How many a win takes."""


class Prover:
    """A board that moves are tried on. Cells are numbered in reading order, and black has the first stone."""

    def __init__(self, stones: Sequence[int], nodes: int) -> None:
        self.turn = len(stones) % 2
        self.nodes_left = nodes
        self._work = np.zeros(1, forcing.WORK)[0]
        self._table = np.zeros(1 << _TABLE_BITS, forcing.ENTRY)
        for number, cell in enumerate(stones):
            forcing.put(self._work, cell, number % 2, 1)

    @contextmanager
    def after(self, cell: int | None) -> Iterator[None]:
        """With a move made, or with None a pass."""
        side, self.turn = self.turn, 1 - self.turn
        if cell is not None:
            forcing.put(self._work, cell, side, 1)
        try:
            yield
        finally:
            self.turn = side
            if cell is not None:
                forcing.put(self._work, cell, side, -1)

    def gaps(self, side: int, stones: int) -> list[int]:
        """The free cells of the lines of five that hold so many of the side's stones, and no enemy."""
        return self._listed(forcing.list_gaps(self._work, side, stones, 0))

    def busy_cells(self) -> list[int]:
        return self._listed(forcing.list_busy(self._work))

    def free_cells(self) -> list[int]:
        return list(dict.fromkeys([*self.busy_cells(), *np.flatnonzero(self._work["taken"] == 0).tolist()]))

    def attack(self, nodes: int | None = None) -> Proof:
        """The shortest win by threats for the side to move."""
        work, result, depth = self._work, UNKNOWN, 0
        most = min(self.nodes_left, nodes or self.nodes_left)
        work["nodes"], work["most_nodes"] = 0, most
        for depth in _DEPTHS:
            result = forcing.prove(work, self._table, self.turn, self.turn, depth, 0)
            if result != UNKNOWN or work["nodes"] > most:
                break
        self.nodes_left -= int(work["nodes"])
        return Proof(WON, (int(work["best"]),), depth) if result == WON else Proof(result)

    def defend(self) -> Proof:
        """The best answer of the side to move, which has no five to make: one that holds, or else holds out longest."""
        attacker, fours = 1 - self.turn, self.gaps(self.turn, 3)
        proofs: dict[int, Proof] = {}
        replies = self._replies()
        for nodes in _LOOKS:
            for reply in replies:
                if self.nodes_left <= 0:
                    return Proof(UNKNOWN)
                with self.after(reply):
                    proofs[reply] = self.attack(nodes)
                if proofs[reply].result == FAILED and reply not in fours:
                    return Proof(FAILED, (reply,))
            replies = [reply for reply in replies if proofs[reply].result == UNKNOWN]
        if replies:
            return Proof(UNKNOWN)
        for four in (reply for reply, proof in proofs.items() if proof.result == FAILED):
            # A four breaks the run of threats, but is no defence if the win is still there once it is blocked.
            with self.after(four):
                block, *others = self.gaps(1 - attacker, 4)
                with self.after(block):
                    later = Proof(FAILED) if others else self.defend()
            if later.result != WON:
                return Proof(later.result, (four, block, *later.moves))
        losing = [reply for reply, proof in proofs.items() if proof.result == WON]
        if not losing:
            return Proof(UNKNOWN)
        return Proof(WON, (max(losing, key=lambda reply: (proofs[reply].threats, reply not in fours)),))

    def hold(self) -> tuple[int, ...]:
        """A defence for the side to move, after which the opponent has no win that can be found; or else nothing."""
        fours = self.gaps(self.turn, 3)
        for cell in self.gaps(1 - self.turn, 4) or sorted(self.free_cells(), key=fours.__contains__):
            if not self.judge(cell, Goal.HOLD)[0].is_wrong:
                return (cell,)
        return ()

    def judge(self, cell: int, goal: Goal) -> tuple[Finding, tuple[int, ...]]:
        """What a move does, and the first moves of the best answer to it. Only a proof makes it wrong."""
        player = self.turn
        if cell in self.gaps(player, 4):
            return Finding.SOLVES, ()
        with self.after(cell):
            fives = self.gaps(player, 4)
            counter = self.attack(self.nodes_left // 2 + 1)
            if counter.result == WON:
                return Finding.LOSES, ()
            if goal is Goal.WIN:
                result, answer, _threats = self.defend()
                return {WON: Finding.RIGHT, FAILED: Finding.LETS_GO, UNKNOWN: Finding.UNCLEAR}[result], answer
            if len(fives) != 1:
                return Finding.SOLVES, ()
            # A four only puts off the question.
            with self.after(fives[0]):
                if defence := self.hold():
                    return Finding.RIGHT if self.nodes_left > 0 else Finding.UNCLEAR, (fives[0], *defence)
                return Finding.LOSES, (fives[0], *(self.gaps(1 - player, 4) or self._quiet_cells())[:1])

    def winning_line(self, first: Sequence[int] = ()) -> list[int]:
        """After the moves `first`, the win of the side to move against the best defence, as far as the nodes last."""
        if first:
            with self.after(first[0]):
                return [first[0], *self.winning_line(first[1:])]
        if fives := self.gaps(self.turn, 4):
            return fives[:1]
        if not (attack := self.attack().moves):
            return []
        with self.after(attack[0]):
            defence = self.defend()
            return [*attack, *(self.winning_line(defence.moves) if defence.result == WON else ())]

    def _replies(self) -> list[int]:
        """The moves that do not lose at once. If all do, the natural one."""
        attacker = 1 - self.turn
        if fives := self.gaps(attacker, 4):
            return fives[:1]
        count = forcing.list_defences(self._work, attacker, 0)
        if count == forcing.NO_THREAT:
            return self.free_cells()
        defences = self._listed(count)
        with self.after(None):
            return list(dict.fromkeys([*defences, *self.attack().moves]))

    def _quiet_cells(self) -> list[int]:
        fours = self.gaps(self.turn, 3)
        return [cell for cell in self.free_cells() if cell not in fours]

    def _listed(self, count: int) -> list[int]:
        return list(self._work["moves"][0, :count].tolist())
