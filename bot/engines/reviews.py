"""Works out the reviews that have been asked for."""

import time
from typing import Any

from bot.engines import analysis, tactics
from bot.engines.jobs import PAUSE_SECONDS, BackgroundJob
from bot.games.contract import Judgement
from bot.games.registry import GAMES, AnyGame
from bot.match.model import Match, Player
from bot.referee import history
from bot.storage import boards, matches, reviews
from bot.storage.database import Transaction
from bot.storage.models.club import Review
from bot.storage.models.messages import Purpose

SECONDS_A_REVIEW = 7.0
"""If every move is searched twice. Most are searched once."""
LONGEST_SEARCH = 0.15
_STARVED_TRIES, _MOST_STRETCH = 3, 16


def ask(tx: Transaction, match: Match, asker: Player) -> None:
    """A puzzle's review is its par, which is worked out unasked."""
    if GAMES[match.game].reviewed:
        reviews.ask(tx, match, asker)
        tx.wake(Reviews.name, [match.id])


class Reviews(BackgroundJob):
    name = "review"

    def _wanted_for(self, tx: Transaction) -> list[int]:
        return reviews.wanted(tx)

    async def _do(self, match_id: int) -> None:
        line = await self._database.run(lambda tx: history.line(tx, matches.get_unlocked(tx, match_id)))
        seconds = min(LONGEST_SEARCH, SECONDS_A_REVIEW / (2 * len(line.positions)))

        async def judge(view: Any, effort: int) -> Judgement:
            # One pause for each search, so that a bot which is never idle still finishes.
            if self._busy():
                await self._clock.sleep(PAUSE_SECONDS)
            return await self._think(line.game.name, judge_in_full, line.game, view, seconds * effort)

        await self._database.run(_store, match_id, await analysis.review(line, judge))


def judge_in_full(game: AnyGame, view: Any, seconds: float) -> Judgement:
    """Search for about so many seconds of the processor's time, however much else the machine has to do.

    An engine stops by the wall's clock, so a search that was starved of the processor is made again with more time.
    """
    allowed = seconds
    for _ in range(_STARVED_TRIES):
        began, had = time.monotonic(), time.thread_time()
        found = game.engine.judge(view, allowed)
        spent = time.thread_time() - had
        if time.monotonic() - began < allowed or spent >= seconds / 2 or found.chance in (0, 1):
            break
        allowed = min(allowed * seconds / max(spent, 1e-6), seconds * _MOST_STRETCH)
    return found


def _store(tx: Transaction, match_id: int, review: Review) -> None:
    matches.lock(tx, match_id)
    reviews.save(tx, match_id, review)
    tactics.ask_for_search(tx, matches.get(tx, match_id))
    for board in boards.of_match(tx, match_id, purpose=Purpose.REVIEW):
        boards.redraw(tx, board)
    boards.redraw_on_the_web(tx, match_id)
