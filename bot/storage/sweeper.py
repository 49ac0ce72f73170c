"""Finds work that nobody is getting on with: a dead worker's, or work whose task has failed."""

import logging
from collections.abc import Callable, Iterable

from bot.clock import Clock
from bot.storage.database import Database, StorageError, Transaction

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 1
_SIGHTINGS = (2, 4, 8, 16, 32)
_THEN_EVERY = 60


async def sweep(
    database: Database,
    clock: Clock,
    find: Callable[[Transaction], Iterable[tuple[int, int]]],
    take_up: Callable[[int], None],
) -> None:
    """`find` gives the id of each piece of work, and how far it has got. What has stood still is taken up.

    The first sighting is left to the worker that made the work, since it may hold the token to answer with. Later ones
    count less and less often, so that work which always fails does not fill the log.
    """
    seen: dict[tuple[int, int], int] = {}
    while True:
        await clock.sleep(SWEEP_SECONDS)
        try:
            seen = {work: seen.get(work, 0) + 1 for work in await database.run(find)}
        except StorageError as error:
            logger.debug("The sweep must wait for the database: %s", error)
            continue
        for (number, _progress), times in seen.items():
            if times in _SIGHTINGS or times % _THEN_EVERY == 0:
                take_up(number)
