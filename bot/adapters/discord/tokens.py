"""Interaction tokens, which write outside the channel's rate limit, and even in channels closed to the bot."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
from cachetools import TTLCache

from bot.adapters.discord import messages
from bot.adapters.discord.interactions import Interaction
from bot.adapters.discord.webhook import ORIGINAL, Webhook
from bot.clock import Clock
from bot.delivery.platform import Target, TryLater
from bot.screens.screen import Screen

LIFETIME = 14 * 60
"""A minute short of Discord's."""
QUICK_CALLS, QUICK_SECONDS = 5, 2.5
"""Discord allows about five calls in two seconds on a token."""
USER_INSTALL_FOLLOW_UPS = 5
"""All that a token may post after its first answer, unless the server has installed the app."""
MOST_CAUSES, MOST_MESSAGES, MOST_CHATS = 4000, 20_000, 10_000
KEPT_PER_MESSAGE, KEPT_PER_CHAT = 2, 8


class Token:
    """The right to answer one command or press, to post after it, and to edit what was pressed or posted."""

    def __init__(self, interaction: Interaction, session: aiohttp.ClientSession, clock: Clock) -> None:
        self.user: str = interaction.user["id"]
        self.channel = interaction.channel
        self.pressed = interaction.pressed
        self.answered = asyncio.Event()
        self._clock = clock
        self._expires = clock.monotonic() + LIFETIME
        self._failed = False
        self._webhook = Webhook(interaction, session)
        self._thinking = False
        """Whether the first answer is a placeholder that is still to be filled."""
        self._follow_ups = 0
        self._installed_in_server = interaction.installed_in_server
        self._calls: tuple[float, ...] = ()
        self._lock = asyncio.Lock()

    @property
    def live(self) -> bool:
        return not self._failed and self._clock.monotonic() < self._expires

    @property
    def can_post(self) -> bool:
        return self.live and (self._installed_in_server or self._follow_ups < USER_INSTALL_FOLLOW_UPS)

    async def defer(self) -> None:
        """Give the first answer, which is due within three seconds, unless it has been given."""
        async with self._lock:
            if not self.answered.is_set():
                try:
                    await (self._webhook.defer_update() if self.pressed else self._webhook.defer_reply())
                    self._thinking = self.pressed is None
                except BaseException:  # A time-out comes as a cancellation.
                    self._failed = True
                    raise
                finally:
                    self.answered.set()

    async def send(self, screen: Screen, *, ephemeral: bool) -> str:
        """A command's first message is its answer. Any other is a follow-up."""
        async with self._turn():
            if not self.answered.is_set():
                sent = await self._webhook.reply(screen, ephemeral=ephemeral)
                self.answered.set()
                return sent
            if self._thinking and ephemeral:
                return await self._fill_placeholder(screen)
            if self._thinking:
                await self._remove_placeholder()
            async with self._paced():
                sent = await self._webhook.follow_up(screen, ephemeral=ephemeral)
            self._follow_ups += 1
            return sent

    async def edit(self, message: str, screen: Screen) -> None:
        async with self._turn(), self._paced():
            await self._webhook.edit(self._reference(message), screen)

    async def delete(self, message: str) -> None:
        async with self._turn(), self._paced():
            await self._webhook.delete(self._reference(message))

    def _reference(self, message: str) -> str:
        return ORIGINAL if message == self.pressed else message

    async def _fill_placeholder(self, screen: Screen) -> str:
        async with self._paced():
            filled = await self._webhook.edit(ORIGINAL, screen)
        self._thinking = False
        return filled

    async def _remove_placeholder(self) -> None:
        """Until it has been filled, Discord puts any follow-up into it, where only one person would see it."""
        await self._fill_placeholder(Screen("…"))
        with suppress(discord.HTTPException):
            async with self._paced():
                await self._webhook.delete(ORIGINAL)

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """One write at a time, and for a press only once it has been answered. A token that is refused is given up."""
        if self.pressed:
            await self.answered.wait()
        async with self._lock:
            if not self.live:
                raise TryLater("the interaction is over")
            try:
                yield
            except discord.HTTPException as error:
                if error.code in messages.TOKEN_SPENT:
                    self._failed = True
                    self.answered.set()
                raise

    @asynccontextmanager
    async def _paced(self) -> AsyncIterator[None]:
        if len(self._calls) == QUICK_CALLS and (wait := self._calls[0] + QUICK_SECONDS - self._clock.monotonic()) > 0:
            await self._clock.sleep(wait)
        try:
            yield
        finally:
            self._calls = (*self._calls, self._clock.monotonic())[-QUICK_CALLS:]


class _Message:
    """What is known of a message that was lately pressed, or posted with a token."""

    def __init__(self, *, ephemeral: bool) -> None:
        self.ephemeral = ephemeral
        self.editors: deque[Token] = deque(maxlen=KEPT_PER_MESSAGE)
        """Newest first."""


class Tokens:
    """The recent tokens, and the choice of one for a write. Only a person's own tokens carry their secrets."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_cause: TTLCache[str, Token] = TTLCache(MOST_CAUSES, LIFETIME, clock.monotonic)
        self._messages: TTLCache[str, _Message] = TTLCache(MOST_MESSAGES, LIFETIME, clock.monotonic)
        self._by_chat: TTLCache[str, list[Token]] = TTLCache(MOST_CHATS, LIFETIME, clock.monotonic)

    def keep(self, interaction: Interaction, session: aiohttp.ClientSession) -> Token:
        """An interaction that is delivered again does not displace the token that it brought the first time."""
        token, chat = Token(interaction, session, self._clock), interaction.channel
        self._by_cause.setdefault(interaction.id, token)
        self._by_chat[chat] = [token, *(old for old in self._by_chat.get(chat, ()) if old.can_post)][:KEPT_PER_CHAT]
        if interaction.pressed:
            self.add_editor(interaction.pressed, token, ephemeral=interaction.pressed_is_ephemeral)
        return token

    def add_editor(self, message: str, token: Token, *, ephemeral: bool) -> None:
        known = self._messages[message] = self._messages.get(message) or _Message(ephemeral=ephemeral)
        known.editors.appendleft(token)

    def is_ephemeral(self, message: str) -> bool:
        return (known := self._messages.get(message)) is not None and known.ephemeral

    def editor(self, target: Target) -> Token | None:
        """The newest that can edit the target's message. A secret is never put into a public one."""
        known = self._messages.get(target.message or "")
        if known is None or (is_secret(target) and not known.ephemeral):
            return None
        return next((token for token in known.editors if token.live and _may_carry(token, target)), None)

    def poster(self, target: Target) -> Token | None:
        """That of the command, press or message that a post answers."""
        token = self._by_cause.get(target.cause) if target.cause else self.editor(target)
        return token if token and token.can_post and _may_carry(token, target) else None

    def any_poster(self, target: Target) -> Token | None:
        """The newest that can post in the target's chat."""
        recent = self._by_chat.get(target.place.channel, ())
        return next((token for token in recent if token.can_post and _may_carry(token, target)), None)


def is_secret(target: Target) -> bool:
    """Whether the message must be ephemeral."""
    return target.only_for is not None and not target.place.private


def _may_carry(token: Token, target: Target) -> bool:
    return target.only_for in (None, token.user) and token.channel == target.place.channel
