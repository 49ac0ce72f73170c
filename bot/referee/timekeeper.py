"""The timekeeper. Deadlines live in the database, so they survive a restart."""

import logging
from collections.abc import Awaitable, Callable

from bot.clock import Clock
from bot.match.actions import CheckDeadline
from bot.referee import referee
from bot.storage import downtime, matches
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.downtime import Share

logger = logging.getLogger(__name__)

TICK_SECONDS = 5
MOST_IN_A_TICK = 500


async def keep_time(
    database: Database,
    clock: Clock,
    receiving: Callable[[], Awaitable[list[Share]]],
    tidy: Callable[[Transaction], None],
) -> None:
    """`receiving` tells whose moves this worker can take just now. `tidy` is run at every tick."""
    while True:
        await clock.sleep(TICK_SECONDS)
        try:
            await database.run(downtime.discount, await receiving())
            await database.run(tidy)
            for match_id in await database.run(matches.past_deadline, MOST_IN_A_TICK):
                await _attend(database, match_id)
        except StorageError as error:
            logger.warning("Deadlines must wait for the database: %s", error)
        except Exception:
            logger.exception("The timekeeper failed, and will try again")


async def _attend(database: Database, match_id: int) -> None:
    try:
        await database.run(_expire, match_id)
    except StorageError:
        raise
    except Exception:
        logger.exception("The deadline of match %d could not be met", match_id)


def _expire(tx: Transaction, match_id: int) -> None:
    referee.act(tx, matches.get(tx, match_id), CheckDeadline())
