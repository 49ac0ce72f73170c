"""The Discord adapter."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any, NamedTuple, cast

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot import metrics
from bot.adapters.discord import messages, slash
from bot.adapters.discord.tokens import Token, Tokens
from bot.clock import Clock, backoff
from bot.commands.desk import Desk
from bot.commands.requests import Command, Press
from bot.delivery.platform import WRITE_SECONDS, DeliveryError, MessageGone, Target, Unreachable
from bot.errors import StartError
from bot.screens.screen import DISCORD, Screen
from bot.tasks import Tasks

logger = logging.getLogger(__name__)

CHANNEL_PACE = 2.0
"""A message over an hour old may be edited three times in six seconds."""
DEFER_AFTER = 2.0
"""Discord waits three seconds for a first answer."""
INVITE = "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands&permissions={}"
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)

_FAULTS = (discord.DiscordException, aiohttp.ClientError, OSError)
_REJECTED = "Discord rejected DISCORD_TOKEN. Reset it in the Developer Portal."


async def invite(token: str, api_url: str) -> str:
    """The link that adds the bot to a server, found without connecting to the gateway."""
    _point_at(api_url)
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            return INVITE.format(client.application_id, PERMISSIONS.value)
    except discord.LoginFailure:
        raise StartError(_REJECTED) from None
    except _FAULTS as error:
        raise StartError(f"Cannot reach Discord: {type(error).__name__}.") from None


def _point_at(api_url: str) -> None:
    """The library keeps its host, and its warnings about voice support, in globals."""
    Route.BASE = api_url.rstrip("/")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Shards(NamedTuple):
    total: int | None = None
    """None for as many as Discord advises."""
    ours: range | None = None
    """None for all of them."""


def _parse_or_skip(parse: Callable[[Any], None], event: Any) -> None:
    """The library closes every shard over one event that it cannot parse."""
    try:
        parse(event)
    except Exception:
        logger.exception("Skipped a Discord interaction")


ALL_SHARDS = Shards()


class _Client(discord.AutoShardedClient):
    def __init__(
        self, gateway: URL | None, shards: Shards, receive: Callable[[discord.Interaction[Any]], None]
    ) -> None:
        # No intent is needed; `guilds` only silences a warning.
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            **cast(Any, {"shard_count": shards.total, "shard_ids": shards.ours and list(shards.ours)}),
        )
        parsers = self._connection.parsers
        parsers["INTERACTION_CREATE"] = partial(_parse_or_skip, parsers["INTERACTION_CREATE"])
        self._gateway = gateway
        self._receive = receive

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        self._receive(interaction)


class DiscordAdapter:
    name = slash.NAME
    limits = DISCORD
    start_link: str | None = None
    identity: str
    _client: _Client

    def __init__(
        self,
        token: str,
        api_url: str,
        gateway_url: str | None,
        desk: Desk,
        clock: Clock,
        tasks: Tasks,
        shards: Shards = ALL_SHARDS,
    ) -> None:
        self._token = token
        self._gateway = URL(gateway_url) if gateway_url else None
        self._shards = shards
        self._introduced = False
        self._desk = desk
        self._clock = clock
        self._tasks = tasks
        self._tokens = Tokens(clock)
        _point_at(api_url)
        if self._gateway:
            DiscordWebSocket.DEFAULT_GATEWAY = self._gateway

    async def run(self) -> None:
        failures = 0
        while True:
            try:
                async with _Client(self._gateway, self._shards, self._receive) as self._client:
                    await self._introduce()
                    await self._client.connect()
            except Exception as error:
                if isinstance(error, discord.LoginFailure) and not self._introduced:
                    raise StartError(_REJECTED) from None
                metrics.PLATFORM_ERRORS.labels(self.name, "receiving").inc()
                logger.warning("Cannot reach Discord, and will try again: %r", error)
            failures += 1
            # A thousand logins in a day reset the token, so a lasting fault must be retried less often than that.
            await self._clock.sleep(2 * backoff(failures))

    async def is_connected(self) -> bool:
        shards = self._client.shards.values() if hasattr(self, "_client") else ()
        return bool(shards) and not any(shard.is_closed() for shard in shards)

    def pace(self, target: Target) -> float:
        return 0 if self._tokens.for_target(target) else CHANNEL_PACE

    async def post(self, target: Target, screen: Screen) -> str:
        token = self._tokens.for_target(target)
        async with _writing(token):
            if token:
                return await token.send(screen, ephemeral=bool(target.only_for) and not target.place.private)
            sent = await self._channel(target).send(**messages.posting(screen))
            return str(sent.id)

    async def edit(self, target: Target, screen: Screen) -> None:
        assert target.message is not None
        token = self._tokens.for_target(target)
        async with _writing(token):
            if token:
                await token.edit(screen)
            elif not target.only_for and self._tokens.is_ephemeral(target.message):
                raise MessageGone("only its token can edit an ephemeral message")
            else:
                await self._channel(target).get_partial_message(int(target.message)).edit(**messages.editing(screen))

    def _channel(self, target: Target) -> discord.PartialMessageable:
        if target.only_for and not target.place.private:
            raise Unreachable("the message is for one person, and their interaction is over")
        return self._client.get_partial_messageable(int(target.place.chat))

    async def _introduce(self) -> None:
        await self._client.login(self._token)
        application = self._client.application_id
        assert application is not None
        self.identity = str(application)
        menu: Any = slash.menu()
        await self._client.http.bulk_upsert_global_commands(application, menu)
        self._introduced = True
        await self._desk.open(self)
        logger.info("On Discord. Add the bot to a server: %s", INVITE.format(application, PERMISSIONS.value))

    def _receive(self, interaction: discord.Interaction[Any]) -> None:
        if request := slash.read(interaction):
            self._tasks.spawn(self._handle(request, self._tokens.keep(interaction)))

    async def _handle(self, request: Command | Press, token: Token) -> None:
        overdue = asyncio.get_running_loop().call_later(DEFER_AFTER, lambda: self._tasks.spawn(_defer(token)))
        answer = await self._desk.handle(self, request)
        if isinstance(request, Press):
            await _defer(token)
        if answer.text and token.calls_left > 0:
            with suppress(DeliveryError):
                async with _writing(token):
                    await token.send(Screen(answer.text), ephemeral=True)
        await token.answered.wait()
        overdue.cancel()


async def _defer(token: Token) -> None:
    try:
        async with asyncio.timeout(WRITE_SECONDS):
            await token.defer()
    except _FAULTS as error:
        logger.debug("An interaction went unanswered, and its move stands: %r", error)


@asynccontextmanager
async def _writing(token: Token | None) -> AsyncIterator[None]:
    """Raise Discord's faults as delivery's. A token that has failed is given up, and the retry goes by the channel."""
    try:
        async with asyncio.timeout(WRITE_SECONDS):
            yield
    except (*_FAULTS, RuntimeError) as error:
        meaning = messages.meaning(error)
        metrics.PLATFORM_ERRORS.labels(slash.NAME, type(meaning).__name__).inc()
        if token and getattr(error, "code", None) in messages.TOKEN_SPENT:
            token.calls_left = 0
        raise meaning from None
