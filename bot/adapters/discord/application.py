"""The application in the Developer Portal: its commands, its install link, and settings that stop it working."""

import asyncio
from typing import Any

import discord
from discord.http import Route

from bot.adapters.discord import slash
from bot.adapters.discord.client import FAULTS, point_at
from bot.adapters.discord.interactions import Json
from bot.delivery.platform import WRITE_SECONDS
from bot.errors import StartError

REJECTED = "Discord rejected DISCORD_TOKEN. Reset it in the Developer Portal."
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, create_public_threads=True, send_messages_in_threads=True, attach_files=True
)

_AUTHORIZE = "https://discord.com/oauth2/authorize?client_id={}"
_SERVER_INSTALL, _USER_INSTALL = 0, 1
_SERVER, _BOT_DM, _OTHER_DM = 0, 1, 2
_ENTRY_POINT = 4


async def invite(token: str, api_url: str, last_started: str | None = None) -> str:
    """The link that installs the bot, found without changing anything. Raises `StartError` if the bot could not work.

    `last_started` is the id of the application that the bot last ran as. If it is this one, Discord has been sent the
    commands, and must have them.
    """
    point_at(api_url)
    try:
        async with asyncio.timeout(WRITE_SECONDS), discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(token)
            assert client.application is not None
            _check_settings(client.application)
            if last_started == str(client.application.id):
                _check_commands(await _registered(client))
            return install_link(client.application)
    except discord.LoginFailure:
        raise StartError(REJECTED) from None
    except FAULTS as error:
        raise StartError(f"Cannot reach Discord: {type(error).__name__}.") from None


def _check_settings(application: discord.AppInfo) -> None:
    if application.interactions_endpoint_url:
        raise StartError(
            "Discord sends this application's commands and presses to its Interactions Endpoint URL, "
            "so the bot gets none. Clear that URL in the Developer Portal."
        )
    if application.bot_require_code_grant:
        raise StartError(
            "No link can add the bot to a server. Switch off Requires OAuth2 Code Grant in the Developer Portal."
        )


def _check_commands(registered: list[Json]) -> None:
    names = {command["name"] for command in registered}
    if missing := [command["name"] for command in slash.menu() if command["name"] not in names]:
        raise StartError(
            f"Discord lacks {len(missing)} of the bot's commands, such as /{missing[0]}. "
            "The bot sends them when it starts, and its log says why they are refused."
        )


def install_link(application: discord.AppInfo) -> str:
    """It adds the bot to a server or, if the application allows only that, to a person's account."""
    link = _AUTHORIZE.format(application.id)
    if _SERVER_INSTALL in _installs(application):
        return f"{link}&scope=bot+applications.commands&permissions={PERMISSIONS.value}"
    return f"{link}&scope=applications.commands&integration_type={_USER_INSTALL}"


async def register_commands(client: discord.Client, *, web: bool) -> None:
    """Replace the application's commands. Discord refuses a list that leaves out an Activity's Entry Point command."""
    application = client.application
    assert application is not None
    installs = _installs(application)
    contexts = [_SERVER, _BOT_DM, _OTHER_DM] if _USER_INSTALL in installs else [_SERVER, _BOT_DM]
    # Reading every language's file would hold up the first presses.
    menu = await asyncio.to_thread(slash.menu, web=web)
    ours = [command | {"integration_types": installs, "contexts": contexts} for command in menu]
    commands: Any = [*ours, *(command for command in await _registered(client) if command["type"] == _ENTRY_POINT)]
    await client.http.bulk_upsert_global_commands(application.id, commands)


async def _registered(client: discord.Client) -> list[Json]:
    listing = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
    return list(await client.http.request(listing, params={"with_localizations": "true"}))


def _installs(application: discord.AppInfo) -> list[int]:
    """The kinds that are switched on in the portal. A command may name no other."""
    configs = {
        _SERVER_INSTALL: application.guild_integration_config,
        _USER_INSTALL: application.user_integration_config,
    }
    return [kind for kind, config in configs.items() if config] or [_SERVER_INSTALL]
