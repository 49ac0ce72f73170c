"""The timekeeper. Deadlines live in the database, so they survive a restart."""

import asyncio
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
QUICK_TICK_SECONDS = 0.5
"""While any game with a clock is in play."""
MOST_IN_A_TICK = 500


async def keep_time(
    database: Database,
    clock: Clock,
    receiving: Callable[[bool], Awaitable[list[Share]]],
    tidy: Callable[[Transaction], None],
) -> None:
    """`receiving` tells whose moves this worker can take just now. Before a flag falls it is told to make sure.

    `tidy` is run every few seconds.
    """
    pause, tidied_at, received = QUICK_TICK_SECONDS, clock.monotonic(), set[str]()
    while True:
        await clock.sleep(pause)
        try:
            began, flag = clock.now(), await database.run(matches.next_flag)
            pause = TICK_SECONDS if flag is None else QUICK_TICK_SECONDS
            shares = await receiving(flag is not None and flag <= began)
            platforms = {share.platform for share in shares}
            await database.run(downtime.discount, shares, received - platforms)
            received = platforms
            passed = await database.run(matches.past_deadline, began, MOST_IN_A_TICK)
            await asyncio.gather(*(_attend(database, match_id) for match_id in passed))
            if clock.monotonic() - tidied_at >= TICK_SECONDS - QUICK_TICK_SECONDS:
                tidied_at = clock.monotonic()
                await _tidy(database, tidy)
        except StorageError as error:
            logger.warning("Deadlines must wait for the database: %s", error)
            pause = TICK_SECONDS
        except Exception:
            logger.exception("The timekeeper failed, and will try again")
            pause = TICK_SECONDS


async def _tidy(database: Database, tidy: Callable[[Transaction], None]) -> None:
    """A failure here must not slow the clocks' tick."""
    try:
        await database.run(tidy)
    except StorageError as error:
        logger.warning("Tidying must wait for the database: %s", error)
    except Exception:
        logger.exception("Tidying failed, and will be tried again")


async def _attend(database: Database, match_id: int) -> None:
    try:
        await database.run(_expire, match_id)
    except StorageError:
        raise
    except Exception:
        logger.exception("The deadline of match %d could not be met", match_id)


def _expire(tx: Transaction, match_id: int) -> None:
    referee.act(tx, matches.get(tx, match_id), CheckDeadline())
