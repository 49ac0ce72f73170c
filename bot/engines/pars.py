"""Works out each puzzle's par, and only while the bot has time to spare."""

from typing import Any

from bot.engines.jobs import PAUSE_SECONDS, BackgroundJob
from bot.games.contract import Move
from bot.games.registry import GAMES
from bot.match.actions import SetPar
from bot.match.model import Match
from bot.referee import referee
from bot.storage import boards, dailies, matches
from bot.storage.database import Transaction


class Pars(BackgroundJob):
    name = referee.PAR_DUE

    def _wanted_for(self, tx: Transaction) -> list[int]:
        return matches.without_par(tx)

    async def _do(self, match_id: int) -> None:
        while self._busy():
            await self._clock.sleep(PAUSE_SECONDS)
        match, deal = await self._database.run(_dealt, match_id)
        solution = tuple(await self._think(match.game, GAMES[match.game].engine.par, deal))
        await self._database.run(_store, match_id, solution)


def _dealt(tx: Transaction, match_id: int) -> tuple[Match, Any]:
    match = matches.get_unlocked(tx, match_id)
    return match, GAMES[match.game].rules.view(referee.state_of(tx, match, match.history.start), 0)


def _store(tx: Transaction, match_id: int, solution: tuple[Move, ...]) -> None:
    """A live board shows its par from its next drawing on. A finished one has no next, so it is redrawn."""
    for half in filter(None, (match := matches.get(tx, match_id), referee.twin_of(tx, match))):
        referee.act(tx, half, SetPar(solution))
        if half.result:
            boards.redraw_match(tx, half.id)
    if match.daily:
        dailies.save_par(tx, dailies.puzzle_of(match), solution)
