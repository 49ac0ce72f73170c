"""The bot's own account. Its username can change while it runs, and Telegram sends no word of that."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from telegram.error import TelegramError

from bot.adapters.telegram.api import Api, Json
from bot.clock import Clock

FRESH_SECONDS = 60
MOST_NAMES = 5
"""How many unknown usernames are each worth a `getMe` within that time."""
ASKING_SECONDS = 2


class Account:
    def __init__(self, user_id: str, api: Api, clock: Clock, on_name: Callable[[str], None]) -> None:
        self.id = user_id
        self.username = ""
        """Empty until `fetch` has succeeded."""
        self.has_main_app = False
        """Whether a Main Mini App has been set up with BotFather."""
        self._api = api
        self._clock = clock
        self._on_name = on_name
        self._fresh_until = clock.monotonic() + FRESH_SECONDS
        self._asked_about: set[str] = set()
        self._asking = asyncio.Lock()

    async def fetch(self) -> None:
        me = await self._api.call("getMe")
        self.has_main_app = bool(me.get("has_main_web_app"))
        self.notice(me)

    def notice(self, author: Json) -> None:
        """Take the username from a description of a user, if that is the bot."""
        if str(author.get("id")) == self.id:
            self.username = author["username"]
            self._on_name(self.username)

    async def refresh(self, addressee: str | None = None) -> None:
        """Ask for the username again if it is old, or if `addressee` is a name that has not come up lately."""
        async with self._asking:
            name = (addressee or self.username).lower()
            unknown = name != self.username.lower() and name not in self._asked_about
            if self._clock.monotonic() >= self._fresh_until:
                self._fresh_until = self._clock.monotonic() + FRESH_SECONDS
                self._asked_about.clear()
            elif not unknown or len(self._asked_about) >= MOST_NAMES:
                return
            self._asked_about.add(name)
            with suppress(TelegramError, TimeoutError):
                async with asyncio.timeout(ASKING_SECONDS):
                    await self.fetch()
