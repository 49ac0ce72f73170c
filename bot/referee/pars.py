"""Works out each puzzle's par, and only while the bot has time to spare."""

from dataclasses import replace
from typing import Any

from bot.games.contract import Move
from bot.games.registry import GAMES
from bot.referee import log
from bot.referee.chores import PAUSE_SECONDS, Chore
from bot.storage import boards, dailies, matches
from bot.storage.database import Transaction
from bot.storage.models import Match, Status


class Pars(Chore):
    name = "par"

    def _wanted_for(self, tx: Transaction) -> list[int]:
        return matches.without_par(tx)

    async def _do(self, match_id: int) -> None:
        if self._busy():
            await self._clock.sleep(PAUSE_SECONDS)
            return
        match, deal = await self._database.run(_dealt, match_id)
        solution = tuple(await self._think(match.game, GAMES[match.game].engine.par, deal))
        await self._database.run(_store, match_id, solution)


def _dealt(tx: Transaction, match_id: int) -> tuple[Match, Any]:
    match = matches.glance(tx, match_id)
    return match, GAMES[match.game].rules.view(log.deal_of(tx, match), 0)


def _store(tx: Transaction, match_id: int, solution: tuple[Move, ...]) -> None:
    """A live board shows its par from its next drawing on. A finished one has no next, so it gets one."""
    for half in filter(None, (match := matches.get(tx, match_id), log.twin_of(tx, match))):
        untouched = half.status is Status.LIVE and half.head.sequence == half.deal and not half.hint_wanted
        matches.save(tx, replace(half, par=solution, advice=solution if untouched else half.advice))
        if half.result:
            boards.change_all(tx, half.id)
    if match.day is not None:
        dailies.save_par(tx, dailies.puzzle_of(match), solution)
