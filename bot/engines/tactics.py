"""The searches behind tactics: the verdict on a player's move, and finding the chances missed in a reviewed game."""

from dataclasses import dataclass
from typing import Any

from bot.engines.jobs import PAUSE_SECONDS, BackgroundJob
from bot.games.contract import Seat
from bot.games.registry import GAMES
from bot.games.tactics import Finding, Problem, Verdict
from bot.match.model import Match
from bot.match.tactics import mode_of
from bot.referee import history, referee
from bot.referee import tactics as tactics_referee
from bot.storage import matches, tactics
from bot.storage.database import Transaction

MISSED_A_GAME = 3
"""For each player. The latest are kept."""


@dataclass(frozen=True)
class Attempt:
    """A move that waits for its verdict."""

    match: Match
    state: Any
    """Before the move."""

    @classmethod
    def of(cls, tx: Transaction, match: Match) -> "Attempt":
        return cls(match, referee.state_of(tx, match, mode_of(match).asked))

    def known_verdict(self) -> Verdict | None:
        """A move of the stored solution needs no search, unless a line that was cut short stops there."""
        mode = mode_of(self.match)
        if mode.tried != mode.solution[0]:
            return None
        if mode.problem.solution == (mode.tried,):
            return Verdict(Finding.SOLVES)
        return Verdict(Finding.RIGHT, mode.solution[1:]) if len(mode.solution) > 2 else None

    def judge(self) -> Verdict:
        mode = mode_of(self.match)
        return GAMES[self.match.game].tactics.judge(self.state, mode.tried or "", mode.problem.goal)

    def answer(self, tx: Transaction, verdict: Verdict) -> None:
        """Dropped if the player has left the tactic meanwhile."""
        match = matches.get(tx, self.match.id)
        if match.head == self.match.head and match.computer_due:
            tactics_referee.carry_out(tx, match, verdict)


def ask_for_search(tx: Transaction, match: Match) -> None:
    if GAMES[match.game].has_tactics:
        tactics.ask_for_search(tx, match)
        tx.wake(MissedChances.name, [match.id])


class MissedChances(BackgroundJob):
    name = "search for tactics"

    def _wanted_for(self, tx: Transaction) -> list[int]:
        return tactics.unsearched(tx)

    async def _do(self, match_id: int) -> None:
        match, line = await self._database.run(_played, match_id)
        found: dict[Seat, list[Problem]] = {seat: [] for seat, held in enumerate(match.seats) if held.player}
        for made, (seat, move) in reversed(list(enumerate(line.moves))):
            if seat not in found or len(found[seat]) == MISSED_A_GAME:
                continue
            if self._busy():
                await self._clock.sleep(PAUSE_SECONDS)
            problem = await self._think(match.game, line.game.tactics.missed, line.state(made), move)
            # One chance may be missed on several moves running.
            if problem and all(problem.solution[0] != later.solution[0] for later in found[seat]):
                found[seat].append(problem)
        await self._database.run(_store, match, found)


def _played(tx: Transaction, match_id: int) -> tuple[Match, history.Line]:
    match = matches.get_unlocked(tx, match_id)
    return match, history.line(tx, match)


def _store(tx: Transaction, match: Match, found: dict[Seat, list[Problem]]) -> None:
    """Nothing is kept for a player whose data has been deleted meanwhile."""
    for player_id in sorted(player.id for player in match.players):
        tx.lock("rating", player_id)
    waiting = tactics.note_searched(tx, match.id)
    for seat, problems in found.items():
        if (player := match.seats[seat].player) and player.id in waiting:
            for problem in problems:
                tactics.add_missed(tx, player, match.game, problem)
