"""Who was paired with whom, and how it went."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

WIN, DRAW, LOSS = 2, 1, 0
"""A Swiss or a league shows half of these."""


class Format(StrEnum):
    ARENA = "arena"
    SWISS = "swiss"
    LEAGUE = "league"


class Verdict(StrEnum):
    """How a pairing ended."""

    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    FIRST_BY_FORFEIT = "first_by_forfeit"
    SECOND_BY_FORFEIT = "second_by_forfeit"
    BOTH_ABSENT = "both_absent"
    BYE = "bye"
    VOID = "void"
    """It counts for nobody."""


SCORES = {
    Verdict.FIRST: (WIN, LOSS),
    Verdict.SECOND: (LOSS, WIN),
    Verdict.DRAW: (DRAW, DRAW),
    Verdict.FIRST_BY_FORFEIT: (WIN, LOSS),
    Verdict.SECOND_BY_FORFEIT: (LOSS, WIN),
    Verdict.BOTH_ABSENT: (LOSS, LOSS),
}
"""For the first player and the second."""


class Pairing(NamedTuple):
    """Two players, by id. The first moves first, and for a bye there is no second."""

    first: int
    second: int | None
    round: int = 0
    verdict: Verdict | None = None
    """None while it is being played."""
    id: int = 0
    match_id: int | None = None
    """In a duel, the first player's half. None until the game has been started, and if it never is."""
    corrected: bool = False

    @property
    def players(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


@dataclass
class Past:
    """What the pairing rules need to know of one player."""

    opponents: list[int] = field(default_factory=list)
    sides: list[int] = field(default_factory=list)
    """For each opponent: 1 if the player moved first, and -1 if second."""
    byes: int = 0

    @property
    def balance(self) -> int:
        return sum(self.sides)


def pasts_of(players: Iterable[int], pairings: Iterable[Pairing]) -> dict[int, Past]:
    pasts = {player: Past() for player in players}
    for pairing in pairings:
        first, second = pairing.first, pairing.second
        if second is None:
            pasts.setdefault(first, Past()).byes += 1
            continue
        for player, opponent, side in ((first, second, 1), (second, first, -1)):
            if past := pasts.get(player):
                past.opponents.append(opponent)
                past.sides.append(side)
    return pasts


def forfeit(first_absent: bool, second_absent: bool) -> Verdict:
    """The verdict when one of the two, or both, did not play."""
    if first_absent and second_absent:
        return Verdict.BOTH_ABSENT
    return Verdict.SECOND_BY_FORFEIT if first_absent else Verdict.FIRST_BY_FORFEIT
