"""The timekeeper. Deadlines live in the database, so they survive a restart."""

import logging

from bot.clock import Clock
from bot.referee import challenges, waiting
from bot.storage import matches
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.models import Status

logger = logging.getLogger(__name__)

TICK_SECONDS = 5
MOST_IN_A_TICK = 500


async def keep_time(database: Database, clock: Clock) -> None:
    while True:
        await clock.sleep(TICK_SECONDS)
        try:
            await database.run(matches.mark_running)
            for match_id in await database.run(matches.past_deadline, MOST_IN_A_TICK):
                await database.run(_expire, match_id)
        except StorageError as error:
            logger.warning("Deadlines must wait for the database: %s", error)


def _expire(tx: Transaction, match_id: int) -> None:
    match = matches.get(tx, match_id)
    if match.wake_at is None or match.wake_at > tx.now:
        return
    if match.status is Status.CHALLENGE:
        challenges.lapse(tx, match)
    else:
        waiting.move_on(tx, match)
