"""Works out each puzzle's par in the background, one at a time, and only while the bot has time to spare."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.clock import Clock
from bot.games.contract import Move
from bot.games.registry import GAMES
from bot.referee import log
from bot.referee.engines import Engines, background_threads
from bot.storage import boards, matches
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.models import Match, Status
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 1.0


class Pars:
    def __init__(
        self, database: Database, engines: Engines, busy: Callable[[], bool], clock: Clock, tasks: Tasks
    ) -> None:
        self._database = database
        self._engines = engines
        self._busy = busy
        self._clock = clock
        self._tasks = tasks
        self._thread = background_threads(1)
        self._wanted = False
        self._worker: asyncio.Task[None] | None = None
        database.listeners.append(self._committed)

    def wake(self, *_: object) -> None:
        self._wanted = True
        if self._worker is None or self._worker.done():
            self._worker = self._tasks.spawn(self._work())

    def stop(self) -> None:
        self._database.listeners.remove(self._committed)
        if self._worker:
            self._worker.cancel()
        self._thread.shutdown(wait=False)

    def _committed(self, tx: Transaction) -> None:
        if tx.par_wanted:
            self.wake()

    async def _work(self) -> None:
        while self._wanted:
            if self._busy():
                await self._clock.sleep(PAUSE_SECONDS)
                continue
            self._wanted = False
            try:
                async with self._database.claim("pars") as ours:
                    if ours and (found := await self._database.run(_newest_without_par)):
                        self._wanted = True
                        await self._database.run(_store, found[0].id, await self._solve(*found))
            except StorageError:
                self._wanted = True
                await self._clock.sleep(PAUSE_SECONDS)

    async def _solve(self, match: Match, deal: Any) -> tuple[Move, ...]:
        while not self._engines.ready[match.game].is_set():
            await self._clock.sleep(PAUSE_SECONDS)
        try:
            return tuple(
                await asyncio.get_running_loop().run_in_executor(self._thread, GAMES[match.game].engine.par, deal)
            )
        except Exception:
            logger.exception("Match %d will have no par", match.id)
            return ()


def outstanding_pars(tx: Transaction) -> list[tuple[int, int]]:
    """For the sweep: the next match to be given a par, if there is one."""
    return [(match_id, 0)] if (match_id := matches.newest_without_par(tx)) else []


def _newest_without_par(tx: Transaction) -> tuple[Match, Any] | None:
    if match_id := matches.newest_without_par(tx):
        match = matches.glance(tx, match_id)
        return match, GAMES[match.game].rules.view(log.deal_of(tx, match), 0)
    return None


def _store(tx: Transaction, match_id: int, solution: tuple[Move, ...]) -> None:
    """A live board shows its par from its next drawing on. A finished one has no next, so it gets one."""
    for half in filter(None, (match := matches.get(tx, match_id), log.twin_of(tx, match))):
        untouched = half.status is Status.LIVE and half.head.sequence == half.deal and not half.hint_wanted
        matches.save(tx, replace(half, par=solution, advice=solution if untouched else half.advice))
        if half.result:
            boards.change_all(tx, half.id)
