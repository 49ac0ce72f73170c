"""Interaction tokens. A write made with one needs no pacing, so each is kept for the board's writer to use."""

import asyncio
from typing import Any

import discord
from cachetools import TTLCache

from bot.adapters.discord import messages
from bot.clock import Clock
from bot.delivery.platform import Target
from bot.screens.screen import Screen

LIFETIME = 14 * 60
"""A minute short of Discord's."""
CALLS = 4
"""Discord allows about five quick calls on a token, and one is left for a toast."""
MOST_KEPT = 4000


class Token:
    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.calls_left = CALLS
        self.answered = asyncio.Event()
        self.on_ephemeral = bool(interaction.message and interaction.message.flags.ephemeral)
        self._interaction = interaction
        self._first_answer = asyncio.Lock()

    async def defer(self) -> None:
        """Give the first answer, which is due within three seconds, unless it has been given."""
        async with self._first_answer:
            if not self.answered.is_set():
                try:
                    await self._interaction.response.defer()
                except BaseException:  # A time-out comes as a cancellation.
                    self.calls_left = 0
                    raise
                finally:
                    self.answered.set()

    async def send(self, screen: Screen, *, ephemeral: bool) -> str:
        """A command's first message is its answer. Any other is a follow-up."""
        content = messages.posting(screen)
        if self._interaction.type is discord.InteractionType.application_command:
            async with self._first_answer:
                if not self.answered.is_set():
                    self.answered.set()
                    response = await self._interaction.response.send_message(ephemeral=ephemeral, **content)
                    return str(response.message_id)
        await self.answered.wait()
        self.calls_left -= 1
        return str((await self._interaction.followup.send(ephemeral=ephemeral, wait=True, **content)).id)

    async def edit(self, screen: Screen) -> None:
        """Edit the message that was pressed."""
        await self.answered.wait()
        self.calls_left -= 1
        await self._interaction.edit_original_response(**messages.editing(screen))


class Tokens:
    def __init__(self, clock: Clock) -> None:
        self._kept: TTLCache[str, Token] = TTLCache(MOST_KEPT, LIFETIME, clock.now)

    def keep(self, interaction: discord.Interaction[Any]) -> Token:
        """File it under the interaction's id and its message's, which never collide."""
        token = self._kept[str(interaction.id)] = Token(interaction)
        if interaction.message:
            self._kept[str(interaction.message.id)] = token
        return token

    def is_ephemeral(self, message: str) -> bool:
        return (token := self._kept.get(message)) is not None and token.on_ephemeral

    def for_target(self, target: Target) -> Token | None:
        token = self._kept.get(target.cause or target.message or "")
        return token if token and token.calls_left > 0 else None
