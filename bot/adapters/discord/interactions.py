"""Interactions, read straight from the gateway's events.

The library would build an object for every button of the pressed message, which costs about as much as a move.
"""

from typing import Any, NamedTuple

import discord

Json = dict[str, Any]

COMMAND, PRESS = 2, 3
EPHEMERAL = 1 << 6
_BOT_DM = 1
_SERVER_INSTALL = "0"
_TEXT_CHANNELS, _THREADS = {0, 5}, {10, 11, 12}


class Thread(NamedTuple):
    parent: str
    ours: bool
    """Whether the bot made it."""


class Interaction(NamedTuple):
    id: str
    kind: int
    application: str
    token: str
    data: Json
    user: Json
    nickname: str | None
    locale: str
    permissions: discord.Permissions
    bot_permissions: discord.Permissions
    server: str | None
    installed_in_server: bool
    private: bool
    """Whether it comes from the bot's own DM."""
    channel: str
    in_text_channel: bool
    thread: Thread | None
    pressed: str | None
    """The id of the message whose button it was."""
    pressed_is_ephemeral: bool


def parse(event: Json, bot_id: str) -> Interaction:
    member, message, channel = event.get("member", {}), event.get("message", {}), event["channel"]
    server = event.get("guild_id")
    installs = event.get("authorizing_integration_owners", {})
    return Interaction(
        id=event["id"],
        kind=event["type"],
        application=event["application_id"],
        token=event["token"],
        data=event.get("data", {}),
        user=member.get("user") or event["user"],
        nickname=member.get("nick"),
        locale=event.get("locale", "en-US"),
        permissions=discord.Permissions(int(member.get("permissions", 0))),
        bot_permissions=discord.Permissions(int(event.get("app_permissions", 0))),
        server=server,
        installed_in_server=server is not None and installs.get(_SERVER_INSTALL) == server,
        private=event.get("context") == _BOT_DM,
        channel=channel["id"],
        in_text_channel=channel["type"] in _TEXT_CHANNELS,
        thread=Thread(channel["parent_id"], channel.get("owner_id") == bot_id) if channel["type"] in _THREADS else None,
        pressed=message.get("id"),
        pressed_is_ephemeral=bool(message.get("flags", 0) & EPHEMERAL),
    )
