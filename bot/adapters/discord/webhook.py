"""The calls that an interaction's token allows, with plain JSON in and out. The library sends and retries them."""

from typing import Any

import aiohttp
from discord.http import Route
from discord.webhook.async_ import AsyncWebhookAdapter

from bot.adapters.discord import messages
from bot.adapters.discord.interactions import EPHEMERAL, Interaction, Json
from bot.screens.screen import Screen

ORIGINAL = "@original"
"""In place of an id: a command's first answer, or the message that was pressed."""
_REPLY, _DEFER_REPLY, _DEFER_UPDATE, _UPDATE = 4, 5, 6, 7
_NOTHING = Screen("")
_LIBRARY = AsyncWebhookAdapter()  # type: ignore[no-untyped-call]


class Webhook:
    """Of `reply`, `defer_reply`, `update` and `defer_update`, one must come first, and no other may follow."""

    __slots__ = ("_application", "_interaction", "_session", "_token")

    def __init__(self, interaction: Interaction, session: aiohttp.ClientSession) -> None:
        self._interaction, self._application, self._token = interaction.id, interaction.application, interaction.token
        self._session = session

    async def reply(self, screen: Screen, *, ephemeral: bool) -> str:
        body = {"type": _REPLY, "data": _posting(screen, ephemeral=ephemeral)}
        answer = await self._call(self._callback(), body, screen, with_response=1)
        return str(answer["interaction"]["response_message_id"])

    async def defer_reply(self) -> None:
        """The placeholder is ephemeral: its visibility is fixed before anyone knows what the reply will be."""
        await self._call(self._callback(), {"type": _DEFER_REPLY, "data": {"flags": EPHEMERAL}})

    async def update(self, screen: Screen) -> None:
        """Answer a press by editing its message."""
        await self._call(self._callback(), {"type": _UPDATE, "data": messages.editing(screen)}, screen)

    async def defer_update(self) -> None:
        await self._call(self._callback(), {"type": _DEFER_UPDATE})

    async def follow_up(self, screen: Screen, *, ephemeral: bool) -> str:
        body = _posting(screen, ephemeral=ephemeral)
        return str((await self._call(self._route("POST"), body, screen, wait=1, with_components=1))["id"])

    async def edit(self, message: str, screen: Screen) -> str:
        route = self._route("PATCH", f"/messages/{message}")
        return str((await self._call(route, messages.editing(screen), screen, with_components=1))["id"])

    async def delete(self, message: str) -> None:
        await _LIBRARY.request(self._route("DELETE", f"/messages/{message}"), self._session)

    def _callback(self) -> Route:
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        return Route("POST", path, webhook_id=self._interaction, webhook_token=self._token)

    def _route(self, method: str, rest: str = "") -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + rest
        return Route(method, path, webhook_id=self._application, webhook_token=self._token)

    async def _call(self, route: Route, body: Json, screen: Screen = _NOTHING, **query: int) -> Any:
        payload, form, files = messages.with_upload(body, screen)
        return await _LIBRARY.request(route, self._session, payload=payload, multipart=form, files=files, params=query)


def _posting(screen: Screen, *, ephemeral: bool) -> Json:
    body = messages.posting(screen)
    return body | {"flags": body["flags"] | EPHEMERAL} if ephemeral else body
