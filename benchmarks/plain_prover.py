"""A second Gomoku prover, in plain Python, to check the compiled one. It takes that one's advice but never its word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from bot.games.gomoku.prover import Prover

CELLS = range(15 * 15)
LINES = [
    [15 * (row + down * step) + column + right * step for step in range(5)]
    for row in range(15)
    for column in range(15)
    for down, right in ((0, 1), (1, 0), (1, 1), (1, -1))
    if row + 4 * down < 15 and 0 <= column + 4 * right < 15
]
THROUGH = [[number for number, line in enumerate(LINES) if cell in line] for cell in CELLS]
ADVICE_NODES = 10**6


class Board:
    def __init__(self, stones: Sequence[int]) -> None:
        self.stones: dict[int, int] = {}
        self._counts = [[0, 0] for _line in LINES]
        self._lines: dict[tuple[int, ...], set[int]] = {
            (black, white): set() for black in range(6) for white in range(6)
        }
        self._adviser = Prover(stones, 0)
        self._lost: set[frozenset[tuple[int, int]]] = set()
        for cell in stones:
            self._count(cell, self.turn, 1)
            self.stones[cell] = self.turn

    @property
    def turn(self) -> int:
        return len(self.stones) % 2

    def free(self) -> list[int]:
        return [cell for cell in CELLS if cell not in self.stones]

    @contextmanager
    def after(self, cell: int) -> Iterator[None]:
        assert cell not in self.stones
        side = self.stones[cell] = self.turn
        self._count(cell, side, 1)
        with self._adviser.after(cell):
            yield
        self._count(cell, side, -1)
        del self.stones[cell]

    def gaps(self, side: int, stones: int) -> set[int]:
        """The free cells of the lines of five that hold so many of the side's stones, and no others."""
        return {cell for gaps in self._gaps_by_line(side, stones) for cell in gaps}

    def wins(self, threats: int | None = None) -> bool:
        """Whether the side to move wins: by any run of so many threats, or with None, by the moves advised."""
        blocks = self.gaps(1 - self.turn, 4)
        if self.gaps(self.turn, 4) or (not blocks and self._has_three(self.turn)):
            return True
        if blocks:
            moves = list(blocks)
        elif threats is None:
            self._adviser.nodes_left = ADVICE_NODES
            moves = list(self._adviser.attack().moves)
        else:
            threats -= 1
            moves = list(self.gaps(self.turn, 3) | self.gaps(self.turn, 2)) if threats else []
        return any(self.wins_by(cell, threats) for cell in moves)

    def wins_by(self, cell: int, threats: int | None = None) -> bool:
        if cell in self.gaps(self.turn, 4):
            return True
        with self.after(cell):
            key = frozenset(self.stones.items())
            if key in self._lost or self._is_lost(threats):
                self._lost.add(key)
                return True
        return False

    def loses_by(self, cell: int, threats: int | None = None) -> bool:
        with self.after(cell):
            return self.wins(threats)

    def _is_lost(self, threats: int | None) -> bool:
        """Against a three, a move that neither touches a line of three nor makes a four changes nothing."""
        attacker = 1 - self.turn
        if self.gaps(self.turn, 4):
            return False
        replies = self.gaps(attacker, 4)
        if not replies and self._has_three(attacker):
            replies = self.gaps(attacker, 3) | self.gaps(self.turn, 3)
        if not replies and threats is None:
            replies = set(self.free())
        return bool(replies) and all(self.loses_by(cell, threats) for cell in replies)

    def _has_three(self, side: int) -> bool:
        """Whether one move would leave the side two cells on which to make five."""
        pairs = {frozenset(gaps) for gaps in self._gaps_by_line(side, 3)}
        return any(count > 1 for count in Counter(cell for pair in pairs for cell in pair).values())

    def _gaps_by_line(self, side: int, stones: int) -> Iterator[list[int]]:
        for line in self._lines[(0, stones) if side else (stones, 0)]:
            yield [cell for cell in LINES[line] if cell not in self.stones]

    def _count(self, cell: int, side: int, change: int) -> None:
        for line in THROUGH[cell]:
            counts = self._counts[line]
            self._lines[tuple(counts)].discard(line)
            counts[side] += change
            self._lines[tuple(counts)].add(line)
