"""discord.py's client, made to survive bad events and cancelled calls, and to tell whether it is receiving."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple, cast

import aiohttp
import discord
import msgspec
from discord.http import Route
from yarl import URL

from bot.adapters.discord.interactions import Interaction, Json, parse

logger = logging.getLogger(__name__)

FAULTS = (discord.DiscordException, aiohttp.ClientError, OSError)


def point_at(api_url: str) -> None:
    """The library keeps its host, its JSON functions and its warnings about voice support in globals."""
    Route.BASE = api_url.rstrip("/")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    vars(discord.utils).update(_to_json=_to_json, _from_json=_from_json)


def _to_json(value: object) -> str:
    """msgspec is several times as quick as `json`, but refuses half of a character."""
    try:
        return msgspec.json.encode(value).decode()
    except UnicodeError:
        return json.dumps(value)


def _from_json(text: str) -> Any:
    """Half of a character in one event must not close the gateway."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        return json.loads(text)


class Shards(NamedTuple):
    total: int | None = None
    """None for as many as Discord advises."""
    ours: range | None = None
    """None for all of them."""


ALL_SHARDS = Shards()


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        gateway: URL | None,
        shards: Shards,
        receive: Callable[[Interaction], None],
        joined: Callable[[discord.Guild], None],
    ) -> None:
        # `guilds` tells when a server adds the bot. It is not a privileged intent.
        super().__init__(
            intents=discord.Intents(guilds=True),
            max_messages=None,
            # While the library waits for the servers after a login, it takes a new one for an old one.
            guild_ready_timeout=0,
            max_ratelimit_timeout=30,
            **cast(Any, {"shard_count": shards.total, "shard_ids": shards.ours and list(shards.ours)}),
        )
        self._connection.parsers["INTERACTION_CREATE"] = self._take_interaction
        cast(Any, self.http).request = partial(self._request, self.http.request)
        self._gateway = gateway
        self._receive = receive
        self._joined = joined
        self._live_shards: set[int] = set()
        self._diverted = False
        """Whether Discord sends the application's interactions to a web address, and none to the gateway."""

    @property
    def receiving(self) -> bool:
        """Whether every one of its shards has a session that Discord has confirmed, and that interactions reach."""
        if self.is_closed() or self._diverted or self.shard_count is None:
            return False
        wanted = self.shard_ids or range(self.shard_count)
        return self._live_shards.issuperset(wanted) and not any(shard.is_closed() for shard in self.shards.values())

    async def setup_hook(self) -> None:
        self._diverted = bool(self.application and self.application.interactions_endpoint_url)

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._live_shards.add(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._live_shards.discard(shard_id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._joined(guild)

    def _take_interaction(self, event: Json) -> None:
        """The library would close every shard over one event that raises an error."""
        self._diverted = False
        try:
            self._receive(parse(event, str(self._connection.self_id)))
        except Exception:
            logger.exception("Skipped a Discord interaction")

    async def _request(self, request: Callable[..., Awaitable[Any]], *arguments: Any, **options: Any) -> Any:
        """After a global 429 the library holds back all calls until the refused one has slept. Cancelled, it never has.

        Should the limit still be in force, the next call is refused and holds the rest back in its turn.
        """
        try:
            return await request(*arguments, **options)
        except asyncio.CancelledError:
            self.http._global_over.set()
            raise
