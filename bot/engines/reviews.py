"""Works out the reviews that have been asked for."""

from typing import Any

from bot.engines import analysis
from bot.engines.jobs import PAUSE_SECONDS, BackgroundJob
from bot.games.contract import Judgement
from bot.games.registry import GAMES
from bot.match.model import Match, Player
from bot.referee import history
from bot.storage import boards, matches, reviews
from bot.storage.database import Transaction
from bot.storage.models.club import Review
from bot.storage.models.messages import Purpose

SECONDS_A_REVIEW = 7.0
"""If every move is searched twice. Most are searched once."""
LONGEST_SEARCH = 0.15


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

        async def judge(view: Any) -> Judgement:
            # One pause for each search, so that a bot which is never idle still finishes.
            if self._busy():
                await self._clock.sleep(PAUSE_SECONDS)
            return await self._think(line.game.name, line.game.engine.judge, view, seconds)

        await self._database.run(_store, match_id, await analysis.review(line, judge))


def _store(tx: Transaction, match_id: int, review: Review) -> None:
    matches.lock(tx, match_id)
    reviews.save(tx, match_id, review)
    for board in boards.of_match(tx, match_id, purpose=Purpose.REVIEW):
        boards.redraw(tx, board)
    boards.redraw_on_the_web(tx, match_id)
