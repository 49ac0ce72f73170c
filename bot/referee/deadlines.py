"""The timekeeper. Deadlines live in the database, so they survive a restart."""

import logging
from collections.abc import Awaitable, Callable, Mapping

from bot.clock import Clock
from bot.referee import challenges, waiting
from bot.storage import budgets, downtime, matches, tombstones
from bot.storage.database import Database, StorageError, Transaction
from bot.storage.models import Status

logger = logging.getLogger(__name__)

TICK_SECONDS = 5
MOST_IN_A_TICK = 500


async def keep_time(database: Database, clock: Clock, connected: Mapping[str, Callable[[], Awaitable[bool]]]) -> None:
    """`connected` tells, for each platform, whether its players can reach us."""
    while True:
        began = clock.monotonic()
        await clock.sleep(TICK_SECONDS)
        try:
            if down := [name for name, is_connected in connected.items() if not await is_connected()]:
                await database.run(downtime.discount_outage, down, clock.monotonic() - began)
            await database.run(downtime.discount)
            await database.run(tombstones.delete_expired)
            if database.shared:
                await database.run(budgets.forget_idle)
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
    match = matches.get(tx, match_id)
    if match.wake_at is None or match.wake_at > tx.now:
        return
    if match.status is Status.CHALLENGE:
        challenges.lapse(tx, match)
    else:
        waiting.move_on(tx, match)
