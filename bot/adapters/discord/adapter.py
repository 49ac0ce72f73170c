"""The Discord adapter."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from itertools import count
from secrets import token_hex

import aiohttp
import discord
from cachetools import TTLCache
from discord.gateway import DiscordWebSocket
from yarl import URL

from bot import metrics
from bot.adapters.discord import application, messages, slash
from bot.adapters.discord.access import Access, channel_to_greet, granted
from bot.adapters.discord.application import invite
from bot.adapters.discord.client import ALL_SHARDS, FAULTS, Client, Shards, point_at
from bot.adapters.discord.interactions import Interaction
from bot.adapters.discord.recent import MOST_CHATS, Tokens, is_secret
from bot.adapters.discord.threads import Threads
from bot.adapters.discord.tokens import Token
from bot.clock import Clock, backoff
from bot.commands.dispatcher import Dispatcher
from bot.commands.requests import Command, Press
from bot.delivery.platform import (
    WRITE_SECONDS,
    DeliveryError,
    MessageGone,
    PictureRefused,
    Target,
    ThreadGone,
    Unreachable,
)
from bot.errors import StartError
from bot.screens.screen import DISCORD, Screen
from bot.storage.models.chats import Place, User
from bot.tasks import Tasks

__all__ = ["DiscordAdapter", "Shards", "invite"]

logger = logging.getLogger(__name__)

CHANNEL_PACE = 2.0
"""A message over an hour old may be edited three times in six seconds."""
POSTING_PACE = 1.05
"""A channel takes five new messages in five seconds."""
DEFER_AFTER = 2.0
"""Discord waits three seconds for a first answer."""
ACCESS_SECONDS = 60 * 60
"""How long an interaction's word on the bot's permissions is trusted."""


class DiscordAdapter:
    name = slash.NAME
    limits = DISCORD
    start_link: str | None = None
    identity: str
    _client: Client
    _session: aiohttp.ClientSession
    """For tokens, which outlast a client."""

    def __init__(
        self,
        token: str,
        api_url: str,
        gateway_url: str | None,
        dispatcher: Dispatcher,
        clock: Clock,
        tasks: Tasks,
        shards: Shards = ALL_SHARDS,
    ) -> None:
        self._token = token
        self._gateway = URL(gateway_url) if gateway_url else None
        self._shards = shards
        self._introduced = False
        self._dispatcher = dispatcher
        self._clock = clock
        self._tasks = tasks
        self._tokens = Tokens(clock)
        self._threads = Threads(clock)
        self._access: TTLCache[str, Access] = TTLCache(MOST_CHATS, ACCESS_SECONDS, clock.monotonic)
        point_at(api_url)
        if self._gateway:
            DiscordWebSocket.DEFAULT_GATEWAY = self._gateway

    async def run(self) -> None:
        unlimited = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(connector=unlimited, cookie_jar=aiohttp.DummyCookieJar()) as self._session:
            await self._stay_connected()

    async def _stay_connected(self) -> None:
        for failures in count(1):
            try:
                await self._connect()
            except Exception as error:
                if isinstance(error, discord.LoginFailure) and not self._introduced:
                    raise StartError(application.REJECTED) from None
                metrics.PLATFORM_ERRORS.labels(self.name, "receiving").inc()
                logger.warning("Cannot reach Discord, and will try again: %r", error)
            # A thousand logins in a day reset the token, so a lasting fault must be retried less often than that.
            await self._clock.sleep(2 * backoff(failures))

    async def is_connected(self) -> bool:
        return hasattr(self, "_client") and self._client.receiving

    async def answers(self) -> bool:
        try:
            return (await self._client.application_info()).interactions_endpoint_url is None
        except FAULTS:
            return False

    def pace(self, target: Target) -> float:
        """No pause for an answer to a command or press, or for what cannot go by the channel."""
        token = self._tokens.poster(target)
        answering = token is not None and (target.cause is not None or token.pressed == target.message)
        if answering or is_secret(target) or not self._access_to(target).edit:
            return 0
        return POSTING_PACE if target.attempt else CHANNEL_PACE

    async def post(self, target: Target, screen: Screen) -> str:
        """By the token that it answers, or else by the channel, or else by any token from that chat."""
        self._check_picture(target, screen)
        token, secret = self._tokens.poster(target), is_secret(target)
        if token is None and not secret and self._access_to(target).post:
            try:
                return await self._post_by_channel(target, screen)
            except Unreachable:
                if not self._tokens.any_poster(target):
                    raise
        token = token or self._tokens.any_poster(target)
        if token is None and target.place.thread and not secret:
            raise ThreadGone("the bot may not post here, but a token from the thread's channel may")
        if token is None:
            raise Unreachable("only an interaction could post this, and none is open")
        async with _writing(screen):
            message = await token.send(screen, ephemeral=secret)
        self._tokens.add_editor(message, token, ephemeral=secret)
        return message

    async def edit(self, target: Target, screen: Screen) -> None:
        """By a token that pressed or posted the message, or else by the channel."""
        assert target.message is not None
        self._check_picture(target, screen)
        if token := self._tokens.editor(target):
            async with _writing(screen, editing=True):
                await token.edit(target.message, screen)
            return
        try:
            await self._edit_by_channel(target, target.message, screen)
        except Unreachable as error:
            if self._tokens.any_poster(target):
                raise MessageGone(str(error)) from None
            raise

    async def delete(self, target: Target) -> None:
        assert target.message is not None
        token = self._tokens.editor(target)
        if token is None and (is_secret(target) or not self._access_to(target).edit):
            raise Unreachable("only an interaction could delete this, and none is open")
        async with _writing(Screen("")):
            if token:
                await token.delete(target.message)
            else:
                await self._client.http.delete_message(target.place.channel, target.message)

    async def _post_by_channel(self, target: Target, screen: Screen) -> str:
        may_make = self._access.get(target.place.chat, Access()).threads
        async with self._in_thread(target), _writing(screen):
            if not await self._threads.open(self._client, target.place, may_make=may_make):
                raise ThreadGone("no thread can be made here")
            once = {"nonce": target.attempt or token_hex(8), "enforce_nonce": True}
            body = messages.with_upload(messages.posting(screen) | once, screen)
            return str((await self._client.http.send_message(target.place.channel, params=body))["id"])

    @asynccontextmanager
    async def _in_thread(self, target: Target) -> AsyncIterator[None]:
        """If one of the bot's threads has been deleted or locked, its channel may still be open."""
        try:
            yield
        except Unreachable as error:
            if target.place.thread is None:
                raise
            self._threads.give_up(target.place)
            raise ThreadGone(str(error)) from None

    async def _edit_by_channel(self, target: Target, message: str, screen: Screen) -> None:
        if is_secret(target) or not self._access_to(target).edit:
            raise Unreachable("only an interaction could edit this, and none is open")
        if self._tokens.is_ephemeral(message):
            raise MessageGone("only its token can edit an ephemeral message")
        async with self._in_thread(target), _writing(screen, editing=True):
            body = messages.with_upload(messages.editing(screen), screen)
            await self._client.http.edit_message(target.place.channel, message, params=body)

    def _check_picture(self, target: Target, screen: Screen) -> None:
        if (screen.picture or screen.file) and not self._access_to(target).pictures:
            raise PictureRefused("the bot may not attach files in this channel")

    def _access_to(self, target: Target) -> Access:
        """A thread that nobody has used yet is judged by its channel, whose bar on posts does not hold in threads."""
        if known := self._access.get(target.place.channel):
            return known
        parent = self._access.get(target.place.chat, Access())
        return replace(parent, post=parent.edit)

    async def _connect(self) -> None:
        """Log in, and receive until the library gives up."""
        async with Client(self._gateway, self._shards, self._receive, self._greet) as self._client:
            await self._client.login(self._token)
            about = self._client.application
            assert about is not None
            self.identity, self._introduced = str(about.id), True
            await self._dispatcher.open(self)
            logger.info("On Discord. Install the bot: %s", application.install_link(about))
            registering = asyncio.create_task(self._register_commands())
            try:
                await self._client.connect()
            finally:
                registering.cancel()

    async def _register_commands(self) -> None:
        """Keep trying. Buttons, and the commands that Discord already has, work meanwhile."""
        for failures in count(1):
            try:
                async with asyncio.timeout(WRITE_SECONDS):
                    await application.register_commands(self._client, web=bool(self.limits.web_url))
                return
            except Exception as error:
                metrics.PLATFORM_ERRORS.labels(self.name, "registering").inc()
                logger.warning("Discord has not taken the command list, and will be asked again: %r", error)
                await self._clock.sleep(getattr(error, "retry_after", None) or backoff(failures))

    def _greet(self, guild: discord.Guild) -> None:
        """Discord does not say who added the bot, so the server's owner stands for them, with its language."""
        if channel := channel_to_greet(guild):
            place = Place(self.name, str(channel.id), private=False, server=str(guild.id))
            owner = User(str(guild.owner_id), "", locale=guild.preferred_locale.value)
            self._tasks.spawn(self._dispatcher.greet(self, place, owner))

    def _receive(self, interaction: Interaction) -> None:
        access = granted(interaction)
        if request := slash.read(interaction, access):
            self._access[request.place.channel] = access
            self._tasks.spawn(self._handle(request, self._tokens.keep(interaction, self._session)))

    async def _handle(self, request: Command | Press, token: Token) -> None:
        overdue = asyncio.get_running_loop().call_later(DEFER_AFTER, lambda: self._tasks.spawn(_defer(token)))
        try:
            await self._answer(request, token)
            await token.answered.wait()
        finally:
            overdue.cancel()

    async def _answer(self, request: Command | Press, token: Token) -> None:
        answer = await self._dispatcher.handle(self, request)
        if answer.redraws:
            await token.wait_for_edit()
        if isinstance(request, Press):
            await _defer(token)
        if answer.text and token.can_post:
            toast = Screen(answer.text)
            with suppress(DeliveryError):
                async with _writing(toast):
                    await token.send(toast, ephemeral=True)


async def _defer(token: Token) -> None:
    try:
        async with asyncio.timeout(WRITE_SECONDS):
            await token.defer()
    except FAULTS as error:
        logger.debug("An interaction went unanswered, and its move stands: %r", error)


@asynccontextmanager
async def _writing(screen: Screen, *, editing: bool = False) -> AsyncIterator[None]:
    """Limit a write's time, and raise Discord's faults as delivery's."""
    try:
        async with asyncio.timeout(WRITE_SECONDS):
            yield
    except (*FAULTS, RuntimeError) as error:
        meaning = messages.meaning(error, screen, editing=editing)
        metrics.PLATFORM_ERRORS.labels(slash.NAME, type(meaning).__name__).inc()
        raise meaning from None
