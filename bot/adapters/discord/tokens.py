"""Interaction tokens, which write outside the channel's rate limit, and even in channels closed to the bot."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord

from bot.adapters.discord import messages
from bot.adapters.discord.interactions import Interaction
from bot.adapters.discord.webhook import ORIGINAL, Webhook
from bot.clock import Clock
from bot.delivery.platform import TryLater
from bot.screens.screen import Screen

LIFETIME = 14 * 60
"""A minute short of Discord's."""
QUICK_CALLS, QUICK_SECONDS = 5, 2.5
"""Discord allows about five calls in two seconds on a token."""
USER_INSTALL_FOLLOW_UPS = 5
"""All that a token may post after its first answer, unless the server has installed the app."""
_ALREADY_ANSWERED = 40060


class Token:
    """The right to answer one command or press, to post after it, and to edit what was pressed or posted."""

    def __init__(self, interaction: Interaction, session: aiohttp.ClientSession, clock: Clock) -> None:
        self.user: str = interaction.user["id"]
        self.channel = interaction.channel
        self.pressed = interaction.pressed
        self.answered = asyncio.Event()
        self._may_answer = asyncio.Event()
        """A press is not acknowledged before its move is stored, unless time runs out."""
        self._done_waiting = asyncio.Event()
        self._tried_update = False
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

    async def wait_for_edit(self) -> None:
        """Let the next edit of the pressed message be the first answer, which saves a request and its round trip.

        Returns once that has been tried, or is not to be. Call `defer` next, in case the press is still unanswered.
        """
        self._may_answer.set()
        await self._done_waiting.wait()

    def stop_waiting(self) -> None:
        self._done_waiting.set()

    async def defer(self) -> None:
        """Give the first answer, which is due within three seconds, unless it has been given."""
        async with self._lock:
            if not self.answered.is_set():
                try:
                    await (self._webhook.defer_update() if self.pressed else self._webhook.defer_reply())
                    self._thinking = self.pressed is None
                except BaseException as error:  # A time-out comes as a cancellation.
                    self._failed = not self._means_updated(error)
                    raise
                finally:
                    self._note_answered()

    async def send(self, screen: Screen, *, ephemeral: bool) -> str:
        """A command's first message is its answer. Any other is a follow-up."""
        async with self._turn():
            if not self.answered.is_set():
                sent = await self._webhook.reply(screen, ephemeral=ephemeral)
                self._note_answered()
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
        # An upload could take longer than a first answer may.
        if message == self.pressed and not (screen.picture or screen.file) and await self._answer_by_editing(screen):
            return
        async with self._turn(), self._paced():
            await self._webhook.edit(self._reference(message), screen)

    async def delete(self, message: str) -> None:
        async with self._turn(), self._paced():
            await self._webhook.delete(self._reference(message))

    async def _answer_by_editing(self, screen: Screen) -> bool:
        """False if the press has been answered already."""
        await self._may_answer.wait()
        async with self._lock:
            if self.answered.is_set():
                return False
            self._tried_update = True
            try:
                await self._webhook.update(screen)
            except discord.HTTPException as error:
                if not self._means_updated(error):
                    self._give_up_if_spent(error)
                raise
            finally:
                self.stop_waiting()
            self._note_answered()
            return True

    def _means_updated(self, error: BaseException) -> bool:
        """Whether a refusal shows only that an edit whose reply was lost did arrive."""
        return self._tried_update and isinstance(error, discord.HTTPException) and error.code == _ALREADY_ANSWERED

    def _give_up_if_spent(self, error: discord.HTTPException) -> None:
        if error.code in messages.TOKEN_SPENT:
            self._failed = True
            self._note_answered()

    def _note_answered(self) -> None:
        self.answered.set()
        self._may_answer.set()
        self.stop_waiting()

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
            self.stop_waiting()
            await self.answered.wait()
        async with self._lock:
            if not self.live:
                raise TryLater("the interaction is over")
            try:
                yield
            except discord.HTTPException as error:
                self._give_up_if_spent(error)
                raise

    @asynccontextmanager
    async def _paced(self) -> AsyncIterator[None]:
        if len(self._calls) == QUICK_CALLS and (wait := self._calls[0] + QUICK_SECONDS - self._clock.monotonic()) > 0:
            await self._clock.sleep(wait)
        try:
            yield
        finally:
            self._calls = (*self._calls, self._clock.monotonic())[-QUICK_CALLS:]
