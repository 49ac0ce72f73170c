"""The tokens of recent interactions, and the choice of one for a write."""

from collections import deque

import aiohttp
from cachetools import TTLCache

from bot.adapters.discord.interactions import Interaction
from bot.adapters.discord.tokens import LIFETIME, Token
from bot.clock import Clock
from bot.delivery.platform import Target

MOST_CAUSES, MOST_MESSAGES, MOST_CHATS = 4000, 20_000, 10_000
KEPT_PER_MESSAGE, KEPT_PER_CHAT = 2, 8


class _Message:
    """What is known of a message that was lately pressed, or posted with a token."""

    def __init__(self, *, ephemeral: bool) -> None:
        self.ephemeral = ephemeral
        self.editors: deque[Token] = deque(maxlen=KEPT_PER_MESSAGE)
        """Newest first."""


class Tokens:
    """Only a person's own tokens carry their secrets."""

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
        if known.editors:
            known.editors[0].stop_waiting()  # The next edit goes by the newest token.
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
