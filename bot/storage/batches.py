"""Going through every match in a migration, in flat memory and with progress in the log."""

import logging
import time
from collections.abc import Iterator

from sqlalchemy import Connection, text

logger = logging.getLogger(__name__)

MATCHES_AT_ONCE = 2000
SECONDS_BETWEEN_REPORTS = 5.0

_NEXT = text("SELECT min(id), max(id), count(*) FROM (SELECT id FROM matches WHERE id > :id ORDER BY id LIMIT :most) s")


def match_ranges(connection: Connection) -> Iterator[dict[str, int]]:
    """The ids of the `first` and the `last` match of each batch, as parameters for a statement."""
    total = connection.scalar(text("SELECT count(*) FROM matches"))
    done, last, reported_at = 0, 0, time.monotonic()
    while done < total:
        first, last, count = connection.execute(_NEXT, {"id": last, "most": MATCHES_AT_ONCE}).one()
        if not count:
            return
        yield {"first": first, "last": last}
        done += count
        if time.monotonic() - reported_at >= SECONDS_BETWEEN_REPORTS:
            reported_at = time.monotonic()
            logger.info("%s of %s matches (%d%%)", f"{done:,}", f"{total:,}", 100 * done // total)
