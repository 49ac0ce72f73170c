"""Files that come with a command. Each is fetched before the command's transaction, and only up to a limit."""

import asyncio
import logging
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import dataclass

from bot.errors import Refusal
from bot.i18n import _
from bot.screens.screen import File

logger = logging.getLogger(__name__)

LARGEST = 256 * 1024
"""In bytes."""
FETCH_SECONDS = 15
LONE_FILE = "review"
"""The command that a file by itself stands for, in a private chat."""
TOO_LARGE = _("That file is too large. I read up to {size} KB.", size=LARGEST // 1024)


@dataclass(frozen=True)
class Attachment:
    """A file that is still on its platform."""

    name: str
    size: int | None
    """As the platform declares it, if it does."""
    download: Callable[[], AsyncGenerator[bytes]]
    """Gives it in pieces. A failure is an `OSError` whose text may be logged."""


async def fetch(attachment: Attachment) -> File:
    """Raises `Refusal` if it is too large, or does not arrive."""
    if (attachment.size or 0) > LARGEST:
        raise Refusal(TOO_LARGE)
    content = bytearray()
    try:
        async with asyncio.timeout(FETCH_SECONDS), aclosing(attachment.download()) as pieces:
            async for piece in pieces:
                content += piece
                if len(content) > LARGEST:
                    raise Refusal(TOO_LARGE)
    except OSError as error:
        logger.info("A file could not be fetched: %r", error)
        raise Refusal(_("I could not fetch that file. Please send it again.")) from None
    return File(attachment.name, bytes(content))
