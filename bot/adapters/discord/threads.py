"""The bot's own threads. One counts as part of its channel's chat, as a Telegram topic is part of its group.

A thread has the id of the message that it was made from, and a message can have only one. So nothing is stored, and
making it again after a restart does no harm.
"""

from typing import Any

import discord
from cachetools import TTLCache

from bot.adapters.discord.interactions import Interaction
from bot.clock import Clock
from bot.storage.models.chats import Place

LONGEST_TITLE = 100
MOST_THREADS = 10_000
KNOWN_SECONDS = 60 * 60
ARCHIVE_MINUTES: Any = 24 * 60
_ALREADY_MADE = 160004


def chat_and_thread(interaction: Interaction) -> tuple[str, str | None]:
    """Anyone else's thread is a chat of its own."""
    if interaction.thread and interaction.thread.ours:
        return interaction.thread.parent, interaction.channel
    return interaction.channel, None


class Threads:
    def __init__(self, clock: Clock) -> None:
        self._usable: TTLCache[str, bool] = TTLCache(MOST_THREADS, KNOWN_SECONDS, clock.monotonic)

    async def open(self, client: discord.Client, place: Place, *, may_make: bool) -> bool:
        """Make the place's thread if need be, and tell whether to post there. Passing faults are the library's."""
        thread_id, title = place.channel, (place.thread or "").partition(" ")[2][:LONGEST_TITLE]
        if not title:
            return True
        if thread_id not in self._usable and may_make:
            self._usable[thread_id] = await _make(client, place.chat, thread_id, title)
        return self._usable.get(thread_id, False)

    def give_up(self, place: Place) -> None:
        self._usable[place.channel] = False


async def _make(client: discord.Client, channel: str, message: str, title: str) -> bool:
    assert client.user is not None
    try:
        try:
            await client.http.start_thread_with_message(
                channel, message, name=title, auto_archive_duration=ARCHIVE_MINUTES
            )
        except discord.HTTPException as error:
            if error.code != _ALREADY_MADE:
                raise
            existing: Any = await client.http.get_channel(message)
            return int(existing["owner_id"]) == client.user.id
    except discord.HTTPException as error:
        if error.status == 429 or error.status >= 500:
            raise
        return False
    return True
